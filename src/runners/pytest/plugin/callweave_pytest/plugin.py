"""Tells the tracer which test, fixture or collection is running."""

from __future__ import annotations

import os
import platform
from collections.abc import Generator
from functools import cache
from typing import Any

import pytest

from callweave_tracer.tracer import start

from .nodes import Nodes, fixtures_of
from .selection import Selection

Wrapper = Generator[None, Any, None]

_OPTIONS_THAT_HOLD_TESTS_BACK = ("collectonly", "lf", "showfixtures", "show_fixtures_per_test")

_tracer = start()
_settings = _tracer.settings
_files = _tracer.recorder.files
_nodes = Nodes(_files)
_selection = None if _settings.tests is None else Selection(_settings, _settings.tests, _nodes)
#: For each fixture of a scope wider than one test, the name of the context of its current value.
_shared_fixtures: dict[Any, str] = {}
_finalizing: dict[Any, int] = {}


class _RunningTest:
    def __init__(self, item: Any) -> None:
        self.id = _nodes.id_of(item)
        self.pytest_id: str = item.nodeid
        self.outcome = "passed"
        self.seconds = 0.0
        self.failure: dict[str, object] | None = None
        self.fixtures: list[Any] = []
        self.is_finished = False


_running: _RunningTest | None = None
# Before conftest files and the project's own plugins are imported.
_tracer.lead()


def _within(kind: str, name: str) -> Wrapper:
    context = _tracer.enter(kind, name)
    try:
        yield
    finally:
        _tracer.leave(context)


@cache
def _describe_fixture(fixturedef: Any) -> object:
    return fixturedef.argname, str(fixturedef.scope), _files.definition_of(fixturedef.func)


def _is_reporter(config: Any) -> bool:
    """Every xdist worker collects the same tests."""
    return bool(getattr(config, "workerinput", {}).get("workerid", "gw0") == "gw0")


def pytest_load_initial_conftests(early_config: Any) -> None:
    if _selection:
        early_config.known_args_namespace.file_or_dir = _selection.first_paths(early_config.known_args_namespace)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: Any) -> None:
    if _selection:
        config.args = _selection.arguments(config)
        config.pluginmanager.register(_selection, "callweave_selection")
    # Tracing adds nothing to the project, but shares a cache that plain pytest has made, so that --lf agrees.
    has_default_cache = (
        config.pluginmanager.has_plugin("cacheprovider") and config.getini("cache_dir") == ".pytest_cache"
    )
    if has_default_cache and not (config.rootpath / ".pytest_cache").exists():
        getattr(config, "_inicache", {})["cache_dir"] = os.path.join(_settings.cache_folder, "pytest")
    configuration = _nodes.path_of(config.inipath) if config.inipath else None
    _tracer.stream.add("session", platform.python_version(), pytest.__version__, configuration)
    _tracer.stream.write()


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: Any) -> Wrapper:
    name = _nodes.id_of(collector)
    holds_tests = isinstance(collector, (pytest.File, pytest.Class)) and not isinstance(collector, pytest.Package)
    context = _tracer.enter("collection", name) if holds_tests else -1
    outcome = yield
    _tracer.leave(context)
    if outcome.excinfo or not _is_reporter(collector.config):
        return
    report = outcome.get_result()
    if _selection:
        _selection.note_collector(name, report)
    if not holds_tests:
        return
    if report.failed:
        _tracer.stream.add("listing", name, None)
        _tracer.emit("collectionFailed", file=_nodes.file_of(collector), failure=_nodes.failure_of(report))
    # --lf hides the tests that passed from the report itself.
    elif report.passed and not collector.config.getoption("lf", False):
        _tracer.stream.add("listing", name, [_nodes.id_of(child)[len(name) + 2 :] for child in report.result])
    _tracer.stream.write()


def pytest_itemcollected(item: Any) -> None:
    """Fixes its id before plugins alter it, as xdist does for a group."""
    _nodes.id_of(item)


def pytest_collection_finish(session: Any) -> None:
    runs_all = not any(session.config.getoption(option, False) for option in _OPTIONS_THAT_HOLD_TESTS_BACK)
    if _selection and runs_all and _is_reporter(session.config):
        _tracer.stream.add("selection", _selection.outcome())
        _tracer.stream.write()
    if _settings.reports_events and _is_reporter(session.config):
        _tracer.emit("collected", tests=[_nodes.describe(item) for item in session.items])


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_protocol(item: Any) -> Wrapper:
    global _running
    test = _running = _RunningTest(item)
    _tracer.emit("started", id=test.id)
    yield from _within("setup", test.id)
    _running = None
    if not test.is_finished or _tracer.is_follower:
        return
    result = {"id": test.id, "outcome": test.outcome, "durationMs": round(test.seconds * 1000, 2)}
    definition = _files.definition_of(getattr(item, "function", None))
    details = {
        **({"file": _nodes.file_of(item)} if definition else _nodes.describe(item)),
        "definition": definition,
        "fixtures": [_describe_fixture(used) for used in test.fixtures],
        "shared": [
            _tracer.context("fixture", _shared_fixtures[used]) for used in test.fixtures if used in _shared_fixtures
        ],
    }
    _tracer.stream.add("test", {**result, **details})
    _tracer.stream.write()
    _tracer.emit("finished", **result, **({"failure": test.failure} if test.failure else {}))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_call(item: Any) -> Wrapper:
    yield from _within("call", _running.id if _running else _nodes.id_of(item))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_teardown(item: Any) -> Wrapper:
    if _running:
        _running.fixtures = fixtures_of(item)
    yield from _within("teardown", _running.id if _running else _nodes.id_of(item))


def pytest_runtest_logreport(report: Any) -> None:
    test = _running
    if test is None or not report.nodeid.startswith(test.pytest_id):
        return
    # A subtest reports on its own. Its time is part of the test's, and skipping it skips no more than itself.
    is_subtest = hasattr(report, "context")
    test.seconds += 0 if is_subtest else report.duration
    test.is_finished = report.when == "teardown"
    if report.failed:
        test.outcome = "failed"
        if _settings.reports_events and not test.failure:
            test.failure = _nodes.failure_of(report)
    elif report.skipped and test.outcome == "passed" and not is_subtest:
        test.outcome = "skipped"


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_fixture_setup(fixturedef: Any, request: Any) -> Wrapper:
    if request.scope == "function":
        yield
        return
    owner = "" if request.scope == "session" else _nodes.id_of(request.node)
    name = f"{fixturedef.argname}[{getattr(request, 'param_index', 0)}] of {fixturedef.baseid} for {owner}"
    _shared_fixtures[fixturedef] = name
    context = _tracer.enter_nested("fixture", name)
    wanted, get_value = {*fixturedef.argnames}, request.getfixturevalue

    def note_request(argname: str) -> Any:
        wanted.add(argname)
        return get_value(argname)

    request.getfixturevalue = note_request
    yield
    del request.getfixturevalue
    # A value that was already there is part of this one, too.
    for used in getattr(request, "_fixture_defs", {}).values():
        if used in _shared_fixtures and used.argname in wanted and context >= 0:
            _tracer.stream.add("uses", context, _tracer.context("fixture", _shared_fixtures[used]))
    _tracer.leave(context)
    # Finalizers run last first, so this one comes just before the fixture's own.
    fixturedef.addfinalizer(lambda: _finalizing.update({fixturedef: _tracer.enter("fixture", name)}))


def pytest_fixture_post_finalizer(fixturedef: Any) -> None:
    if fixturedef in _finalizing:
        _tracer.leave(_finalizing.pop(fixturedef))


def pytest_sessionfinish(session: Any, exitstatus: int) -> None:
    if not hasattr(session.config, "workerinput"):
        _tracer.stream.add("ended", int(exitstatus))


@pytest.hookimpl(trylast=True)
def pytest_unconfigure() -> None:
    _tracer.note_installed_copies()
    _tracer.stop()
