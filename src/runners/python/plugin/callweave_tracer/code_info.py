"""What the tracer knows of one code object of the project."""

from __future__ import annotations

import sys
from bisect import bisect_right
from dis import findlinestarts
from types import CodeType
from typing import Callable

#: The flags of generators, coroutines and asynchronous generators, whose bodies start later than their calls.
DEFERRED_FLAGS = 0x20 | 0x80 | 0x200

#: Stands for `id`, which raises an audit event. Code objects themselves hash slowly and compare by content.
identity: Callable[[object], int] = object.__hash__


class CodeInfo:
    __slots__ = ("_lines", "_offsets", "code", "file", "is_deferred", "is_module", "is_named", "parent", "unstarted")

    def __init__(self, code: CodeType, file: str, parent: CodeInfo | None) -> None:
        # Holding the code keeps its identity from being reused.
        self.code = code
        self.file = file
        self.parent = parent
        self.is_module = code.co_name == "<module>"
        self.is_named = not code.co_name.startswith("<")
        self.is_deferred = bool(code.co_flags & DEFERRED_FLAGS)
        #: How many of its generators were seen being created and have not started yet.
        self.unstarted = 0
        self._offsets: list[int] = []
        self._lines: list[int] = []

    def line_at(self, offset: int) -> int:
        if not self._offsets:
            starts = [(0, self.code.co_firstlineno), *(start for start in findlinestarts(self.code) if start[1])]
            self._lines = [line for _, line in starts]
            self._offsets = [start for start, _ in starts]
        return self._lines[bisect_right(self._offsets, max(offset, 0)) - 1]


def nested_code(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if type(constant) is CodeType]


def executable_lines(module: CodeType) -> list[int]:
    lines: set[int] = set()
    pending = [module]
    while pending:
        code = pending.pop()
        # Lazy annotations run only when something inspects them.
        if sys.version_info < (3, 14) or code.co_name != "__annotate__":
            lines.update(line for _, line in findlinestarts(code) if line)
            pending += nested_code(code)
    return sorted(lines)
