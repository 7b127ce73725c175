"""What a launcher on Windows cannot do from outside: interrupt this process, and choose the encoding of its pipes."""

from __future__ import annotations

import io
import os
import signal
import sys
from _thread import start_new_thread

# By name, which keeps them clear of the mocks that tests put into their modules.
from os import access
from time import sleep

_POLL_SECONDS = 0.1


def obey_launcher() -> None:
    # Taken out, so that the programs which tests start behave as they do without Callweave.
    stop_file = os.environ.pop("CALLWEAVE_STOP_FILE", None)
    if stop_file is None:
        return
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    # `threading` does not list such a thread, so tests that count theirs see no other.
    start_new_thread(_interrupt_once_there, (stop_file,))


def _interrupt_once_there(path: str) -> None:
    while not access(path, os.F_OK):
        sleep(_POLL_SECONDS)
    signal.raise_signal(signal.SIGINT)
