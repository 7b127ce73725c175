"""The ways to mutate Python code."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator
from typing import NamedTuple

OPPOSITES: dict[type[ast.AST], type[ast.cmpop]] = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.GtE,
    ast.GtE: ast.Lt,
    ast.Gt: ast.LtE,
    ast.LtE: ast.Gt,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
Function = (ast.FunctionDef, ast.AsyncFunctionDef)


class Edit(NamedTuple):
    kind: str
    #: Lines from 1 and byte columns, as `ast` gives them.
    start: tuple[int, int]
    end: tuple[int, int]
    text: str


def replace(kind: str, node: ast.expr | ast.stmt, text: str) -> Edit:
    return Edit(kind, (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0), text)


def other_value(value: object) -> object:
    if isinstance(value, bool):
        return not value
    if isinstance(value, (int, float)):
        return value + 1
    if isinstance(value, str):
        return f"XX{value}"
    return b"XX" + value if isinstance(value, bytes) else 1


def literal_edits(kind: str, value: ast.expr) -> Iterator[Edit]:
    """Strings that only name a type, and the parts of f-strings, are left alone."""
    if isinstance(value, ast.Constant):
        if value.value is not ...:
            yield replace(kind, value, repr(other_value(value.value)))
    elif not isinstance(value, (ast.JoinedStr, ast.Subscript)) and "TypeVar(" not in ast.unparse(value):
        for child in ast.iter_child_nodes(value):
            inner = child.value if isinstance(child, ast.keyword) else child
            if isinstance(inner, ast.expr):
                yield from literal_edits(kind, inner)


def body_edits(kind: str, function: ast.FunctionDef | ast.AsyncFunctionDef) -> Iterator[Edit]:
    for node in itertools.chain.from_iterable(ast.walk(statement) for statement in function.body):
        if isinstance(node, (ast.If, ast.IfExp)):
            yield replace(kind, node.test, f"not ({ast.unparse(node.test)})")
        elif isinstance(node, ast.Compare) and len(node.ops) == 1:
            opposite = ast.Compare(node.left, [OPPOSITES[type(node.ops[0])]()], node.comparators)
            yield replace(kind, node, ast.unparse(opposite))
        elif isinstance(node, (ast.Return, ast.Yield, ast.Assign)) and node.value:
            if ast.unparse(node.value) != "None":
                yield replace(kind, node.value, "None")
        elif isinstance(node, ast.Raise) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
            yield replace(kind, node, "pass")


def assignment_edits(kind: str, body: list[ast.stmt]) -> Iterator[Edit]:
    for node in body:
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value and not ast.unparse(node).startswith("__all__"):
            # One edit for each assignment, so that a long table does not crowd out the others.
            yield from itertools.islice(literal_edits(kind, node.value), 1)


def is_overload(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> bool:
    return any(ast.unparse(decorator).endswith("overload") for decorator in node.decorator_list)


def source_edits(module: ast.Module) -> Iterator[Edit]:
    yield from assignment_edits("constant", module.body)
    for node in ast.walk(module):
        if not isinstance(node, (*Function, ast.ClassDef)) or is_overload(node):
            continue
        for decorator in node.decorator_list:
            yield Edit("decorator", (decorator.lineno, 0), ((decorator.end_lineno or 0) + 1, 0), "")
        if isinstance(node, ast.ClassDef):
            yield from assignment_edits("attribute", node.body)
            for method in node.body:
                if isinstance(method, Function) and not is_overload(method):
                    first = min(part.lineno for part in [method, *method.decorator_list])
                    yield Edit("method", (first, 0), ((method.end_lineno or 0) + 1, 0), "")
        else:
            yield from body_edits("body", node)
            for default in filter(None, [*node.args.defaults, *node.args.kw_defaults]):
                yield from literal_edits("default", default)


def fixture_edits(module: ast.Module) -> Iterator[Edit]:
    for node in ast.walk(module):
        if isinstance(node, Function) and any("fixture" in ast.unparse(each) for each in node.decorator_list):
            yield from body_edits("fixture", node)
