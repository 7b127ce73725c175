"""Notes what unittest's loader finds, and takes out the tests that were not asked for."""

from __future__ import annotations

import os
from typing import Any, Callable
from unittest import TestLoader, TestSuite

from callweave_tracer.tracer import Tracer

from .naming import Naming, tests_in
from .wrapping import around

__unittest = True


class Loading:
    def __init__(self, tracer: Tracer, naming: Naming) -> None:
        self._tracer = tracer
        self._naming = naming
        tests = tracer.settings.tests
        self._wanted = None if tests is None else {test.rstrip("/") for test in tests}
        self._wanted_files = {test.partition("::")[0] for test in tests or ()}
        self._depth = 0
        #: Called once, when the project has been set up and no test is loaded yet.
        self.before_first: Callable[[], None] | None = None

    def wrap(self) -> None:
        around(TestLoader, "discover", self._load)
        around(TestLoader, "loadTestsFromName", self._load_name)
        around(TestLoader, "_find_test_path", self._load_path)
        around(TestLoader, "loadTestsFromModule", self._load_module)
        if self._wanted is not None:
            around(TestLoader, "_match_path", self._is_wanted_file)

    def _load(self, original: Any, *args: Any, **options: Any) -> Any:
        # A test may use a loader of its own.
        if self._tracer.is_in_test:
            return original(*args, **options)
        before, self.before_first = self.before_first, None
        if before:
            before()
        self._depth += 1
        try:
            suite = original(*args, **options)
        finally:
            self._depth -= 1
        if self._depth == 0 and isinstance(suite, TestSuite):
            self._choose(suite)
            ids = filter(None, map(self._naming.id_of, tests_in(suite)))
            self._tracer.emit("collected", tests=[{"id": test, "file": test.partition("::")[0]} for test in ids])
        return suite

    def _load_name(self, original: Any, loader: Any, name: str, *args: Any, **options: Any) -> Any:
        with self._tracer.within("collection", name):
            return self._load(original, loader, name, *args, **options)

    def _load_path(self, original: Any, loader: Any, path: str, *args: Any, **options: Any) -> Any:
        file = self._naming.files.source(os.path.join(path, "__init__.py") if os.path.isdir(path) else path)
        if not file or self._tracer.is_in_test:
            return original(loader, path, *args, **options)
        if os.path.isfile(path) and not loader._match_path(os.path.basename(path), path, args[0] if args else "*"):
            return None, False
        with self._tracer.within("collection", file):
            found = original(loader, path, *args, **options)
        for test in tests_in(found[0]):
            if type(test).__name__ == "_FailedTest":
                self._tracer.stream.add("listing", file, None)
                self._tracer.emit("collectionFailed", file=file, failure=self._naming.failure_of(test._exception))
            elif type(test).__name__ == "ModuleSkipped":
                self._tracer.stream.add("listing", file, [])
        return found

    def _load_module(self, original: Any, loader: Any, module: Any, *args: Any, **options: Any) -> Any:
        suite = original(loader, module, *args, **options)
        file = self._naming.file_of(module)
        # With -k the loader does not show all that there is.
        if file and not loader.testNamePatterns and not self._tracer.is_in_test:
            listings: dict[str, dict[str, None]] = {file: {}}
            for test in map(self._naming.id_of, tests_in(suite)):
                while test.startswith(f"{file}::"):
                    test, _, name = test.rpartition("::")
                    listings.setdefault(test, {})[name] = None
            for collector, names in listings.items():
                self._tracer.stream.add("listing", collector, list(names))
        return suite

    def _is_wanted_file(self, original: Any, loader: Any, name: str, path: str, pattern: str) -> bool:
        if self._tracer.is_in_test:
            return bool(original(loader, name, path, pattern))
        return self._naming.files.source(path) in self._wanted_files

    def _choose(self, suite: Any) -> None:
        for part in suite:
            if isinstance(part, TestSuite):
                self._choose(part)
        suite._tests = [part for part in suite if isinstance(part, TestSuite) or self._is_wanted(part)]

    def _is_wanted(self, test: Any) -> bool:
        if self._tracer.settings.lists_only:
            return False
        if self._wanted is None or type(test).__name__ == "_FailedTest":
            return True
        steps = self._naming.id_of(test).split("::")
        return any("::".join(steps[:count]) in self._wanted for count in range(1, len(steps) + 1))
