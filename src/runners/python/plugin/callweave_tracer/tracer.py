"""The one tracer of a process, and the contexts that it attributes code to.

A process that runs tests leads: it says which test, fixture or import is current, in a few bytes of shared memory. The
processes that it starts follow, so that a worker which serves several tests credits each of them.
"""

from __future__ import annotations

import atexit
import os
import sys
from _thread import RLock, get_ident
from collections.abc import Iterator
from contextlib import contextmanager
from mmap import mmap
from typing import NoReturn

from . import audit
from .backend import Backend
from .code_info import CodeInfo
from .hooks import Hooks
from .launcher import obey_launcher
from .monitoring import Monitoring, free_tool_id
from .project_files import ProjectFiles
from .recorder import Encoder, Recorder
from .settings import RUN_FOLDER, Settings
from .stream import Stream, unique_name

_CONTEXT_BYTES = 4
_PHASES = ("setup", "call", "teardown")


class Tracer:
    def __init__(self) -> None:
        self.settings = Settings()
        self.recorder = Recorder(ProjectFiles(self.settings))
        self.is_follower = False
        self.is_in_test = False
        tool = free_tool_id()
        self.backend: Backend = Hooks(self) if tool is None else Monitoring(self, tool)
        self._leader = ""
        self._shared = memoryview(bytearray(_CONTEXT_BYTES)).cast("I")
        self._contexts: dict[tuple[str, str], int] = {}
        self._stack = [0]
        self._thread = get_ident()
        self._seen: set[object] = set()
        self._is_running = False

    def lead(self) -> None:
        obey_launcher()
        name = unique_name()
        with open(os.path.join(RUN_FOLDER, f"{name}.context"), "wb") as file:
            file.write(bytes(_CONTEXT_BYTES))
        os.environ["CALLWEAVE_LEADER"] = name
        self._share(name)
        self._open_stream(name)
        self.is_follower = False
        self._thread = get_ident()
        self._contexts = {}
        self._events = Stream(f"{name}.events")
        self._stack = [self.context("session", self.settings.session)]
        self._run()

    def follow(self, leader: str) -> None:
        try:
            self._share(leader)
        except OSError:
            # The run is over, or the leader belongs to another run.
            return
        self._become_follower()
        self._run()

    def _share(self, leader: str) -> None:
        with open(os.path.join(RUN_FOLDER, f"{leader}.context"), "r+b") as file:
            self._shared = memoryview(mmap(file.fileno(), _CONTEXT_BYTES)).cast("I")
        self._leader = leader

    def _open_stream(self, name: str) -> None:
        self._lock = RLock()
        self.stream = Stream(f"{name}.activity")
        self.stream.add("process", self._leader)
        self.encoder = Encoder(self.recorder, self.stream)

    def _become_follower(self) -> None:
        self._open_stream(unique_name())
        self._stack = [self._shared[0]]
        self._seen.clear()
        self.is_follower = True

    def _run(self) -> None:
        if self._is_running:
            return
        self._is_running = True
        if sys.pycache_prefix is None:
            sys.pycache_prefix = os.path.join(self.settings.cache_folder, "bytecode")
        audit.listen(self, self.backend)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._after_fork)
        atexit.register(self.stop)
        self.backend.start()

    def _after_fork(self) -> None:
        if not self._is_running:
            return
        # What is pending is the parent's to write.
        ran = list(self.recorder.lines)
        self.recorder.calls.clear()
        self.recorder.lines.clear()
        self.backend.rearm(ran)
        self._become_follower()
        exit_now = os._exit

        def flush_and_exit(status: int) -> NoReturn:
            try:
                self.stop()
            finally:
                exit_now(status)

        # Forked children end this way, which skips `atexit`.
        os._exit = flush_and_exit

    def stop(self) -> None:
        if self._is_running:
            self._is_running = False
            self.flush()
            self.backend.stop()
            self.stream.write()

    def context(self, kind: str, name: str) -> int:
        number = self._contexts.get((kind, name))
        if number is None:
            number = self._contexts[kind, name] = len(self._contexts)
            self.stream.add("context", kind, name)
        return number

    def enter(self, kind: str, name: str) -> int:
        """Attributes what runs from now on to this context, until `leave` is given the result."""
        if self.is_follower:
            return -1
        self.flush()
        context = self.context(kind, name)
        self._stack.append(context)
        self._shared[0] = context
        return context

    def leave(self, context: int) -> None:
        if not self.is_follower and context in self._stack:
            self.flush()
            self._stack.remove(context)
            self._shared[0] = self._stack[-1]

    @contextmanager
    def within(self, kind: str, name: str) -> Iterator[None]:
        """What a test causes stays its own, whatever it is called."""
        is_of_test = kind in _PHASES
        context = self.enter(kind, name) if is_of_test or not self.is_in_test else -1
        was_in_test, self.is_in_test = self.is_in_test, self.is_in_test or is_of_test
        try:
            yield
        finally:
            self.is_in_test = was_in_test
            self.leave(context)

    def emit(self, kind: str, **details: object) -> None:
        if self.settings.reports_events and not self.is_follower:
            self._events.add({"type": kind, **details})
            self._events.write()

    def note_installed_copies(self) -> None:
        for package in self.recorder.files.package_names():
            location = getattr(sys.modules.get(package), "__file__", None)
            if not location or self.recorder.files.source(location):
                continue
            if os.path.dirname(os.__file__) not in (os.path.dirname(location), location.rsplit(os.sep, 2)[0]):
                problem = f"The tests imported {package} from {location}, not from this project"
                fix = "Install the project with `pip install -e .`."
                self.stream.add("warning", f"{problem}, so its calls were not traced. {fix}")

    def enter_nested(self, kind: str, name: str) -> int:
        """Like `enter`, and notes that the current context caused it."""
        outer, context = self._stack[-1], self.enter(kind, name)
        if context >= 0:
            self.stream.add("uses", outer, context)
        return context

    def flush(self) -> None:
        with self._lock:
            self.backend.check()
            if ran := self.encoder.drain(self._stack[-1]):
                self.backend.rearm(ran)

    def import_started(self, module: CodeInfo) -> None:
        if get_ident() == self._thread:
            self.enter_nested("import", module.file)

    def import_ended(self, module: CodeInfo) -> None:
        if get_ident() == self._thread:
            self.leave(self._contexts.get(("import", module.file), -1))

    def before_event(self) -> None:
        if self._shared[0] != self._stack[0]:
            with self._lock:
                self._write_through()
                self.backend.rearm(list(self.recorder.known))
                self._stack[0] = self._shared[0]
                self._seen.clear()

    def after_event(self, event: object) -> None:
        # Pools kill their workers, so news is written at once. Only repeats wait for the end.
        if event not in self._seen:
            self._seen.add(event)
            with self._lock:
                self._write_through()

    def _write_through(self) -> None:
        self.encoder.drain(self._stack[0])
        self.stream.write()


_tracer: Tracer | None = None


def start() -> Tracer:
    """The tracer of this process. An xdist worker starts as a follower, and leads once it loads the plugin."""
    global _tracer
    if _tracer is None:
        _tracer = Tracer()
    return _tracer
