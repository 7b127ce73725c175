"""Prints what clang says each call means after preprocessing, as a CompilerReport. A file with errors is left out."""

from __future__ import annotations

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from clang import cindex  # type: ignore[import-not-found]

Entry = dict[str, Any]


def place(cursor: Any, root: Path) -> Entry | None:
    file = cursor.location.file and Path(cursor.location.file.name).resolve()
    if not file or not file.is_relative_to(root):
        return None
    return {"file": file.relative_to(root).as_posix(), "line": cursor.location.line}


def translation_units(root: Path) -> list[Any]:
    # The Python package has no builtin headers, such as stddef.h.
    builtin = subprocess.check_output(["cc", "-print-file-name=include"], text=True).strip()
    folders = sorted({header.parent for header in root.rglob("*.h")})
    options = ["-w", "-Wno-implicit-function-declaration", "-isystem", builtin, *(f"-I{each}" for each in folders)]
    units = [cindex.Index.create().parse(str(path), options) for path in sorted(root.rglob("*.c"))]
    return [unit for unit in units if all(each.severity < cindex.Diagnostic.Error for each in unit.diagnostics)]


def report(root: Path) -> Entry:
    units = translation_units(root)
    included = {Path(each.include.name).resolve() for unit in units for each in unit.get_includes()}
    files = sorted(path for path in included | {Path(unit.spelling) for unit in units} if path.is_relative_to(root))
    definitions = {
        (where["file"], where["line"]): (cursor, where)
        for unit in units
        for cursor in unit.cursor.get_children()
        if cursor.kind == cindex.CursorKind.FUNCTION_DECL and cursor.is_definition() and (where := place(cursor, root))
    }
    linked = {cursor.spelling: where for cursor, where in definitions.values() if cursor.linkage.name == "EXTERNAL"}

    def target(call: Any) -> Entry | str:
        callee = call.referenced
        if callee is None or callee.kind != cindex.CursorKind.FUNCTION_DECL:
            return "unjudged"
        body = callee.get_definition()
        return (place(body, root) if body else linked.get(callee.spelling)) or "outside"

    def lines(cursor: Any) -> list[int]:
        return [cursor.extent.start.line, cursor.extent.end.line]

    functions = [
        {**where, "name": cursor.spelling, "start": lines(cursor)[0], "end": lines(cursor)[1]}
        for cursor, where in definitions.values()
    ]
    calls = [
        {"from": where, "to": target(call), "name": call.spelling, "line": call.location.line, "span": lines(call)}
        for cursor, where in definitions.values()
        for call in cursor.walk_preorder()
        if call.kind == cindex.CursorKind.CALL_EXPR
    ]
    return {"files": [path.relative_to(root).as_posix() for path in files], "functions": functions, "calls": calls}


if __name__ == "__main__":
    json.dump(report(Path(sys.argv[1]).resolve()), sys.stdout)
