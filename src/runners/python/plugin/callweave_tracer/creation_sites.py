"""Finds where a generator or coroutine was created. Before Python 3.12 no event says so, so this goes by its name."""

from __future__ import annotations

import contextlib
import sys
from dis import get_instructions, opmap
from types import FrameType

from .code_info import CodeInfo, identity
from .recorder import Recorder, Site

_CONTEXTLIB_FILE = contextlib.contextmanager.__code__.co_filename
_RESUME = opmap.get("RESUME")


def is_first_resumption(frame: FrameType) -> bool:
    if sys.version_info < (3, 11):
        return frame.f_lasti < 0
    bytecode, offset = frame.f_code.co_code, frame.f_lasti
    return bytecode[offset] == _RESUME and bytecode[offset + 1] & 3 == 0


class CreationSites:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._mentions: dict[tuple[CodeInfo, str], dict[int, int]] = {}
        self._found: dict[CodeInfo, Site] = {}

    def forget(self) -> None:
        self._found.clear()

    def count_call(self, resumer: FrameType | None, callee: CodeInfo) -> None:
        name = callee.code.co_name
        # A library creates the generator behind a context manager, and syntax the one behind a special method.
        is_implicit = name.endswith("__") or (resumer and resumer.f_code.co_filename == _CONTEXTLIB_FILE)
        site = None
        if callee.is_named and not is_implicit:
            site = self._on_stack(resumer, name) or self._found.get(callee) or self._in_code_that_ran(callee)
        if site:
            self._recorder.calls[site[0], site[1], callee, False] += 1
        else:
            self._recorder.count_call(resumer, callee)

    def _offsets_by_line(self, info: CodeInfo, name: str) -> dict[int, int]:
        """Where the code loads the name."""
        code = info.code
        if name not in code.co_names + code.co_varnames + code.co_freevars + code.co_cellvars:
            return {}
        if (info, name) not in self._mentions:
            self._mentions[info, name] = {
                info.line_at(instruction.offset): instruction.offset
                for instruction in get_instructions(code)
                if instruction.argval == name and instruction.opname.startswith("LOAD_")
                if instruction.opname not in ("LOAD_CONST", "LOAD_CLOSURE")
            }
        return self._mentions[info, name]

    def _on_stack(self, frame: FrameType | None, name: str) -> Site | None:
        """The nearest running line that names it, as in `for item in items()` or `consume(items())`."""
        while frame:
            info = self._recorder.known.get(identity(frame.f_code))
            if info and frame.f_lineno in self._offsets_by_line(info, name):
                return info, frame.f_lasti
            frame = frame.f_back
        return None

    def _in_code_that_ran(self, callee: CodeInfo) -> Site | None:
        recorder = self._recorder
        for _, _, info, _ in reversed(list(recorder.calls)):
            for line, offset in self._offsets_by_line(info, callee.code.co_name).items():
                if info is not callee and (recorder.lost_lines or line in recorder.lines.get(identity(info.code), ())):
                    self._found[callee] = (info, offset)
                    return info, offset
        return None
