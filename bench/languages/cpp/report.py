"""Prints what clang says each call means, as a CompilerReport. A file with errors is left out.

A call in a template that depends on its arguments is not judged. CXXFLAGS adds options.
"""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from clang import cindex  # type: ignore[import-not-found]

Entry = dict[str, Any]
Kind = cindex.CursorKind
METHODS = {Kind.CXX_METHOD, Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.CONVERSION_FUNCTION}
FUNCTIONS = {Kind.FUNCTION_DECL, Kind.FUNCTION_TEMPLATE, *METHODS}
CLASSES = {Kind.CLASS_DECL, Kind.STRUCT_DECL, Kind.CLASS_TEMPLATE, Kind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION}
# The parents under which a constructor is written out, and is no conversion or copy that the compiler adds.
CONSTRUCTING = {Kind.VAR_DECL, Kind.CXX_NEW_EXPR, Kind.CXX_FUNCTIONAL_CAST_EXPR, Kind.CONSTRUCTOR}


def pattern_of(cursor: Any) -> Any:
    """The template that a function was instantiated from, or else the function."""
    while (template := cindex.conf.lib.clang_getSpecializedCursorTemplate(cursor)) is not None:
        if cursor.is_definition() and (template.get_definition() or template).location != cursor.location:
            break
        cursor = template
    return cursor


def lines(cursor: Any) -> list[int]:
    return [cursor.extent.start.line, cursor.extent.end.line]


@cache
def plain_name(spelling: str) -> str:
    return spelling if spelling.startswith("operator") else spelling.split("<")[0]


class Report:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.relative = cache(self._relative)
        self.files: set[str] = set()
        self.seen: set[tuple[str, int, Any]] = set()
        self.functions: list[Entry] = []
        self.calls: list[Entry] = []
        # These go by clang's name for a symbol, which is the same in every translation unit.
        self.bodies: dict[str, Entry] = {}
        self.classes: dict[str, Entry] = {}
        self.bases: dict[str, list[str]] = {}
        self.members: dict[str, dict[tuple[str, str], str]] = {}
        self.constructors: dict[str, list[Entry]] = {}

    def _relative(self, name: str) -> str | None:
        path = Path(name).resolve()
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None

    def place(self, cursor: Any) -> Entry | None:
        file = cursor.location.file and self.relative(cursor.location.file.name)
        return {"file": file, "line": cursor.location.line} if file else None

    def read(self, unit: Any) -> None:
        names = [unit.spelling, *(each.include.name for each in unit.get_includes())]
        self.files.update(filter(None, map(self.relative, names)))
        for cursor in unit.cursor.get_children():
            if where := self.place(cursor):
                self.visit(cursor, unit.cursor, {**where, "line": 0})

    def visit(self, cursor: Any, parent: Any, owner: Entry) -> None:
        try:
            kind = cursor.kind
        except ValueError:  # One that the bindings have no name for.
            kind = None
        if kind in FUNCTIONS or kind in CLASSES:
            where = self.place(cursor)
            if not where or not cursor.is_definition() or (where["file"], cursor.location.offset, kind) in self.seen:
                return
            self.seen.add((where["file"], cursor.location.offset, kind))
            start, end = lines(cursor)
            entry = {**where, "name": plain_name(cursor.spelling), "start": start, "end": end}
            if kind in CLASSES:
                self.add_class(cursor, entry)
            elif not cursor.is_default_method() and not cursor.is_deleted_method():
                self.functions.append(entry)
                owner = self.bodies[cursor.get_usr()] = where
                if kind == Kind.CONSTRUCTOR:
                    self.constructors.setdefault(cursor.semantic_parent.get_usr(), []).append(where)
        elif kind == Kind.CALL_EXPR:
            self.add_call(cursor, parent, owner)
        for child in cursor.get_children():
            self.visit(child, cursor if kind not in (None, Kind.UNEXPOSED_EXPR) else parent, owner)

    def add_class(self, cursor: Any, entry: Entry) -> None:
        usr, children = cursor.get_usr(), list(cursor.get_children())
        self.classes[usr] = entry
        bases = [each.referenced for each in children if each.kind == Kind.CXX_BASE_SPECIFIER]
        self.bases[usr] = [each.get_usr() for each in bases if each is not None]
        self.members[usr] = {
            (each.spelling, each.type.get_canonical().spelling): each.get_usr()
            for each in children
            if each.kind == Kind.CXX_METHOD and each.is_virtual_method()
        }

    def add_call(self, call: Any, parent: Any, owner: Entry) -> None:
        callee, name = call.referenced, plain_name(call.spelling)
        entry = {"from": owner, "to": "unjudged", "name": name, "line": call.location.line, "span": lines(call)}
        self.calls.append(entry)
        if callee is None or callee.kind not in FUNCTIONS:
            return
        entry["usr"] = pattern_of(callee).get_usr()
        if not self.place(callee) and not callee.is_virtual_method():
            entry["to"] = "outside"
        if callee.kind != Kind.CONSTRUCTOR:
            entry["isImplicit"] = re.match(r"operator\b", name) is not None
        else:
            is_spelled = any(each.kind in (Kind.TYPE_REF, Kind.TEMPLATE_REF) for each in call.get_children())
            is_copy = callee.is_copy_constructor() or callee.is_move_constructor()
            # A member or a base that a constructor does not list has no source of its own.
            entry["isImplicit"] = not is_spelled and (is_copy or parent.kind not in CONSTRUCTING)

    def ancestors(self, usr: str) -> set[str]:
        return {each for base in self.bases.get(usr, []) if base != usr for each in (base, *self.ancestors(base))}

    def whole(self) -> Entry:
        for call in self.calls:
            call["to"] = self.bodies.get(call.pop("usr", ""), call["to"])
        overrides = [
            {"method": self.bodies[above], "by": self.bodies[below]}
            for usr, members in self.members.items()
            for ancestor in self.ancestors(usr)
            for signature, below in members.items()
            if (above := self.members.get(ancestor, {}).get(signature, "")) in self.bodies and below in self.bodies
        ]
        classes = [{**each, "constructors": self.constructors.get(usr, [])} for usr, each in self.classes.items()]
        listed = {"functions": self.functions, "classes": classes, "calls": self.calls, "overrides": overrides}
        return {"files": sorted(self.files), **listed}


def spoils(problem: Any, root: Path) -> bool:
    """Clang rejects some of the C compiler's own headers, which does the project's code no harm."""
    is_own = problem.location.file is not None and Path(problem.location.file.name).is_relative_to(root)
    return bool(problem.severity >= (cindex.Diagnostic.Error if is_own else cindex.Diagnostic.Fatal))


def main(root: Path, files: list[str]) -> None:
    # The Python package has no builtin headers, such as stddef.h.
    builtin = subprocess.check_output(["cc", "-print-file-name=include"], text=True).strip()
    folders = [root, *sorted(root.rglob("include")), *sorted({(root / file).parent for file in files})]
    options = ["-w", "-ferror-limit=0", "-std=c++17", "-isystem", builtin, *(f"-I{each}" for each in folders)]
    report = Report(root)
    for file in files:
        unit = cindex.Index.create().parse(str(root / file), [*options, *shlex.split(os.environ.get("CXXFLAGS", ""))])
        if errors := [each for each in unit.diagnostics if spoils(each, root)]:
            print(f"Left out {file}: {errors[0].spelling}", file=sys.stderr)
        else:
            report.read(unit)
    json.dump(report.whole(), sys.stdout)


if __name__ == "__main__":
    sys.setrecursionlimit(10_000)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).read_text().splitlines())
