"""Tracing through `sys.settrace`, before Python 3.12.

There is one such hook for each thread. While a debugger or coverage.py holds it, calls come from `sys.setprofile` and
lines are dropped.
"""

from __future__ import annotations

import sys
import threading
from sys import getprofile, gettrace, setprofile, settrace
from types import FrameType
from typing import Any

from .backend import Host
from .code_info import CodeInfo, identity
from .creation_sites import CreationSites, is_first_resumption
from .recorder import THREAD_START
from .requests import takes_requests

#: The functions of libraries that may start a thread or take a request.
_WATCHED_NAMES = frozenset({"start", "__call__"})


class Hooks:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._creation_sites = CreationSites(host.recorder)
        self._is_active = False
        self._on_call, self._on_profile = self._make_hooks()

    def _make_hooks(self) -> tuple[Any, Any]:
        host, recorder, creation_sites = self._host, self._host.recorder, self._creation_sites
        source_of, known, lines = recorder.files.known.get, recorder.known, recorder.lines
        line_hooks: dict[CodeInfo, Any] = {}

        def make_line_hook(info: CodeInfo) -> Any:
            key = identity(info.code)

            def on_line(frame: FrameType, event: str, _argument: object) -> Any:
                if event == "line":
                    lines[key].add(frame.f_lineno)
                    if host.is_follower:
                        host.after_event((info, frame.f_lineno))
                elif event == "return" and info.is_module:
                    host.import_ended(info)
                return on_line

            line_hooks[info] = on_line
            return on_line

        def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
            code = frame.f_code
            if source_of(code.co_filename) == "" and code.co_name not in _WATCHED_NAMES:
                return None
            if code.co_name == "__call__" and takes_requests(code):
                recorder.note_request(frame)
            callee = known.get(identity(code)) or recorder.learn(code)
            if callee is None:
                if code is THREAD_START:
                    recorder.note_thread_start(frame)
                return None
            if callee.is_module:
                host.import_started(callee)
            if host.is_follower:
                host.before_event()
            caller = frame.f_back
            if not callee.is_deferred:
                recorder.count_call(caller, callee)
            elif is_first_resumption(frame):
                creation_sites.count_call(caller, callee)
            if host.is_follower:
                host.after_event((callee, caller and identity(caller.f_code), caller and caller.f_lasti))
            return line_hooks.get(callee) or make_line_hook(callee)

        def on_profile(frame: FrameType, event: str, argument: object) -> None:
            if event == "call":
                if gettrace() is on_call:
                    setprofile(None)
                elif on_call(frame, event, argument):
                    recorder.lost_lines = True
            elif event == "return" and (code := frame.f_code).co_name == "<module>" and identity(code) in known:
                host.import_ended(known[identity(code)])

        return on_call, on_profile

    def start(self) -> None:
        # A debugger may work without the hook until it meets a breakpoint, and complains if anybody else sets it.
        if gettrace() is None and "pydevd" not in sys.modules:
            threading.settrace(self._on_call)
            settrace(self._on_call)
        else:
            setprofile(self._on_profile)
        threading.setprofile(self._on_profile)
        self._is_active = True

    def stop(self) -> None:
        self._is_active = False
        if gettrace() is self._on_call:
            settrace(None)
        if getprofile() is self._on_profile:
            setprofile(None)

    def trace_hook_changing(self) -> None:
        if self._is_active and getprofile() is None:
            setprofile(self._on_profile)

    def check(self) -> None:
        if gettrace() is self._on_call or not self._is_active:
            return
        # Python removes a hook that raises, as any function does at the recursion limit.
        if getprofile() is not self._on_profile:
            self._host.recorder.lost_calls = True
            self.trace_hook_changing()
        if gettrace() is None and "pydevd" not in sys.modules:
            settrace(self._on_call)

    def rearm(self, ran: list[int]) -> None:
        self._creation_sites.forget()
