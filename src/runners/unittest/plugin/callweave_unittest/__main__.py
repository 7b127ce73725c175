"""Stands for `python -m unittest`."""

import os
import sys
import unittest

from .session import start_session

with start_session("") as session:
    session.wrap_unittest()
    sys.argv[0] = f"{os.path.basename(sys.executable)} -m unittest"
    unittest.main(module=None)
