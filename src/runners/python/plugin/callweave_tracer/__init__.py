"""Records what a run of tests calls. The launcher copies this package into each run's folder."""

from __future__ import annotations

import sys
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType


def _renamed(code: CodeType, filename: str) -> CodeType:
    constants = tuple(_renamed(item, filename) if isinstance(item, CodeType) else item for item in code.co_consts)
    return code.replace(co_filename=filename, co_consts=constants)


class _HiddenLoader(SourceFileLoader):
    """Coverage tools pass over code whose file name is in angle brackets, so the tracer stays out of their totals."""

    def get_code(self, fullname: str) -> CodeType | None:
        code = super().get_code(fullname)
        return code and _renamed(code, f"<{fullname}>")


def hide_from_coverage(folder: str) -> None:
    sys.path_importer_cache[folder] = FileFinder(folder, (_HiddenLoader, [".py"]))


hide_from_coverage(__path__[0])
