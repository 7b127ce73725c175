"""Reads pytest's items and reports."""

from __future__ import annotations

import os
from typing import Any

from callweave_tracer.code_info import identity
from callweave_tracer.project_files import ProjectFiles
from callweave_tracer.stream import MAX_MESSAGE_LENGTH


class Nodes:
    def __init__(self, files: ProjectFiles) -> None:
        self._files = files
        self._paths: dict[object, str] = {}
        self._ids: dict[int, tuple[Any, str]] = {}

    def path_of(self, path: object) -> str:
        if path not in self._paths:
            text = str(path)
            self._paths[path] = self._files.source(text) or self._files.relative(text) or text.replace(os.sep, "/")
        return self._paths[path]

    def file_of(self, node: Any) -> str:
        return self.path_of(getattr(node, "path", None) or node.fspath)

    def id_of(self, node: Any) -> str:
        """The node id as it was collected, with its path taken from the project's root, which need not be pytest's."""
        if identity(node) not in self._ids:
            _, separator, rest = node.nodeid.partition("::")
            self._ids[identity(node)] = node, f"{self.file_of(node)}{separator}{rest}"
        return self._ids[identity(node)][1]

    def lineage_of(self, item: Any) -> list[str]:
        """All that stands for the test: its folders, file, classes and function, and itself."""
        test, folders = self.id_of(item), self.file_of(item).split("/")
        function = test[: len(test) - len(item.name)] + getattr(item, "originalname", item.name)
        above = ["/".join(folders[:count]) for count in range(1, len(folders) + 1)]
        return [".", *above, *(self.id_of(node) for node in item.listchain() if "::" in node.nodeid), function]

    def describe(self, item: Any) -> dict[str, object]:
        line = item.location[1]
        definition = self._files.definition_of(getattr(item, "function", None))
        file = self.file_of(item)
        is_elsewhere = line is None or (definition is not None and definition[0] != file)
        return {"id": self.id_of(item), "file": file, **({} if is_elsewhere else {"line": line + 1})}

    def failure_of(self, report: Any) -> dict[str, object]:
        """The message, and the innermost place of the traceback that is in the project."""
        text: str = report.longreprtext
        crash = getattr(report.longrepr, "reprcrash", None)
        message = crash.message if crash else text
        failure: dict[str, object] = {"message": message[:MAX_MESSAGE_LENGTH], "details": text[-MAX_MESSAGE_LENGTH:]}
        entries = getattr(getattr(report.longrepr, "reprtraceback", None), "reprentries", [])
        for place in [*(getattr(entry, "reprfileloc", None) for entry in entries), crash]:
            if place and (file := self._files.source(os.path.abspath(place.path))):
                failure.update(file=file, line=place.lineno)
        return failure


def fixtures_of(item: Any) -> list[Any]:
    """The definitions in use, with those that were overridden or asked for while the test ran."""
    declared = getattr(getattr(item, "_fixtureinfo", None), "name2fixturedefs", {})
    used = [fixture for chain in declared.values() for fixture in chain if getattr(fixture, "cached_result", None)]
    requested = getattr(getattr(item, "_request", None), "_fixture_defs", {}).values()
    return [fixture for fixture in dict.fromkeys([*used, *requested]) if hasattr(fixture, "func")]
