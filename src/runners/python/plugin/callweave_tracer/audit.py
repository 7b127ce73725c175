"""Listens to Python's audit events for the files that tests read."""

from __future__ import annotations

import os
import sys
from os import fsdecode
from sys import _getframe
from types import FrameType
from typing import Any, Callable

from .backend import Backend, Host

_SEPARATOR = os.sep
_ACCESS = os.O_WRONLY | os.O_RDWR
_WRITE_ONLY, _TRUNCATE = os.O_WRONLY, os.O_TRUNC
#: Modules that read sources and list folders to import, collect or print a traceback.
_MACHINERY = (
    *("importlib._bootstrap", "_frozen_importlib", "importlib.metadata", "runpy", "tokenize", "coverage."),
    *("_pytest.", "unittest.loader"),
)
#: Far enough to see through pathlib.
_MACHINERY_DEPTH = 5
#: Modules that hand what they read to their caller, and keep nothing.
_PLAIN_READERS = {
    *("codecs", "contextlib", "filecmp", "fileinput", "glob", "importlib", "io", "os", "pathlib", "shutil", "tempfile"),
    *("bz2", "configparser", "gzip", "logging", "lzma", "tarfile", "xml", "zipfile"),
}


def _is_machinery(frame: FrameType | None, host: Host) -> bool:
    for _ in range(_MACHINERY_DEPTH):
        if frame is None or host.recorder.files.source(frame.f_code.co_filename):
            break
        if str(frame.f_globals.get("__name__")).startswith(_MACHINERY):
            return True
        frame = frame.f_back
    return False


def _is_library(frame: FrameType | None, host: Host) -> bool:
    """Whether a library asked for the file, and so may keep it where no trace looks."""
    while frame and not host.recorder.files.source(frame.f_code.co_filename):
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(_MACHINERY):
            return False
        if module.partition(".")[0] not in _PLAIN_READERS and not module.startswith("callweave_"):
            return True
        frame = frame.f_back
    return False


def listen(host: Host, backend: Backend) -> None:
    recorder = host.recorder
    written: set[str] = set()

    def data_path(path: object, suffix: str = "") -> str | None:
        if not isinstance(path, (str, bytes, os.PathLike)):
            return None
        return recorder.files.data(fsdecode(path) + suffix)

    def note_read(path: str) -> None:
        if host.is_follower:
            host.before_event()
        recorder.opened.add(path)
        if path.endswith(".py"):
            recorder.note_source_read(_getframe())
        if _is_library(_getframe(), host):
            recorder.opened_by_libraries.add(path)
        if host.is_follower:
            host.after_event(path)

    def on_open(arguments: Any) -> None:
        path = data_path(arguments[0])
        if path is None or path in written:
            return
        if arguments[2] & _TRUNCATE or arguments[2] & _ACCESS == _WRITE_ONLY:
            # What the tests wrote themselves is no input.
            written.add(path)
        elif not (path.endswith(".py") and recorder.files.source(fsdecode(arguments[0])) and by_machinery()):
            note_read(path)

    def by_machinery() -> bool:
        return _is_machinery(_getframe(2).f_back and _getframe(3), host)

    def on_list(arguments: Any) -> None:
        path = data_path("." if arguments[0] is None else arguments[0], _SEPARATOR)
        if path and not by_machinery():
            note_read(path)

    def on_connect(arguments: Any) -> None:
        if arguments[0] not in ("", ":memory:") and (path := data_path(arguments[0])):
            note_read(path)

    handlers: dict[str, Callable[[Any], None]] = {
        "open": on_open,
        "os.listdir": on_list,
        "os.scandir": on_list,
        "sqlite3.connect": on_connect,
        "sys.settrace": lambda _: backend.trace_hook_changing(),
    }

    def on_event(event: str, arguments: Any) -> None:
        if event in handlers:
            try:
                handlers[event](arguments)
            except Exception:
                # An exception here would abort the test's own operation.
                recorder.lost_calls = True

    sys.addaudithook(on_event)
