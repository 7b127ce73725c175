import { expectCalls } from "../../support/expect-calls";

describe("Python functions as values", () => {
  it("follows functions that are passed, stored and returned", () =>
    expectCalls({
      "a.py": `
        def f(): pass
        def g(): pass
        def choose(): return g
        class Button:
            def __init__(self, action):
                self.action = action
            def click(self):
                self.action()  # -> ?f
        Button(action=f)
        chosen = choose()
        chosen()  # -> g
      `,
    }));

  it("reads dispatch tables and registries", () =>
    expectCalls({
      "a.py": `
        def f(): pass
        def g(): pass
        TABLE = {"f": f, "g": g}
        class Bus:
            def __init__(self):
                self.handlers = {}
            def on(self, name, handler):
                self.handlers.setdefault(name, []).append(handler)
            def emit(self, name):
                for handler in self.handlers[name]:
                    handler()  # -> ?f, ?g
        def main(key, bus: Bus):
            TABLE[key]()  # -> ?f, ?g
            TABLE["f"]()  # -> f
            bus.on("a", f)
            bus.on("b", g)
      `,
    }));

  it("follows partial, threads, executors and sort keys", () =>
    expectCalls({
      "a.py": `
        import threading
        from concurrent.futures import ThreadPoolExecutor
        from functools import partial
        def f(x): pass
        bound = partial(f, 1)
        bound()  # -> f
        threading.Thread(target=f)  # -> ?f
        with ThreadPoolExecutor() as pool:
            pool.submit(f, 1)  # -> ?f
        sorted([], key=f)  # -> ?f
      `,
    }));

  it("dispatches by type with singledispatch", () =>
    expectCalls({
      "a.py": `
        from functools import singledispatch
        @singledispatch
        def show(value): pass
        @show.register(int)
        def show_number(value): pass
        show(1)  # -> ?show, ?show_number
      `,
    }));

  it("calls pytest fixtures and takes their values", () =>
    expectCalls({
      "conftest.py": `
        import pytest
        class Db:
            def query(self): pass
        @pytest.fixture
        def db():
            yield Db()
        @pytest.fixture(name="user")
        def make_user(): pass
      `,
      "tests/test_a.py": `
        import pytest
        def test_a(db):  # -> conftest.py::db
            db.query()  # -> ?conftest.py::Db.query
        @pytest.mark.usefixtures("user")
        def test_b(): pass  # -> conftest.py::make_user
        def f(): pass
        @pytest.mark.parametrize("db, number", [(f, 1)])
        def test_c(db, number):  # -> no site
            db()  # -> ?f
        class TestD:
            def test_d(self, db):  # -> TestD.db
                db.query()  # -> ?conftest.py::Db.query
            @pytest.fixture
            def db(self, db):  # -> conftest.py::db
                return db
      `,
    }));

  it("looks past a protocol that only asks to be called, and past the tidying of a computed name", () =>
    expectCalls({
      "a.py": `
        from typing import Protocol
        class Handler(Protocol):
            def __call__(self): ...
        class Visitor:
            def find(self, kind) -> Handler:
                name = f"on_{kind}"
                return getattr(self, name.lower())
            def on_text(self): pass
            def visit(self, kind):
                handler = self.find(kind)
                handler()  # -> ?Handler.__call__, ?Visitor.on_text
      `,
    }));
});
