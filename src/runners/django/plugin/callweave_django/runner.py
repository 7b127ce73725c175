"""Django sets the databases up once for all tests, does more around each test, and may run them in workers."""

from __future__ import annotations

from typing import Any

from callweave_unittest import session as sessions
from callweave_unittest.session import Session
from callweave_unittest.wrapping import around

__unittest = True

_DATABASES = "databases[0] of Django"


def wrap_django(session: Session) -> None:
    from django.test import SimpleTestCase  # type: ignore[import-not-found]
    from django.test.runner import DiscoverRunner, ParallelTestSuite  # type: ignore[import-not-found]

    def set_up_databases(original: Any, *args: Any, **options: Any) -> Any:
        with session.tracer.within("fixture", _DATABASES):
            return original(*args, **options)

    around(DiscoverRunner, "setup_databases", set_up_databases)
    session.cases.wrap_calls_of(SimpleTestCase)
    session.cases.more_fixtures = lambda test: [_DATABASES] if getattr(test, "databases", None) else []
    # A project that starts its workers in its own way keeps that way. They are then traced as part of the session.
    if ParallelTestSuite.init_worker.__module__ == "django.test.runner":
        ParallelTestSuite.init_worker = _start_worker


def _start_worker(*args: Any) -> None:
    from django.test.runner import _init_worker

    _init_worker(*args)
    if sessions.current:
        sessions.current.tracer.lead()
    else:
        session = sessions.current = Session()
        session.wrap_unittest()
        wrap_django(session)
