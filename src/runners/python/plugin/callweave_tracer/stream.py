"""A file of JSON lines that one process appends to. Nothing is buffered, so a crash loses no finished record."""

from __future__ import annotations

import os
from io import FileIO
from json import JSONEncoder
from os import getpid, urandom

from .settings import RUN_FOLDER

# Bound now, here and in the other modules, because tests replace such functions with mocks.
_encode = JSONEncoder(separators=(",", ":"), check_circular=False).encode
_PREFIX = RUN_FOLDER + os.sep
#: An editor shows a failure's text in a panel, and the terminal has all of it.
MAX_MESSAGE_LENGTH = 20_000


def unique_name() -> str:
    return f"{getpid()}-{urandom(4).hex()}"


class Stream:
    def __init__(self, file_name: str) -> None:
        self._path = _PREFIX + file_name
        self._pending: list[object] = []

    def add(self, *record: object) -> None:
        self._pending.append(record)

    def write(self) -> None:
        records, self._pending = self._pending, []
        if not records:
            return
        try:
            # No descriptor is kept: a test may close, count or reuse them.
            with FileIO(self._path, "a") as file:
                file.write(_encode(records).encode() + b"\n")
        except OSError:
            # The test used up the descriptors, or this is a child that outlived the run.
            self._pending[:0] = records
