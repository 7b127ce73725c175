"""Prints seeded mutations of a project as JSON. Run it in the project's root, with a `Request` on stdin.

Sites are drawn evenly from all that the source has of a kind. Where `ran` is given, those that the suite runs or reads
come first, as no other can break a test. A larger count only adds to the list.
"""

from __future__ import annotations

import ast
import itertools
import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

import application_edits
from code_edits import Edit, fixture_edits, source_edits

#: The order in which kinds take turns, and so their shares.
TURNS = {
    "libraries": "body default body constant body attribute body decorator body default method fixture".split(),
    "applications": (
        "body route setting migration template fixture field body constant "
        "route setting migration template fixture field body method decorator"
    ).split(),
}
TEST_FILE = re.compile(r"(^|/)(tests/|tests\.py$|test_[^/]*$)")


class Request(TypedDict):
    group: str
    places: dict[str, list[str]]
    seed: str
    #: How many of all kinds, and how many changes to a body after them.
    mutants: int
    bodies: int
    #: For each file that the suite ran or read, the lines that ran.
    ran: dict[str, list[int]] | None


def edits_of(request: Request) -> Iterator[tuple[Path, Edit]]:
    places = {kind: {path for glob in globs for path in Path().glob(glob)} for kind, globs in request["places"].items()}
    is_application = request["group"] == "applications"
    for path in sorted({*itertools.chain(*places.values()), *Path("tests").rglob("*.py")}):
        kinds = [kind for kind, paths in places.items() if path in paths]
        if "templates" in kinds:
            yield from ((path, edit) for edit in sorted(set(application_edits.template_edits(path.read_bytes()))))
            continue
        if TEST_FILE.search(path.as_posix()):
            finders = [fixture_edits, *([application_edits.set_up_edits] if is_application else [])]
        elif "migrations" in kinds:
            finders = [application_edits.migration_edits]
        elif "settings" in kinds:
            finders = [application_edits.setting_edits]
        else:
            finders = [source_edits, application_edits.route_edits]
            finders += [application_edits.field_edits] if "models" in kinds else []
        module = ast.parse(path.read_bytes())
        yield from ((path, edit) for edit in sorted({edit for find in finders for edit in find(module)}))


def has_run(path: Path, edit: Edit, ran: dict[str, list[int]]) -> bool:
    lines = ran.get(path.as_posix())
    return lines is not None and (edit.kind in ("template", "setting") or edit.start[0] in lines)


def next_mutant(sites: list[tuple[Path, Edit]]) -> Iterator[dict[str, object]]:
    while sites:
        path, edit = sites.pop()
        source = path.read_bytes()
        starts = [0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]
        start, end = (starts[line - 1] + column for line, column in (edit.start, edit.end))
        try:
            if path.suffix == ".py":
                ast.parse(source[:start] + edit.text.encode() + source[end:])
        except SyntaxError:
            continue
        file, line = path.as_posix(), edit.start[0]
        yield {"kind": edit.kind, "file": file, "line": line, "start": start, "end": end, "text": edit.text}
        return


def mutants(request: Request) -> list[dict[str, object]]:
    turns, ran = TURNS[request["group"]], request["ran"]
    sites: dict[str, list[tuple[Path, Edit]]] = {kind: [] for kind in turns}
    for path, edit in edits_of(request):
        sites.get(edit.kind, []).append((path, edit))
    for kind, found in sites.items():
        random.Random(f"{request['seed']} {kind}").shuffle(found)
        found.sort(key=lambda site: ran is not None and has_run(*site, ran))
    chosen: list[dict[str, object]] = []
    for kind in itertools.cycle(turns):
        if len(chosen) == request["mutants"] or not any(sites.values()):
            break
        chosen += next_mutant(sites[kind])
    return chosen + [mutant for _ in range(request["bodies"]) for mutant in next_mutant(sites["body"])]


if __name__ == "__main__":
    json.dump(mutants(json.load(sys.stdin)), sys.stdout)
