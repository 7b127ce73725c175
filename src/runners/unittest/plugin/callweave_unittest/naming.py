"""Gives unittest's tests the ids that pytest would, so that a project can move between the two with its trace."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Iterator
from typing import Any
from unittest import TestSuite

from callweave_tracer.project_files import ProjectFiles
from callweave_tracer.stream import MAX_MESSAGE_LENGTH


def tests_in(suite: Any) -> Iterator[Any]:
    if isinstance(suite, TestSuite):
        for part in suite:
            yield from tests_in(part)
    elif suite is not None:
        yield suite


class Naming:
    def __init__(self, files: ProjectFiles) -> None:
        self.files = files

    def file_of(self, module: object) -> str:
        """Empty for a library's module."""
        path = getattr(module, "__file__", None)
        return self.files.source(path) if path else ""

    def class_id(self, case: type) -> str:
        file = self.file_of(sys.modules.get(case.__module__))
        return file and "::".join([file, *case.__qualname__.split(".<locals>.")[-1].split(".")])

    def id_of(self, test: Any) -> str:
        """Empty for what stands for a failed import, and for a library's test."""
        if doctest := getattr(test, "_dt_test", None):
            path = doctest.filename or ""
            file = path and (self.files.source(path) or self.files.data(path))
            return f"{file}::{doctest.name}" if file else ""
        owner = self.class_id(type(test))
        return owner and f"{owner}::{getattr(test, '_testMethodName', 'runTest')}"

    def failure_of(self, error: BaseException) -> dict[str, object]:
        lines = traceback.format_exception(type(error), error, error.__traceback__)
        message = "".join(traceback.format_exception_only(type(error), error)).strip()
        failure: dict[str, object] = {
            "message": message[:MAX_MESSAGE_LENGTH],
            "details": "".join(lines)[-MAX_MESSAGE_LENGTH:],
        }
        for frame, line in traceback.walk_tb(error.__traceback__):
            if file := self.files.source(frame.f_code.co_filename):
                failure.update(file=file, line=line)
        return failure
