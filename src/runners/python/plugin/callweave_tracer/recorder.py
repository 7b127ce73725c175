"""Gathers calls, lines and opened files between two flushes. Both tracers feed it."""

from __future__ import annotations

import threading
from collections import defaultdict
from itertools import islice
from types import CodeType, FrameType
from typing import Callable, Optional, TypeVar

from .code_info import CodeInfo, executable_lines, identity, nested_code
from .project_files import ProjectFiles
from .requests import request_in
from .stream import Stream

#: Caller, its bytecode offset, callee, and whether library frames stood between. Without a caller, an entry point.
Call = tuple[Optional[CodeInfo], int, CodeInfo, bool]
Site = tuple[CodeInfo, int]
#: The identity of some code, then lines of it. The garbage collector passes over a tuple of numbers.
Block = tuple[int, ...]
Key = TypeVar("Key")
Value = TypeVar("Value")

THREAD_START = threading.Thread.start.__code__
#: unittest leaves the frames of a module that has this out of the tracebacks that it prints.
__unittest = True


def call_as_runner(function: Callable[..., Value], *args: object, **options: object) -> Value:
    """The project's code above this frame, such as manage.py, is not the caller of what the tests run."""
    return function(*args, **options)


_RUNNER = call_as_runner.__code__


class Recorder:
    def __init__(self, files: ProjectFiles) -> None:
        self.files = files
        self.known: dict[int, CodeInfo] = {}
        self.calls: defaultdict[Call, int] = defaultdict(int)
        #: For the identity of each code object, the lines of it that ran.
        self.lines: defaultdict[int, set[int]] = defaultdict(set)
        self.opened: set[str] = set()
        #: Those of them that a library asked for.
        self.opened_by_libraries: set[str] = set()
        #: The code nearest to each reading of a Python file as text. None where no code of the project was running.
        self.source_readers: set[CodeInfo | None] = set()
        self.requests: set[str] = set()
        #: Another tool held the line hook for a while.
        self.lost_lines = False
        #: Nothing was recorded for a while.
        self.lost_calls = False
        #: Where the project started each thread object. A later one at the same address replaces it.
        self._thread_origins: dict[int, Site | None] = {}
        self._parents: dict[int, CodeInfo] = {}
        self._stamps: dict[str, str] = {}

    def learn(self, code: CodeType) -> CodeInfo | None:
        """Returns nothing for a library's code."""
        info = self.known.get(identity(code))
        if info is None:
            file = self.files.source(code.co_filename)
            if not file:
                return None
            info = self.known[identity(code)] = CodeInfo(code, file, self._parents.pop(identity(code), None))
            for nested in nested_code(code):
                self._parents[identity(nested)] = info
            if file not in self._stamps:
                self._stamps[file] = self.files.stamp(file)
        return info

    def count_call(self, frame: FrameType | None, callee: CodeInfo) -> None:
        """Counts a call that `frame` made."""
        caller = frame and self.known.get(identity(frame.f_code))
        if frame and caller:
            self.calls[caller, frame.f_lasti, callee, False] += 1
            return
        site = self._nearest_site(frame) or self._thread_origin(frame)
        self.calls[(site[0], site[1], callee, True) if site else (None, 0, callee, False)] += 1

    def _nearest_site(self, frame: FrameType | None) -> Site | None:
        known = self.known
        while frame and (code := frame.f_code) is not _RUNNER:
            info = known.get(identity(code))
            if info:
                return info, frame.f_lasti
            frame = frame.f_back
        return None

    def note_source_read(self, frame: FrameType) -> None:
        site = self._nearest_site(frame)
        self.source_readers.add(site[0] if site else None)

    def note_request(self, frame: FrameType) -> None:
        if request := request_in(frame):
            self.requests.add(request)

    def note_thread_start(self, frame: FrameType) -> None:
        """Takes the frame of `Thread.start`."""
        self._thread_origins[id(frame.f_locals["self"])] = self._nearest_site(frame)

    def _thread_origin(self, frame: FrameType | None) -> Site | None:
        """Only for a thread's own target: in a pool, whoever started the thread did not ask for this work."""
        if frame and frame.f_code.co_filename == THREAD_START.co_filename:
            return self._thread_origins.pop(id(frame.f_locals.get("self")), None)
        return None

    def stamp_of(self, file: str) -> str:
        return self._stamps[file]


def _take(items: dict[Key, Value]) -> list[tuple[Key, Value]]:
    """Other threads go on recording, so items are popped and never iterated."""
    return list(islice(iter(items.popitem, None), len(items)))


class _Numbers(dict[Key, int]):
    def __init__(self, define: Callable[[Key], int]) -> None:
        self._define = define

    def __missing__(self, key: Key) -> int:
        number = self[key] = self._define(key)
        return number


class Encoder:
    """Writes what a recorder gathered. Code, calls and sets of lines are spelled out once, then named by number."""

    def __init__(self, recorder: Recorder, stream: Stream) -> None:
        self._recorder = recorder
        self._stream = stream
        self._codes: dict[CodeInfo, int] = {}
        self._calls = _Numbers(self._call_number)
        self._blocks = _Numbers(self._block_number)
        self._files: set[str] = set()

    def code_number(self, info: CodeInfo) -> int:
        number = self._codes.get(info)
        if number is None:
            parent = self.code_number(info.parent) if info.parent else -1
            if info.file not in self._files:
                self._files.add(info.file)
                lines = executable_lines(info.code) if info.is_module else []
                self._stream.add("file", info.file, self._recorder.stamp_of(info.file), lines)
            number = self._codes[info] = len(self._codes)
            self._stream.add("code", info.file, info.code.co_name, info.code.co_firstlineno, parent)
        return number

    def _call_number(self, call: Call) -> int:
        caller, offset, callee, indirect = call
        site = (self.code_number(caller), caller.line_at(offset)) if caller else (-1, 0)
        self._stream.add("call", *site, self.code_number(callee), indirect)
        return len(self._calls)

    def _block_number(self, block: Block) -> int:
        self._stream.add("block", self.code_number(self._recorder.known[block[0]]), [n for n in block[1:] if n])
        return len(self._blocks)

    def drain(self, context: int) -> list[int]:
        """Empties the recorder into the stream, and returns the identities of the code whose lines ran."""
        recorder = self._recorder
        if not (recorder.calls or recorder.lines or recorder.opened or recorder.requests or recorder.lost_calls):
            return []
        call_numbers, block_numbers = self._calls, self._blocks
        calls = [value for call, count in _take(recorder.calls) for value in (call_numbers[call], count)]
        # An equal copy of instrumented code, as `code.replace` makes, can report lines without being known.
        lines = [(code, *numbers) for code, numbers in _take(recorder.lines) if code in recorder.known]
        blocks = [block_numbers[block] for block in lines]
        opened = [recorder.opened.pop() for _ in range(len(recorder.opened))]
        while recorder.opened_by_libraries:
            self._stream.add("library read", recorder.opened_by_libraries.pop())
        while recorder.source_readers:
            reader = recorder.source_readers.pop()
            self._stream.add("source reader", self.code_number(reader) if reader else -1)
        while recorder.requests:
            self._stream.add("request", context, recorder.requests.pop())
        lost = "calls" if recorder.lost_calls else "lines" if recorder.lost_lines else None
        recorder.lost_calls = recorder.lost_lines = False
        self._stream.add("activity", context, calls, blocks, opened, lost)
        return [block[0] for block in lines]
