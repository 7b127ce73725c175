"""What a way of tracing and the tracer expect of each other."""

from __future__ import annotations

from typing import Protocol

from .code_info import CodeInfo
from .recorder import Recorder


class Host(Protocol):
    recorder: Recorder
    #: In a child process, `before_event` and `after_event` must surround all that is recorded.
    is_follower: bool

    def before_event(self) -> None: ...
    def after_event(self, event: object) -> None: ...
    def import_started(self, module: CodeInfo) -> None: ...
    def import_ended(self, module: CodeInfo) -> None: ...


class Backend(Protocol):
    def start(self) -> None: ...
    def stop(self) -> None: ...

    def check(self) -> None:
        """Notes in the recorder whether tracing was interrupted, and resumes it."""

    def rearm(self, ran: list[int]) -> None:
        """Makes the lines of the code with these identities count again, for the next test or phase."""

    def trace_hook_changing(self) -> None:
        """Somebody is about to call `sys.settrace`."""
