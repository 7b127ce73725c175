"""Tells the tracer which test, or which set-up of a class or module, is running."""

from __future__ import annotations

import sys
from functools import partial
from time import perf_counter
from typing import Any, Callable
from unittest import SkipTest, TestCase, TestSuite

from callweave_tracer.recorder import call_as_runner
from callweave_tracer.tracer import Tracer

from .naming import Naming
from .wrapping import around

__unittest = True

_OUTCOMES = {
    "addError": "failed",
    "addFailure": "failed",
    "addSubTest": "failed",
    "addUnexpectedSuccess": "failed",
    "addSkip": "skipped",
    "addExpectedFailure": "skipped",
}


class _Verdict:
    def __init__(self, outcome: str = "passed", error: BaseException | None = None) -> None:
        self.outcome = outcome
        self.error = error

    def note(self, method: str, own: Any, original: Any, test: Any, *args: Any, **options: Any) -> Any:
        raised = args[-1] if args and isinstance(args[-1], tuple) else None
        outcome = _OUTCOMES[method]
        if outcome == "failed" and (raised or method != "addSubTest"):
            self.outcome, self.error = outcome, self.error or (raised[1] if raised else None)
        # Skipping a subtest skips no more than itself.
        elif outcome == "skipped" and test is own and self.outcome == "passed":
            self.outcome = outcome
        return original(test, *args, **options)


class Cases:
    def __init__(self, tracer: Tracer, naming: Naming) -> None:
        self._tracer = tracer
        self._naming = naming
        self._running: Any = None
        self._set_up_verdict = _Verdict()
        #: The names of further shared fixtures that a test relies on.
        self.more_fixtures: Callable[[Any], list[str]] = lambda _: []

    def wrap(self) -> None:
        self.wrap_calls_of(TestCase)
        around(TestSuite, "run", call_as_runner)
        around(TestSuite, "_handleClassSetUp", self._set_up_class)
        around(TestSuite, "_tearDownPreviousClass", self._tear_down_class)
        around(TestSuite, "_handleModuleFixture", self._set_up_module)
        around(TestSuite, "_handleModuleTearDown", self._tear_down_module)
        around(TestSuite, "_createClassOrModuleLevelException", self._note_failed_set_up)

    def wrap_calls_of(self, case: type) -> None:
        around(case, "__call__", self._run)

    def _run(self, original: Any, test: Any, result: Any = None, *args: Any, **options: Any) -> Any:
        test_id = "" if self._running is not None or result is None else self._naming.id_of(test)
        if not test_id or self._tracer.is_follower:
            return original(test, result, *args, **options)
        tracer, verdict, started = self._tracer, _Verdict(), perf_counter()
        tracer.emit("started", id=test_id)
        # On the objects themselves, so that subclasses which override these are covered too.
        replaced = [
            (result, name, partial(verdict.note, name, test, getattr(result, name)))
            for name in _OUTCOMES
            if hasattr(result, name)
        ] + [
            (test, name, partial(self._in_phase, phase, test_id, getattr(test, name)))
            for name, phase in (("_callTestMethod", "call"), ("_callTearDown", "teardown"), ("doCleanups", "teardown"))
        ]
        earlier = [(owner, name, vars(owner).get(name)) for owner, name, _ in replaced]
        for owner, name, replacement in replaced:
            setattr(owner, name, replacement)
        self._running = test
        try:
            with tracer.within("setup", test_id):
                value = original(test, result, *args, **options)
        finally:
            self._running = None
            for owner, name, own in earlier:
                vars(owner).pop(name, None) if own is None else setattr(owner, name, own)
        self._finish(test, verdict, perf_counter() - started)
        return value

    def _in_phase(self, phase: str, test_id: str, original: Any, *args: Any) -> Any:
        with self._tracer.within(phase, test_id):
            return original(*args)

    def _finish(self, test: Any, verdict: _Verdict, seconds: float) -> None:
        tracer, files, case = self._tracer, self._naming.files, type(test)
        test_id = self._naming.id_of(test)
        result = {"id": test_id, "outcome": verdict.outcome, "durationMs": round(seconds * 1000, 2)}
        hooks = [(case, "setUp", "function"), (case, "setUpClass", "class"), (case, "setUpTestData", "class")]
        hooks.append((sys.modules.get(case.__module__), "setUpModule", "module"))  # type: ignore[arg-type]
        fixtures = [[name, scope, files.definition_of(getattr(owner, name, None))] for owner, name, scope in hooks]
        shared = [self._class_fixture(case), _module_fixture(case.__module__), *self.more_fixtures(test)]
        details = {
            "file": test_id.partition("::")[0],
            "definition": files.definition_of(getattr(case, getattr(test, "_testMethodName", ""), None)),
            "fixtures": [fixture for fixture in fixtures if fixture[2]],
            "shared": [tracer.context("fixture", name) for name in shared],
        }
        tracer.stream.add("test", {**result, **details})
        tracer.stream.write()
        has_failure = verdict.error and verdict.outcome == "failed" and tracer.settings.reports_events
        failure = {"failure": self._naming.failure_of(verdict.error)} if verdict.error and has_failure else {}
        tracer.emit("finished", **result, **failure)

    def _class_fixture(self, case: type) -> str:
        return f"setUpClass[0] of {self._naming.class_id(case)}"

    def _shared(self, name: str | None, original: Any, *args: Any) -> None:
        if name is None or self._running is not None:
            original(*args)
        else:
            with self._tracer.within("fixture", name):
                original(*args)

    def _set_up_class(self, original: Any, suite: Any, test: Any, result: Any) -> None:
        is_first = type(test) is not getattr(result, "_previousTestClass", None)
        self._shared(self._class_fixture(type(test)) if is_first else None, original, suite, test, result)
        # The suite passes over such a test without a word, but it has to be chosen again until it runs.
        has_failed = getattr(test, "_classSetupFailed", False) or getattr(result, "_moduleSetUpFailed", False)
        if has_failed and self._running is None and self._naming.id_of(test):
            self._finish(test, self._set_up_verdict, 0)

    def _tear_down_class(self, original: Any, suite: Any, test: Any, result: Any) -> None:
        previous = getattr(result, "_previousTestClass", None)
        name = self._class_fixture(previous) if previous and previous is not type(test) else None
        self._shared(name, original, suite, test, result)

    def _set_up_module(self, original: Any, suite: Any, test: Any, result: Any) -> None:
        module = type(test).__module__
        name = _module_fixture(module) if module != suite._get_previous_module(result) else None
        self._shared(name, original, suite, test, result)

    def _tear_down_module(self, original: Any, suite: Any, result: Any) -> None:
        module = suite._get_previous_module(result)
        self._shared(module and _module_fixture(module), original, suite, result)

    def _note_failed_set_up(
        self, original: Any, suite: Any, result: Any, error: Any, *args: Any, **options: Any
    ) -> None:
        if self._running is None:
            self._set_up_verdict = _Verdict("skipped" if isinstance(error, SkipTest) else "failed", error)
        original(suite, result, error, *args, **options)


def _module_fixture(module: str) -> str:
    return f"setUpModule[0] of {module}"
