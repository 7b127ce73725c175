import { expectCalls } from "../../support/expect-calls";

describe("Python receivers known by type", () => {
  it("reads annotations, quoted or behind TYPE_CHECKING", () =>
    expectCalls({
      "b.py": `
        class B:
            def go(self): pass
      `,
      "a.py": `
        import typing as t
        if t.TYPE_CHECKING:
            from b import B
        Maybe = t.Optional["B"]
        type Many = list[B]
        def main(a: "B | None", b: Maybe, c: t.Annotated[B, 1], d: Many, e: type[B], f: t.Callable[[], B], g, *rest: B):
            a.go()  # -> b.py::B.go
            b.go()  # -> b.py::B.go
            c.go()  # -> b.py::B.go
            d[0].go()  # -> b.py::B.go
            e()  # -> b.py::B
            made = f()
            # Known to be too cautious: the return type allows no other target.
            made.go()  # -> ?b.py::B.go
            t.cast("B", g).go()  # -> b.py::B.go
            rest[0].go()  # -> b.py::B.go
      `,
    }));

  it("follows return values, chains and await", () =>
    expectCalls({
      "a.py": `
        from typing import Self
        class A:
            def chain(self) -> Self: return self
            def go(self): pass
        def make(): return A()
        async def fetch(): return A()
        async def typed() -> A: raise NotImplementedError
        async def main():
            make().chain().go()  # -> make, A.chain, A.go
            (await fetch()).go()  # -> fetch, A.go
            (await typed()).go()  # -> typed, A.go
      `,
    }));

  it("takes elements from containers", () =>
    expectCalls({
      "a.py": `
        from collections.abc import Mapping
        class A:
            def go(self): pass
        class B:
            def go(self): pass
        def main(table: Mapping[A, B], pair: tuple[A, B], items: list[A]):
            for key, value in table.items():
                key.go()  # -> A.go
                value.go()  # -> B.go
            table.get(1).go()  # -> B.go
            pair[1].go()  # -> B.go
            for number, item in enumerate(sorted(items)):
                item.go()  # -> A.go
            for a, b in zip(items, [*table.values()]):
                b.go()  # -> B.go
            [each for each in items][0].go()  # -> A.go
      `,
    }));

  it("fills in type variables", () =>
    expectCalls({
      "a.py": `
        from typing import Generic, TypeVar
        T = TypeVar("T")
        class A:
            def go(self): pass
        Bounded = TypeVar("Bounded", bound=A)
        class Box(Generic[T]):
            def get(self) -> T: raise NotImplementedError
        class ABox(Box[A]): pass
        def first[U](items: list[U]) -> U: raise NotImplementedError
        def main(box: Box[A], sub: ABox, bounded: Bounded):
            box.get().go()  # -> ?Box.get, A.go
            sub.get().go()  # -> ?Box.get, A.go
            first([A()]).go()  # -> first, A, A.go
            bounded.go()  # -> A.go
      `,
    }));

  it("narrows by isinstance and match", () =>
    expectCalls({
      "a.py": `
        class A:
            def go(self): pass
        class B:
            def go(self): pass
        class Holder:
            def run(self, x: A | B, y, z):
                x.go()  # -> ?A.go, ?B.go
                if isinstance(x, A):
                    x.go()  # -> A.go
                isinstance(y, B) and y.go()  # -> B.go
                if isinstance(self.field, B):
                    self.field.go()  # -> B.go
                match y:
                    case A():
                        y.go()  # -> A.go
                    case [B() as inner]:
                        inner.go()  # -> B.go
                if not isinstance(y, B):
                    return
                y.go()  # -> B.go
                assert isinstance(z, A)
                z.go()  # -> A.go
      `,
    }));
});
