"""Runs a list of tests that may be too long for a command line, and tells what became of each."""

from __future__ import annotations

import os
from collections.abc import Generator
from fnmatch import fnmatch
from glob import escape, glob
from pathlib import Path
from typing import Any

import pytest

from callweave_tracer.settings import Settings

from .nodes import Nodes


class Selection:
    """pytest is sent down the folders as usual and kept from those without a wanted test, so its own rules apply."""

    def __init__(self, settings: Settings, tests: list[str], nodes: Nodes) -> None:
        self._nodes = nodes
        self._root = Path(settings.root)
        self._obeys_ignores = settings.obeys_ignores
        self._path_of = {test.rstrip("/"): self._root / test.partition("::")[0] for test in tests}
        # A file that is gone is no error: the list may come from an older trace.
        self._paths = {path: None for path in dict.fromkeys(self._path_of.values()) if path.exists()}
        self._folders = {folder for path in self._paths for folder in path.parents}
        self._ignored: set[Path] = set()
        #: The folders, files and classes that failed or were skipped as a whole, which pytest reports by itself.
        self._closed: set[str] = set()
        self._collected: set[str] = set()
        self._found: set[str] = set()
        self._chosen: dict[str, None] = {}

    def first_paths(self, options: Any) -> list[str]:
        """Their conftest files are loaded before the command line is read in full."""
        ignored = {Path(os.path.abspath(path)) for path in options.ignore or [] if self._obeys_ignores}
        return [str(path) for path in self._paths if ignored.isdisjoint([path, *path.parents])]

    def arguments(self, config: Any) -> list[str]:
        home = config.rootpath if self._root in config.rootpath.parents else self._root
        listed = [Path(path) for entry in config.getini("testpaths") for path in _matches(config.rootpath, entry)]
        patterns = config.getini("python_files")

        def start_of(path: Path) -> Path:
            # Only a file that is named on the command line is collected whatever it is called.
            if self._obeys_ignores and any(fnmatch(path.name, os.path.basename(each)) for each in patterns):
                path = next((each for each in [path, *path.parents] if each in listed or each == home), path)
            # pytest takes a bracket for the start of a test's parameters.
            return next(each for each in [path, *path.parents] if "[" not in str(each))

        starts = dict.fromkeys(map(start_of, self._paths))
        # pytest 8 passes over a folder when something in it was named before.
        return [str(start) for start in sorted(starts, key=lambda start: not starts.keys().isdisjoint(start.parents))]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_ignore_collect(self, collection_path: Path) -> Generator[None, Any, None]:
        outcome = yield
        path = collection_path
        if path not in self._folders and self._paths.keys().isdisjoint([path, *path.parents]):
            if path.name != "__init__.py":
                outcome.force_result(True)
        elif outcome.get_result():
            self._ignored.add(path)

    def note_collector(self, name: str, report: Any) -> None:
        (self._collected if report.passed else self._closed).add(name)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, config: Any, items: list[Any]) -> Generator[None, Any, None]:
        # A file that is named, and lies in a folder that is named too, is collected twice.
        distinct = {(self._nodes.id_of(item), type(item)): item for item in items}.values()
        lineages = [(item, self._nodes.lineage_of(item)) for item in distinct]
        self._found = {name for _, lineage in lineages for name in lineage}
        # Where a test's parameters have other ids today, all of them are run.
        wanted = {test if test in self._found else _function_of(test) for test in self._path_of}
        items[:] = [item for item, lineage in lineages if not wanted.isdisjoint(lineage)]
        config.hook.pytest_deselected(items=[item for item, lineage in lineages if wanted.isdisjoint(lineage)])
        self._chosen = dict.fromkeys(map(self._nodes.id_of, items))
        yield

    def pytest_deselected(self, items: list[Any]) -> None:
        """The user's `-k` or `-m`, or a plugin that says what it leaves out."""
        for item in items:
            self._chosen.pop(self._nodes.id_of(item), None)

    def outcome(self) -> dict[str, list[str]]:
        ignored, absent, unseen = [], [], []
        for test, path in self._path_of.items():
            file = test.partition("::")[0]
            is_closed = any(f"{test}::".startswith((f"{name}::", f"{name}/")) for name in self._closed)
            if _function_of(test) in self._found or is_closed:
                continue
            if not self._ignored.isdisjoint([path, *path.parents]):
                ignored.append(test)
            elif file in self._collected:
                absent += [] if test == file else [test]
            elif path.is_file():
                unseen.append(test)
        return {"chosen": [*self._chosen, *unseen], "ignored": ignored, "absent": absent}


def _function_of(test: str) -> str:
    file, separator, rest = test.partition("::")
    return file + separator + rest.partition("[")[0]


def _matches(folder: Path, pattern: str) -> list[str]:
    return [os.path.normpath(path) for path in glob(os.path.join(escape(str(folder)), pattern), recursive=True)]
