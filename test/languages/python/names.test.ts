import { expectCalls } from "../../support/expect-calls";

describe("Python calls through names and imports", () => {
  it("follows lexical scope and shadowing", () =>
    expectCalls({
      "a.py": `
        def f(): pass
        def g(): pass
        def outer():
            def f(): pass
            f()  # -> outer.f
            return lambda: g()  # -> g
        def shadowed(f):
            f()  # -> unresolved
        class A:
            def f(self):
                f()  # -> f
        [f for f in (g,)]
        f()  # -> f
      `,
    }));

  it("sees only the assignments that reach a use", () =>
    expectCalls({
      "a.py": `
        def f(): pass
        def g(): pass
        def main(flag):
            h = f
            h()  # -> f
            h = g
            h()  # -> g
            if flag:
                h = f
            h()  # -> ?f, ?g
      `,
    }));

  it("follows global, nonlocal, the walrus and unpacking", () =>
    expectCalls({
      "a.py": `
        def f(): pass
        def g(): pass
        hook = None
        def install():
            global hook
            hook = f
        def main():
            hook()  # -> f
            later = None
            def choose():
                nonlocal later
                later = g
            later()  # -> g
            if (found := f):
                found()  # -> f
            a, (b, *rest) = f, (g, f)
            b()  # -> g
      `,
    }));

  it("follows aliases, re-exports and relative imports", () =>
    expectCalls({
      "p/__init__.py": `
        from .impl import run as start
        from . import impl
      `,
      "p/impl.py": `
        def run(): pass
      `,
      "p/q/user.py": `
        from .. import start as go, impl
        from ..impl import run
        go()  # -> p/impl.py::run
        impl.run()  # -> p/impl.py::run
        run()  # -> p/impl.py::run
      `,
    }));

  it("reaches submodules through import a.b, in a src layout and a namespace package", () =>
    expectCalls({
      "src/a/__init__.py": "",
      "src/a/b.py": `
        def f(): pass
      `,
      "plugins/ns/extra/__init__.py": `
        def g(): pass
      `,
      "tests/test_a.py": `
        import a.b
        import a.b as short
        import ns.extra
        import importlib
        a.b.f()  # -> src/a/b.py::f
        short.f()  # -> src/a/b.py::f
        ns.extra.g()  # -> plugins/ns/extra/__init__.py::g
        module = importlib.import_module("a.b")
        module.f()  # -> src/a/b.py::f
      `,
    }));

  it("limits a star import to __all__ or to public names", () =>
    expectCalls({
      "b.py": `
        __all__ = ["f"]
        def f(): pass
        def g(): pass
      `,
      "c.py": `
        def h(): pass
        def _i(): pass
      `,
      "a.py": `
        from b import *
        from c import *
        f()  # -> b.py::f
        g()  # -> unresolved
        h()  # -> c.py::h
        _i()  # -> unresolved
      `,
    }));

  it("keeps both of conditional definitions and imports", () =>
    expectCalls({
      "b.py": `
        def load(): pass
      `,
      "a.py": `
        import sys
        try:
            from b import load
        except ImportError:
            def load(): pass
        if sys.platform == "win32":
            def f(): pass
        else:
            def f(): pass
        load()  # -> ?b.py::load, ?load
        f()  # -> ?f, ?f#2
      `,
    }));

  it("never takes a built-in or third-party call for the project's", () =>
    expectCalls({
      "a.py": `
        import requests
        class Bag:
            def append(self, item): pass
            def get(self): pass
        def main(text: str):
            items = []
            items.append(1)  # -> external
            requests.get("x")  # -> external
            {}.get(1)  # -> external
            text.strip()  # -> external
            ValueError()  # -> external
      `,
    }));

  it("does not mistake a field's method for a self-call", () =>
    expectCalls({
      "a.py": `
        class Mailer:
            def send(self): pass
        class Notifier:
            def __init__(self, other):
                self.mailer = Mailer()
                self.other = other
            def send(self):
                self.mailer.send()  # -> Mailer.send
                self.other.send()  # -> unresolved
      `,
    }));
});
