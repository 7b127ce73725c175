"""One process's part in a run of unittest."""

from __future__ import annotations

import platform
from collections.abc import Iterator
from contextlib import contextmanager

from callweave_tracer.tracer import start

from .cases import Cases
from .loading import Loading
from .naming import Naming


class Session:
    def __init__(self) -> None:
        self.tracer = start()
        self.tracer.lead()
        naming = Naming(self.tracer.recorder.files)
        self.cases = Cases(self.tracer, naming)
        self.loading = Loading(self.tracer, naming)

    def wrap_unittest(self) -> None:
        self.cases.wrap()
        self.loading.wrap()


#: A forked worker inherits it, along with all that it has wrapped.
current: Session | None = None


@contextmanager
def start_session(runner_version: str) -> Iterator[Session]:
    global current
    session = current = Session()
    tracer = session.tracer
    tracer.stream.add("session", platform.python_version(), runner_version, None)
    tracer.stream.write()
    try:
        yield session
    finally:
        tracer.note_installed_copies()
        tracer.stop()
