"""The ways to mutate what only an application has: routes, settings, migrations, model fields and templates."""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Iterator

from code_edits import Edit, Function, assignment_edits, body_edits, literal_edits, replace

#: Django's, whose paths have no leading slash and whose routes have names.
URL_PATTERNS = ("path", "re_path")
ROUTE_CALLS = ("route", "get", "post", "put", "patch", "delete", "add_url_rule")
ROUTE_KEYWORDS = ("routes", "prefix", "url_prefix")


def strings_in(node: ast.expr) -> Iterator[ast.Constant]:
    for item in node.elts if isinstance(node, ast.List) else [node]:
        if isinstance(item, ast.Constant) and isinstance(item.value, str):
            yield item


def route_edits(module: ast.Module) -> Iterator[Edit]:
    for call in (node for node in ast.walk(module) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func).rpartition(".")[2]
        values = call.args[:1] if name in URL_PATTERNS + ROUTE_CALLS else []
        keywords = ("name",) if name in URL_PATTERNS else ROUTE_KEYWORDS
        values += [keyword.value for keyword in call.keywords if keyword.arg in keywords]
        for string in itertools.chain.from_iterable(map(strings_in, values)):
            if name in URL_PATTERNS or str(string.value).startswith("/"):
                yield replace("route", string, repr(re.sub(r"^[/^]?", r"\g<0>XX", str(string.value))))


def setting_edits(module: ast.Module) -> Iterator[Edit]:
    for node in [module, *(each for each in module.body if isinstance(each, ast.ClassDef))]:
        yield from assignment_edits("setting", node.body)
        for table in (getattr(statement, "value", None) for statement in node.body):
            if isinstance(table, ast.Dict):
                for value in table.values:
                    yield from itertools.islice(literal_edits("setting", value), 1)


def migration_edits(module: ast.Module) -> Iterator[Edit]:
    """The arguments of what a migration does, and the code of one that moves data."""
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith(("migrations.", "op.", "batch_op.")):
            yield from literal_edits("migration", node)
        elif isinstance(node, Function) and node.name != "downgrade":
            yield from body_edits("migration", node)


def field_edits(module: ast.Module) -> Iterator[Edit]:
    """A field is removed, or gets another option."""
    for model in (node for node in ast.walk(module) if isinstance(node, ast.ClassDef)):
        for field in model.body:
            value = getattr(field, "value", None)
            if isinstance(field, ast.AnnAssign) or (isinstance(field, ast.Assign) and isinstance(value, ast.Call)):
                yield replace("field", field, "pass")
                yield from itertools.islice(literal_edits("field", value) if value else [], 1)


def set_up_edits(module: ast.Module) -> Iterator[Edit]:
    for node in ast.walk(module):
        if isinstance(node, Function) and node.name.startswith("setUp"):
            yield from body_edits("fixture", node)


def template_edits(source: bytes) -> Iterator[Edit]:
    """The template stops compiling, or loses its first and its last value."""
    yield Edit("template", (1, 0), (1, 0), "{% oops %}")
    lines = enumerate(source.splitlines(), 1)
    values = [(line, value.span()) for line, text in lines for value in re.finditer(rb"\{\{.*?\}\}", text)]
    for line, (start, end) in values[:1] + values[-1:]:
        yield Edit("template", (line, start), (line, end), "")
