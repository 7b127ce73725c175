import { expectCalls } from "../support/expect-calls";

const subclasses = (count: number) =>
  Array.from({ length: count }, (_, index) => `class S${index}(Base):\n    def go(self): pass`).join("\n");
const overrides = (count: number, mark: string) =>
  Array.from({ length: count }, (_, index) => `${mark}b.py::S${index}.go`).join(", ");

describe("Dispatch", () => {
  it("refers to an abstract method, and calls its implementations", () =>
    expectCalls({
      "a.py": `
        class Base:
            def go(self):
                raise NotImplementedError
        class One(Base):
            def go(self): pass
        class Two(Base):
            def go(self): pass
        def main(x: Base):
            x.go()  # -> ?One.go, ?Two.go, &Base.go
      `,
    }));

  it("leaves out a method of an abstract class that every subclass overrides", () =>
    expectCalls({
      "a.py": `
        import abc
        class Base(abc.ABC):
            @abc.abstractmethod
            def must(self): pass
            def replaced(self): pass
            def kept(self): pass
        class One(Base):
            def must(self): pass
            def replaced(self): pass
        def main(x: Base):
            x.replaced()  # -> One.replaced
            x.kept()  # -> Base.kept
      `,
    }));

  it("reaches through self only the subclasses that run the calling method", () =>
    expectCalls({
      "a.py": `
        class Base:
            def run(self):
                self.step()  # -> ?Base.step, ?Inherits.step, ?Extends.step
            def step(self): pass
        class Inherits(Base):
            def step(self): pass
        class Extends(Base):
            def run(self): super().run()
            def step(self): pass
        class Replaces(Base):
            def run(self): pass
            def step(self): pass
      `,
    }));

  for (const [count, mark] of [
    [10, "?"],
    [11, "~"],
  ] as const) {
    it(`takes ${count} overrides of a declared type as ${mark === "?" ? "possible" : "guesses"}`, () =>
      expectCalls({
        "b.py": `class Base:\n    def go(self): pass\n    def run(self):\n        self.go()  # -> ?Base.go, ${overrides(count, "?")}\n${subclasses(count)}`,
        "a.py": `from b import Base\ndef main(x: Base):\n    x.go()  # -> ?b.py::Base.go, ${overrides(count, mark)}`,
      }));
  }

  for (const [callers, mark] of [
    [2, "?"],
    [3, "~"],
  ] as const) {
    it(`takes many overrides that only ${callers} functions can run as ${mark === "?" ? "possible" : "guesses"}`, () => {
      const caller = (_: unknown, n: number) =>
        `def run${n}(x: Base):\n    x.go()  # -> ?b.py::Base.go, ${overrides(11, mark)}`;
      return expectCalls({
        "b.py": `class Base:\n    def go(self): pass\n${subclasses(11)}`,
        "a.py": `from b import Base\n${Array.from({ length: callers }, caller).join("\n")}`,
      });
    });
  }

  it("types an unknown receiver by its shape, and otherwise only guesses", () =>
    expectCalls({
      "a.py": `
        class Reader:
            def rewind(self): pass
            def finish(self): pass
        class Writer:
            def finish(self): pass
        def shaped(x):
            x.rewind()  # -> ?Reader.rewind
            x.finish()  # -> ?Reader.finish
        def named(x):
            x.finish()  # -> ~Reader.finish, ~Writer.finish
        def foreign(x):
            x.rewind()  # -> unresolved
            x.tell_position()
      `,
    }));

  it("does not take a wrapper for what it wraps, nor a test double for the real thing", () =>
    expectCalls({
      "a.py": `
        class Outbox:
            def __init__(self, mailer): self.mailer = mailer
            def send(self):
                self.mailer.send()  # -> unresolved
            def quit(self):
                self.mailer.quit()  # -> unresolved
      `,
      "test_a.py": `
        from a import Outbox
        class FakeMailer:
            def send(self): pass
            def quit(self): pass
        def test_send():
            Outbox(FakeMailer()).send()  # -> FakeMailer, a.py::Outbox.__init__, a.py::Outbox.send
      `,
    }));

  it("follows arguments into functions that are called from a table", () =>
    expectCalls({
      "a.py": `
        class Tree:
            def get(self): pass
        def first(tree):
            tree.get()  # -> ?Tree.get
        def main():
            for step in [first]:
                step(Tree())
      `,
    }));

  it("types a callback that is one of two alternatives, through a long chain", () =>
    expectCalls({
      "a.ts": `
        class Cache { find() {} }
        class Client { cache(): Cache { return new Cache(); } }
        function on(callback: (context: { client: Client }) => void) {}
        on(Math.random() ? () => {} : (context) => {
          const cache = context.client.cache();
          cache.find(); // -> Cache.find
        });
      `,
    }));
});
