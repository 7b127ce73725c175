"""Runs pytest. Exits with 42 if it fails, and an error of a missing name or a wrong call named the seeded symbol."""

import re
import sys

import pytest

BROKEN = 42
TOOL = 4
NAMED = re.compile(rf"'{sys.argv[1]}'|\b{sys.argv[1]}\(\)")
seen: list[BaseException] = []


def on_raise(_code: object, _offset: int, error: BaseException) -> None:
    # Test runners of web and command-line libraries swallow errors, so pytest's own report would not name them.
    if isinstance(error, NameError | AttributeError | ImportError | TypeError) and NAMED.search(str(error)):
        seen.append(error)


if sys.version_info >= (3, 12):
    sys.monitoring.use_tool_id(TOOL, "judge")
    sys.monitoring.register_callback(TOOL, sys.monitoring.events.RAISE, on_raise)
    sys.monitoring.set_events(TOOL, sys.monitoring.events.RAISE)
    status = pytest.main(["-xq", "--tb=no", "-p", "no:cacheprovider", *sys.argv[2:]])
    sys.exit(BROKEN if status != 0 and seen else int(status))
