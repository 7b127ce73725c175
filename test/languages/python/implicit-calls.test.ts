import { expectCalls } from "../../support/expect-calls";

describe("Python's implicit calls", () => {
  it("enters and leaves context managers", () =>
    expectCalls({
      "a.py": `
        from contextlib import contextmanager
        class Lock:
            def __enter__(self): return self
            def __exit__(self, *error): pass
            async def __aenter__(self): return self
            async def __aexit__(self, *error): pass
            def go(self): pass
        @contextmanager
        def held():
            yield Lock()
        async def main(lock: Lock):
            with lock as a:  # -> Lock.__enter__, Lock.__exit__
                a.go()  # -> Lock.go
            async with lock as b:  # -> Lock.__aenter__, Lock.__aexit__
                b.go()  # -> Lock.go
            with held() as c:  # -> held
                c.go()  # -> Lock.go
      `,
    }));

  it("iterates", () =>
    expectCalls({
      "a.py": `
        class Item:
            def go(self): pass
        class Items:
            def __iter__(self): return self
            def __next__(self): return Item()
        def generate():
            yield Item()
        async def stream():
            yield Item()
        async def main(items: Items):
            for a in items:  # -> Items.__iter__, Items.__next__
                a.go()  # -> Item.go
            for b in generate():
                b.go()  # -> Item.go
            async for c in stream():
                c.go()  # -> Item.go
      `,
    }));

  it("runs indexing, operators, tests and __call__", () =>
    expectCalls({
      "a.py": `
        class V:
            def __getitem__(self, key): return V()
            def __setitem__(self, key, value): pass
            def __delitem__(self, key): pass
            def __add__(self, other): return V()
            def __rmul__(self, other): pass
            def __neg__(self): pass
            def __eq__(self, other): pass
            def __contains__(self, other): pass
            def __len__(self): pass
            def __repr__(self): pass
            def __call__(self): pass
        def main(v: V):
            v[0]  # -> V.__getitem__
            v[0] = 1  # -> V.__setitem__
            del v[0]  # -> V.__delitem__
            total = v + v  # -> V.__add__
            total()  # -> V.__call__
            2 * v  # -> V.__rmul__
            -v  # -> V.__neg__
            1 not in v  # -> V.__contains__
            len(v)  # -> V.__len__
            f"{v!r}"  # -> V.__repr__
            v != 1  # -> V.__eq__
            if v: pass  # -> V.__len__
            v += v  # -> V.__add__
      `,
    }));

  it("constructs a class that is raised bare, and types what is caught", () =>
    expectCalls({
      "a.py": `
        class Failure(Exception):
            def __init__(self): pass
            def show(self): pass
        try:
            raise Failure  # -> Failure.__init__
        except Failure as error:
            error.show()  # -> Failure.show
      `,
    }));

  it("runs metaclasses and __init_subclass__", () =>
    expectCalls({
      "a.py": `
        class Meta(type):
            def __new__(mcs, *parts): return super().__new__(mcs, *parts)
        class Base:
            def __init_subclass__(cls): pass
        class A(metaclass=Meta): pass  # -> Meta.__new__
        class B(Base): pass  # -> Base.__init_subclass__
      `,
    }));
});
