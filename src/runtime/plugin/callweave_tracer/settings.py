"""What the launcher asks for, from the run's folder."""

from __future__ import annotations

import json
import os

RUN_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


class Settings:
    def __init__(self) -> None:
        with open(os.path.join(RUN_FOLDER, "settings.json"), encoding="utf-8") as file:
            values = json.load(file)
        self.root: str = values["root"]
        #: The project's Python files, relative to the root. All other code counts as a library.
        self.sources: list[str] = values["sources"]
        #: Takes the caches that Python and pytest would write into the project.
        self.cache_folder: str = values["cacheFolder"]
        #: The names under which the project's own packages are imported.
        self.packages: list[str] = values["packages"]
        #: Node ids, files or folders to run. None leaves the choice to pytest's arguments.
        self.tests: list[str] | None = values.get("tests")
        #: Whether those that pytest is told to ignore are left out, as they are when nobody names them.
        self.obeys_ignores: bool = values["obeysIgnores"]
        self.reports_events: bool = values["events"]
