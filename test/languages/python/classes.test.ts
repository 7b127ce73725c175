import { expectCalls } from "../../support/expect-calls";

describe("Python calls on classes", () => {
  it("follows the method resolution order and super", () =>
    expectCalls({
      "a.py": `
        class A:
            def f(self): pass
        class B(A): pass
        class C(A):
            def f(self):
                super().f()  # -> A.f
        class D(B, C): pass
        d = D()  # -> D
        d.f()  # -> C.f
      `,
    }));

  it("adds the overrides that a receiver may have", () =>
    expectCalls({
      "a.py": `
        class A:
            def run(self):
                self.step()  # -> ?A.step, ?B.step
            def step(self): pass
        class B(A):
            def step(self): pass
      `,
    }));

  it("knows class methods, static methods and cls()", () =>
    expectCalls({
      "a.py": `
        class A:
            def __init__(self): pass
            @classmethod
            def make(cls):
                return cls()  # -> A.__init__
            @staticmethod
            def apply(action):
                action()  # -> ?f
            def clone(self):
                type(self).apply(f)  # -> A.apply
                return self.__class__()  # -> A.__init__
        def f(): pass
        a = A.make()  # -> A.make
        a.clone()  # -> A.clone
      `,
    }));

  it("runs properties", () =>
    expectCalls({
      "a.py": `
        from functools import cached_property
        class Part:
            def go(self): pass
        class A:
            @property
            def x(self): return Part()
            @x.setter
            def x(self, value): pass
            @cached_property
            def y(self): return Part()
        def main(a: A):
            part = a.x  # -> A.x
            part.go()  # -> Part.go
            a.x = 1  # -> A.x#setter
            a.y.go()  # -> ?A.y, Part.go
      `,
    }));

  it("applies decorators", () =>
    expectCalls({
      "a.py": `
        import functools
        def register(function): return function
        def logged(function):
            @functools.wraps(function)
            def wrapper():
                function()  # -> ?g
            return wrapper
        @register  # -> register
        def f(): pass
        @logged  # -> logged
        def g(): pass
        @functools.lru_cache(maxsize=1)
        def h(): pass
        f()  # -> f
        h()  # -> h
      `,
    }));

  it("fills the fields of dataclasses and named tuples", () =>
    expectCalls({
      "a.py": `
        from dataclasses import dataclass
        from typing import Any, Callable, NamedTuple
        class Part:
            def go(self): pass
        def f(): pass
        @dataclass
        class Job:
            part: Part
            action: Callable[[], None]
        class Pair(NamedTuple):
            left: Any
        job = Job(Part(), f)  # -> Job, Part
        job.part.go()  # -> Part.go
        job.action()  # -> ?f
        pair = Pair(left=Part())
        pair.left.go()  # -> ?Part.go
      `,
    }));

  it("makes enum members instances of their class", () =>
    expectCalls({
      "a.py": `
        import enum
        class Colour(enum.Enum):
            RED = 1
            def paint(self): pass
        Colour.RED.paint()  # -> Colour.paint
      `,
    }));

  it("links a protocol to the classes that satisfy it", () =>
    expectCalls({
      "a.py": `
        from typing import Protocol
        class Sink(Protocol):
            def write(self): ...
        class File:
            def write(self): pass
        def main(sink: Sink):
            sink.write()  # -> ?Sink.write, ?File.write
      `,
    }));

  it("dispatches on getattr", () =>
    expectCalls({
      "a.py": `
        class Visitor:
            def visit(self, kind):
                method = getattr(self, f"visit_{kind}")
                method()  # -> ?Visitor.visit_a, ?Visitor.visit_b
                name = "visit_%s" % kind
                method = getattr(self, name)
                method()  # -> ?Visitor.visit_a, ?Visitor.visit_b
                method = getattr(self, "other", None)
                method()  # -> Visitor.other
            def visit_a(self): pass
            def visit_b(self): pass
            def other(self): pass
      `,
    }));
});
