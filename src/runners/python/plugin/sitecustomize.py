"""Traces the Python programs that a test starts, then runs the environment's own sitecustomize, which this hides."""

import os
import sys


def _start() -> None:
    if "CALLWEAVE_LEADER" in os.environ and sys.version_info[:2] >= (3, 9):
        from callweave_tracer.tracer import start

        start().follow(os.environ["CALLWEAVE_LEADER"])


def _run_hidden_module() -> None:
    here = os.path.dirname(__file__)
    if here not in sys.path:
        return
    position = sys.path.index(here)
    this = sys.modules.pop(__name__)
    del sys.path[position]
    try:
        __import__(__name__)
    except ImportError as error:
        if getattr(error, "name", __name__) != __name__:
            raise
    finally:
        sys.path.insert(position, here)
        sys.modules.setdefault(__name__, this)


try:
    _run_hidden_module()
finally:
    _start()
