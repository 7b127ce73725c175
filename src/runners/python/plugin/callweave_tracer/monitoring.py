"""Tracing through `sys.monitoring`, on Python 3.12 and later."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import partial
from sys import _getframe
from types import BuiltinFunctionType, CodeType, FunctionType, MethodDescriptorType, MethodType

from .backend import Host
from .code_info import DEFERRED_FLAGS, CodeInfo, identity, nested_code
from .recorder import THREAD_START
from .requests import takes_requests

# Debuggers take 0, coverage.py 1 and upward, profilers 2, and 5 is reserved.
_TOOL_IDS = (3, 4)


def free_tool_id() -> int | None:
    if sys.version_info < (3, 12):
        return None
    return next((tool for tool in _TOOL_IDS if sys.monitoring.get_tool(tool) is None), None)


class Monitoring:
    def __init__(self, host: Host, tool: int) -> None:
        self._host = host
        self._tool = tool
        #: The code whose own events are switched on, and those events.
        self._armed: dict[int, tuple[CodeInfo, int]] = {}
        #: The names of the project's generators and coroutines.
        self._deferred_names: set[str] = set()
        #: For each name that none of them has, the code whose calls of it are no longer looked at.
        self._unwatched: dict[str, set[int]] = {}

    def _learn_deferred_names(self, code: CodeType) -> None:
        if code.co_flags & DEFERRED_FLAGS:
            self._deferred_names.add(code.co_name)
            self._revive(self._unwatched.pop(code.co_name, ()), sys.monitoring.events.CALL)
        for nested in nested_code(code):
            self._learn_deferred_names(nested)

    def start(self) -> None:
        monitoring, tool, host = sys.monitoring, self._tool, self._host
        events, disable, recorder = monitoring.events, monitoring.DISABLE, host.recorder
        known, calls, lines = recorder.known, recorder.calls, recorder.lines
        started: dict[int, CodeInfo] = {}

        def on_start(code: CodeType, _offset: int) -> object:
            callee = started.get(identity(code))
            if callee is None:
                callee = recorder.learn(code)
                if callee is None:
                    if code is THREAD_START:
                        recorder.note_thread_start(_getframe(1))
                    elif takes_requests(code):
                        recorder.note_request(_getframe(1))
                    else:
                        return disable
                    return None
                if callee.is_module:
                    self._learn_deferred_names(code)
                started[identity(code)] = callee
                own_events = events.LINE | events.CALL | (events.PY_RETURN if callee.is_module else 0)
                self._armed[identity(code)] = (callee, own_events)
                monitoring.set_local_events(tool, code, own_events)
            if callee.unstarted:
                callee.unstarted -= 1
                return None
            if callee.is_module:
                host.import_started(callee)
            try:
                frame = _getframe(2)
            except ValueError:
                frame = None
            if host.is_follower:
                host.before_event()
                recorder.count_call(frame, callee)
                host.after_event((callee, frame and identity(frame.f_code), frame and frame.f_lasti))
            elif frame and (caller := known.get(identity(frame.f_code))):
                calls[caller, frame.f_lasti, callee, False] += 1
            else:
                recorder.count_call(frame, callee)
            return None

        def on_line(code: CodeType, line: int) -> object:
            lines[identity(code)].add(line)
            if host.is_follower:
                host.after_event((identity(code), line))
            return disable

        # A generator's body starts where it is first resumed. Only the call instruction shows who created it.
        deferred: dict[int, CodeInfo] = {}
        deferred_names, unwatched = self._deferred_names, self._unwatched

        def on_call(code: CodeType, offset: int, target: object, _first_argument: object) -> object:
            if type(target) is not FunctionType:
                while type(target) is MethodType or type(target) is partial:
                    target = target.__func__ if type(target) is MethodType else target.func
                if type(target) is not FunctionType:
                    return disable if type(target) in (BuiltinFunctionType, MethodDescriptorType, type) else None
            body = target.__code__
            if body.co_flags & DEFERRED_FLAGS:
                callee = deferred.get(identity(body)) or recorder.learn(body)
                caller = known.get(identity(code))
                if callee and caller and callee.is_named:
                    deferred[identity(body)] = callee
                    callee.unstarted += 1
                    calls[caller, offset, callee, False] += 1
            elif (name := body.co_name) in code.co_names and name not in deferred_names:
                # A call by a name that no generator has will never make one. Watching it would double each call's cost.
                unwatched.setdefault(name, set()).add(identity(code))
                return disable
            return None

        def on_exit(code: CodeType, _offset: int, _value: object) -> None:
            if code.co_name == "<module>" and (module := known.get(identity(code))):
                host.import_ended(module)

        monitoring.use_tool_id(tool, "callweave")
        monitoring.register_callback(tool, events.PY_START, on_start)
        monitoring.register_callback(tool, events.LINE, on_line)
        monitoring.register_callback(tool, events.CALL, on_call)
        monitoring.register_callback(tool, events.PY_RETURN, on_exit)
        monitoring.register_callback(tool, events.PY_UNWIND, on_exit)
        monitoring.set_events(tool, events.PY_START | events.PY_UNWIND)

    def stop(self) -> None:
        events = sys.monitoring.events
        sys.monitoring.set_events(self._tool, 0)
        for event in (events.LINE, events.CALL, events.PY_RETURN):
            sys.monitoring.register_callback(self._tool, event, None)

    def rearm(self, ran: list[int]) -> None:
        self._revive(ran, sys.monitoring.events.LINE)

    def _revive(self, codes: Iterable[int], event: int) -> None:
        # Switching an event off and on revives it for this code and this tool alone. `restart_events` would also wake
        # every function of pytest, and all that debuggers and coverage.py have disabled.
        set_events, tool = sys.monitoring.set_local_events, self._tool
        for key in codes:
            if armed := self._armed.get(key):
                info, events = armed
                set_events(tool, info.code, events ^ event)
                set_events(tool, info.code, events)

    def check(self) -> None:
        """Tools do not displace each other here."""

    def trace_hook_changing(self) -> None:
        """Tools do not displace each other here."""
