"""Tells the project's files from all others, without calling anything that a test could have mocked."""

from __future__ import annotations

import os
import re
import sys
from inspect import unwrap
from os import getcwd, stat
from os.path import isabs, join, normcase, normpath
from types import CodeType
from typing import Any

from .settings import RUN_FOLDER, Settings

_SEPARATOR = os.sep
_OWNED_BY_TOOLS = frozenset({".git", ".pdbrc", "__pycache__", ".pytest_cache", ".hypothesis", "site-packages"})
_INSTALLABLE = r"^(?:(?:.*/)?(?:src|lib)/)?(\w+)(?:/__init__)?\.py$|(?:^|/)(\w+)/\2/__init__\.py$"


def _identity(path: str) -> tuple[int, int] | None:
    try:
        status = stat(path)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else None


class ProjectFiles:
    def __init__(self, settings: Settings) -> None:
        self._root = join(settings.root, "")
        self._folded_root = normcase(self._root)
        self._sources = frozenset(settings.sources)
        self._by_name: dict[str, list[str]] = {}
        for source in settings.sources:
            self._by_name.setdefault(source.rpartition("/")[2], []).append(source)
        self._identities: dict[str, dict[tuple[int, int] | None, str]] = {}
        folders = (join(folder, "") for folder in (sys.prefix, RUN_FOLDER, settings.cache_folder))
        self._foreign = tuple(inside for inside in map(self.relative, folders) if inside not in (None, "./"))
        #: The answers of `source`, open to the tracers' inner loops. Empty for a library's file.
        self.known: dict[str, str] = {}

    def relative(self, path: str) -> str | None:
        """The path from the root, with `/`. A final separator is kept, and the root itself is `./`."""
        try:
            full = normpath(path if isabs(path) else getcwd() + _SEPARATOR + path) + _SEPARATOR
        except (OSError, ValueError):
            return None
        if not normcase(full).startswith(self._folded_root):
            return None
        inside = full[len(self._root) :].replace(_SEPARATOR, "/") or "./"
        return inside if path.endswith(_SEPARATOR) else inside[:-1]

    def source(self, filename: str) -> str:
        """The project file that code with this `co_filename` came from, or an empty string."""
        found = self.known.get(filename)
        if found is None:
            inside = self.relative(filename)
            found = inside if inside in self._sources else self._source_behind_link(filename)
            self.known[filename] = found
        return found

    def _source_behind_link(self, filename: str) -> str:
        name = filename.rpartition(_SEPARATOR)[2]
        if name not in self._by_name:
            return ""
        if name not in self._identities:
            self._identities[name] = {_identity(self._root + source): source for source in self._by_name[name]}
            self._identities[name].pop(None, None)
        return self._identities[name].get(_identity(filename), "")

    def data(self, path: str) -> str | None:
        """The relative path of a file or folder that could be an input of the tests."""
        inside = self.relative(path)
        if inside is None or not _OWNED_BY_TOOLS.isdisjoint(inside.split("/")):
            return None
        return None if any(folder and inside.startswith(folder) for folder in self._foreign) else inside

    def definition_of(self, function: Any) -> tuple[str, str, int] | None:
        """The file, name and first line of a project's function."""
        try:
            code = getattr(unwrap(getattr(function, "__func__", function)), "__code__", None)
        except ValueError:
            return None
        if not isinstance(code, CodeType) or not (file := self.source(code.co_filename)):
            return None
        return file, code.co_name, code.co_firstlineno

    def package_names(self) -> list[str]:
        """The names that the project's code would have if it were installed."""
        matches = filter(None, map(re.compile(_INSTALLABLE).search, self._sources))
        names = {match[1] or match[2] for match in matches if not self._is_in_inner_package(match.string)}
        return sorted(name for name in names if not re.fullmatch(r"tests?|conftest|setup|__\w+__", name))

    def _is_in_inner_package(self, source: str) -> bool:
        """`shop/lib/redis.py` is no `redis` where `shop` is a package."""
        holder = re.match(r"(.+)/(?:src|lib)/", source)
        return holder is not None and f"{holder[1]}/__init__.py" in self._sources

    def stamp(self, source: str) -> str:
        """Tells the launcher which version of the file was loaded, should it be edited during the run."""
        try:
            status = stat(self._root + source)
        except OSError:
            return ""
        return f"{status.st_mtime_ns}:{status.st_size}"
