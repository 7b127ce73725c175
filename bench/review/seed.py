"""Prints, as JSON, the edits that may break a Python package. It reads the syntax alone, never Callweave's graph."""

from __future__ import annotations

import ast
import copy
import json
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef


def definitions(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[Definition, str]]:
    for node in body:
        if isinstance(node, Definition):
            yield node, owner
        if isinstance(node, ast.ClassDef):
            yield from definitions(node.body, node.name)


def with_new_parameter(node: Function, receivers: int) -> Function:
    changed = copy.deepcopy(node)
    changed.args.args.insert(receivers, ast.arg("seeded"))
    return changed


def without_last_parameter(node: Function, receivers: int) -> Function | None:
    """The body gets the parameter as a local, so that only callers can break."""
    changed = copy.deepcopy(node)
    args = changed.args
    if args.kwonlyargs:
        name, default = args.kwonlyargs.pop().arg, args.kw_defaults.pop()
    elif len(args.args) > receivers:
        name, default = args.args.pop().arg, args.defaults.pop() if args.defaults else None
    else:
        return None
    changed.body[:0] = ast.parse(f"{name} = {ast.unparse(default) if default else None}").body
    return changed


def mutations(node: Definition, owner: str) -> Iterator[tuple[str, ast.AST]]:
    if not node.name.startswith("__"):
        renamed = copy.copy(node)
        renamed.name += "_renamed"
        yield "rename", renamed
        yield "remove", ast.Pass()
    if isinstance(node, ast.ClassDef) or (node.name.startswith("__") and node.name != "__init__"):
        return
    decorators = " ".join(ast.unparse(each) for each in node.decorator_list)
    if re.search("property|setter|overload", decorators):
        return
    receivers = int(bool(owner) and "staticmethod" not in decorators and not node.args.posonlyargs)
    yield "add parameter", with_new_parameter(node, receivers)
    if shorter := without_last_parameter(node, receivers):
        yield "drop parameter", shorter


def seeds(root: Path, package: Path) -> Iterator[dict[str, object]]:
    words = Counter(word for path in root.rglob("*.py") for word in re.findall(r"\w+", path.read_text("utf8")))
    for path in sorted(package.rglob("*.py")):
        file = path.relative_to(root).as_posix()
        if "tests/" in file:
            continue
        for node, owner in definitions(ast.parse(path.read_text("utf8")).body):
            # What the project never names again can only break code outside it.
            if words[owner if node.name == "__init__" else node.name] < 2:
                continue
            start = min(each.lineno for each in [node, *node.decorator_list])
            for kind, changed in mutations(node, owner):
                text = textwrap.indent(ast.unparse(changed), " " * node.col_offset)
                place = {"file": file, "line": start, "endLine": node.end_lineno}
                yield {"kind": kind, "name": node.name, "text": text, **place}


if __name__ == "__main__":
    json.dump(list(seeds(Path(sys.argv[1]), Path(sys.argv[2]))), sys.stdout)
