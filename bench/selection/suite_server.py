"""Runs pytest once for each line of stdin, a JSON object with its `arguments`, and answers with a line of JSON.

Each run is a fork, so pytest and the libraries named on the command line are imported only once. The project never is.
"""

from __future__ import annotations

import importlib
import json
import os
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Generator
from typing import IO, Any

import coverage
import pytest

#: Limits are on CPU time, which a busy machine does not stretch. The slowest sound test takes a tenth of this.
TEST_CPU_SECONDS, SUITE_CPU_SECONDS = {"libraries": (3, 90), "applications": (120, 1800)}[sys.argv[1]]
#: A test that waits uses no CPU, so it is stopped when its thread has all but stood still for this long.
STANDSTILL_SECONDS = 20
STANDSTILL_CPU_SECONDS = 0.002
MEMORY_BYTES = 4 << 30


class Recorder:
    def __init__(self, left_out: str) -> None:
        self.left_out = left_out
        self.collected: list[str] = []
        self.uncollectable: list[str] = []
        self.failed: set[str] = set()
        self.finished: list[str] = []
        self._thread_time = 0.0

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self.uncollectable.append(report.nodeid)

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if not (self.left_out and self.left_out in item.name)]

    def pytest_collection_finish(self, session: Any) -> None:
        self.collected = [item.nodeid for item in session.items]

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.failed:
            self.failed.add(report.nodeid)
        if report.when == "teardown":
            self.finished.append(report.nodeid)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_call(self) -> Generator[None, Any, None]:
        self._thread_time = time.thread_time()
        signal.signal(signal.SIGPROF, lambda *_: pytest.fail("It ran without end."))
        signal.signal(signal.SIGALRM, self._stop_if_still)
        signal.setitimer(signal.ITIMER_PROF, TEST_CPU_SECONDS, TEST_CPU_SECONDS)
        signal.setitimer(signal.ITIMER_REAL, STANDSTILL_SECONDS, STANDSTILL_SECONDS)
        yield
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item: Any) -> None:
        """Rendering tracebacks would take most of the time of a run in which many tests fail."""
        item.repr_failure = item._repr_failure_py = lambda *_, **__: "failed"

    def _stop_if_still(self, *_: object) -> None:
        before, self._thread_time = self._thread_time, time.thread_time()
        if self._thread_time - before < STANDSTILL_CPU_SECONDS:
            pytest.fail("It waited without end.")


def run_measured(arguments: list[str], recorder: Recorder) -> tuple[int, dict[str, list[int]]]:
    """Also returns the files that were run or read, with the lines that coverage.py saw."""
    root, opened = os.getcwd(), set()
    sys.addaudithook(lambda event, details: event == "open" and opened.add(str(details[0])))
    # The cheapest way, where Python has it. This run need not tell tests apart.
    os.environ["COVERAGE_CORE"] = "sysmon"
    measurement = coverage.Coverage(data_file=None, config_file=False, include=[f"{root}/*"])
    with measurement.collect():
        status = int(pytest.main(arguments, [recorder]))
    data = measurement.get_data()
    paths = [path for path in {*map(os.path.abspath, list(opened)), *data.measured_files()} if path.startswith(root)]
    return status, {os.path.relpath(path, root).replace(os.sep, "/"): data.lines(path) or [] for path in paths}


def run_in_child(request: dict[str, Any], left_out: str, answer: IO[str]) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (SUITE_CPU_SECONDS, SUITE_CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    recorder = Recorder(left_out)
    arguments = request["arguments"]
    try:
        status, ran = (
            run_measured(arguments, recorder) if request["measured"] else (pytest.main(arguments, [recorder]), {})
        )
    except Exception:
        # A plugin that loads the project's settings lets their errors through.
        status, ran = pytest.ExitCode.INTERNAL_ERROR, {}
    lists = {name: sorted(getattr(recorder, name)) for name in ("collected", "uncollectable", "failed", "finished")}
    json.dump({"status": int(status), "ran": ran, **lists}, answer)
    answer.flush()


def serve(left_out: str, libraries: list[str]) -> None:
    # As `python -m pytest` has it.
    sys.path[0] = os.getcwd()
    for name in [*libraries, *(f"_pytest.{plugin}" for plugin in sys.modules["_pytest.config"].default_plugins)]:
        importlib.import_module(name)
    for line in sys.stdin:
        with tempfile.TemporaryFile("w+") as answer:
            if (child := os.fork()) == 0:
                try:
                    run_in_child(json.loads(line), left_out, answer)
                finally:
                    os._exit(0)
            os.waitpid(child, 0)
            answer.seek(0)
            print(answer.read() or "null", flush=True)


if __name__ == "__main__":
    serve(sys.argv[2], sys.argv[3:])
