import { expectCalls } from "../../support/expect-calls";

describe("Of several targets of a Python call, only a guess is", () => {
  it("a function that cannot take the arguments, unless it has some already or none can", () =>
    expectCalls({
      "a.py": `
        from functools import partial
        def one(a): pass
        def two(a, b): pass
        def bound(a, b): pass
        TABLE = [one, two, partial(bound, 1)]
        def run(rest):
            for f in TABLE:
                f(1)  # -> ?one, ~two, ?bound
                f(*rest)  # -> ?one, ?two, ?bound
                f(1, 2, 3)  # -> ?one, ?two, ?bound
        class Holder:
            hook = two if run else one
            def go(self):
                self.hook(1)  # -> ?one, ?two
      `,
    }));

  it("no method that the call names, whatever it takes", () =>
    expectCalls({
      "a.py": `
        class A:
            def go(self): pass
        class B:
            def go(self, far): pass
        for each in [A(), B()]:
            each.go()  # -> ?A.go, ?B.go
      `,
    }));

  it("the coroutine that nothing awaits, and the plain method that is awaited", () =>
    expectCalls({
      "a.py": `
        import asyncio
        class Client:
            def send(self): pass
            def flush(self):
                self.send()  # -> ?Client.send, ~AsyncClient.send
            def relay(self):
                return self.send()  # -> ?Client.send, ?AsyncClient.send
            def start(self):
                asyncio.run(self.send())  # -> ?Client.send, ?AsyncClient.send
        class AsyncClient(Client):
            async def send(self): pass
        async def use(client: Client):
            await client.send()  # -> ~Client.send, ?AsyncClient.send
      `,
    }));

  it("an override that only raises an error", () =>
    expectCalls({
      "a.py": `
        from typing import NoReturn
        class Bag:
            def add(self): pass
        class Frozen(Bag):
            def add(self): raise TypeError
        class Sealed(Bag):
            def add(self) -> NoReturn: refuse(self)
        class Counted(Bag):
            def add(self): pass
        def fill(bag: Bag, frozen: Frozen):
            bag.add()  # -> ?Bag.add, ?Counted.add, ~Frozen.add, ~Sealed.add
            frozen.add()  # -> Frozen.add
      `,
    }));

  it("an override of a declared type's operator or constructor", () =>
    expectCalls({
      "a.py": `
        class Bag:
            def __init__(self): pass
            def __getitem__(self, at): pass
            def first(self):
                self[0]  # -> ?Bag.__getitem__, ?Box.__getitem__
        class Box(Bag):
            def __init__(self): pass
            def __getitem__(self, at): pass
        def use(bag: Bag, kind: type[Bag]):
            bag[0]  # -> ?Bag.__getitem__, ~Box.__getitem__
            kind()  # -> ?Bag.__init__, ~Box.__init__
      `,
    }));
});
