"""Stands for `python manage.py test`."""

import os
import runpy
import sys

import django  # type: ignore[import-not-found]

from callweave_unittest.session import start_session

from .runner import wrap_django

with start_session(django.__version__) as session:
    session.wrap_unittest()
    # Django's test package reads the settings, which manage.py has yet to name.
    session.loading.before_first = lambda: wrap_django(session)
    sys.argv[:1] = ["manage.py", "test"]
    runpy.run_path(os.path.abspath("manage.py"), run_name="__main__")
