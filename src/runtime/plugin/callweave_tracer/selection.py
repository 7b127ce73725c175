"""Runs a list of tests that may be too long for a command line."""

from __future__ import annotations

import os


class Selection:
    def __init__(self, root: str, tests: list[str]) -> None:
        self._wanted = {test.rstrip("/") for test in tests}
        files = dict.fromkeys(os.path.normpath(os.path.join(root, test.partition("::")[0])) for test in tests)
        #: A test that is gone is no error: the list may come from an older trace.
        self.paths = [path for path in files if os.path.exists(path)]

    def includes(self, test: str) -> bool:
        """A folder, file, class or function without parameters stands for all the tests in it."""
        file, _, rest = test.partition("::")
        names, folders = rest.partition("[")[0].split("::"), file.split("/")
        containers = ["/".join(folders[:count]) for count in range(1, len(folders) + 1)]
        containers += ["::".join([file, *names[:count]]) for count in range(1, len(names) + 1)]
        return not self._wanted.isdisjoint([test, ".", *containers])
