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
        #: Takes the caches that Python and the runner would write into the project.
        self.cache_folder: str = os.path.join(values["cacheFolder"], "python")
        #: Names what runs outside all tests.
        self.session: str = values["session"]
        #: Ids, files or folders to run. None leaves the choice to the runner's arguments.
        self.tests: list[str] | None = values.get("tests")
        #: Whether those that the runner is told to ignore are left out, as they are when nobody names them.
        self.obeys_ignores: bool = values["obeysIgnores"]
        self.lists_only: bool = values["listsOnly"]
        self.reports_events: bool = values["events"]
