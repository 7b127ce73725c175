import { expectCalls } from "../../support/expect-calls";

describe("Python's receivers of no known class", () => {
  it("are told by a private name or one of several words, unless outside code may have it too", () =>
    expectCalls({
      "a.py": `
        import forms, registry
        class Cart:
            def add_line(self): pass
            def _check(self): pass
            def total(self): pass
        class Form(forms.Form):
            def is_valid(self): pass
        def use(a, b, c, d):
            a.add_line()  # -> ?Cart.add_line
            b._check()  # -> ?Cart._check
            c.total()  # -> ~Cart.total
            d.is_valid()  # -> ~Form.is_valid
            registry.find().add_line()  # -> ~Cart.add_line
      `,
    }));

  it("are guessed to be of more than a few classes, where those have one ancestor", () =>
    expectCalls({
      "a.py": `
        class Field:
            label = ""
        ${[..."ABCDE"].map((name) => `class ${name}(Field):\n            def show(self): pass`).join("\n        ")}
        ${[..."VWXYZ"].map((name) => `class ${name}:\n            title = ""\n            def draw(self): pass`).join("\n        ")}
        def render(field, other):
            print(field.label, other.title)
            field.show()  # -> ~A.show, ~B.show, ~C.show, ~D.show, ~E.show
            other.draw()
      `,
    }));

  it("run the operators and getters of the one class that has their shape", () =>
    expectCalls({
      "a.py": `
        class Tokens:
            def __getitem__(self, at): pass
            def skip(self): pass
            @property
            def first(self): pass
        def group(tokens, other):
            tokens.skip()  # -> ?Tokens.skip
            tokens.first  # -> ?Tokens.first
            tokens[0]  # -> ?Tokens.__getitem__
            other[0]
      `,
    }));
});

describe("Python's hooks on members", () => {
  it("run for what a caller passes, and for each assignment", () =>
    expectCalls({
      "a.py": `
        class Request:
            def __getattr__(self, name): pass
            def __setattr__(self, name, value): pass
        def check(request):
            request.scope  # -> ?Request.__getattr__
            request.user = 1  # -> ?Request.__setattr__
        check(Request())  # -> check, Request
      `,
    }));

  it("lead through a proxy to what it wraps, even one that may wrap itself", () =>
    expectCalls({
      "a.py": `
        class Disk:
            def read(self): pass
        class Tape:
            def read(self): pass
        class Logged:
            def wrap(self):
                self.inner = Disk()  # -> Disk
                self.inner = self
            def __getattr__(self, name):
                return getattr(self.inner, name)
        def load(storage: Logged):
            storage.read()  # -> ?Disk.read, ?Logged.__getattr__
      `,
    }));

  it("run a getter whose result is called", () =>
    expectCalls({
      "a.py": `
        def send(): pass
        class Mail:
            @property
            def sender(self): return send
        def post(mail: Mail):
            mail.sender()  # -> Mail.sender, send
      `,
    }));
});

describe("Python's other unwritten calls", () => {
  it("turn values into text in format and map", () =>
    expectCalls({
      "a.py": `
        class Money:
            def __str__(self): pass
            def __repr__(self): pass
        def show(price: Money, prices: list[Money]):
            "{} due".format(price)  # -> Money.__str__
            "{p!r}".format(p=price)  # -> Money.__repr__
            "{0.cents}".format(price)
            map(str, prices)  # -> Money.__str__
      `,
    }));

  it("leave a class's own methods alone when the class itself is the operand", () =>
    expectCalls({
      "a.py": `
        class Table:
            def __getitem__(self, key): pass
            def __repr__(self): pass
        def show(table: Table):
            repr(table)  # -> Table.__repr__
            repr(type(table))  # -> external
            return Table[int]  # -> no target
      `,
    }));

  it("reach only the methods that both start and end as a computed name does", () =>
    expectCalls({
      "a.py": `
        class Form:
            def on_name_changed(self): pass
            def on_name_cleared(self): pass
            def tell(self, field, rest):
                getattr(self, f"on_{field}_changed")()  # -> ?Form.on_name_changed
                getattr(self, "on_" + field + "_changed")()  # -> ?Form.on_name_changed
                getattr(self, "on_%s_cleared" % field)()  # -> ?Form.on_name_cleared
                name = "on_{}_cleared".format(field)
                getattr(self, name)()  # -> ?Form.on_name_cleared
                getattr(self, "on_%s" % field)()  # -> ?Form.on_name_changed, ?Form.on_name_cleared
                getattr(self, f"on_{field}_c" + rest)()  # -> ?Form.on_name_changed, ?Form.on_name_cleared
      `,
    }));

  it("go from a decorator's wrapper to what lies below it, and never above", () =>
    expectCalls({
      "a.py": `
        def outer(f):
            def first(): return f()  # -> ?inner.second
            return first
        def inner(f):
            def second(): return f()  # -> ?view
            return second
        @outer  # -> outer
        @inner  # -> inner
        def view(): pass
      `,
    }));
});
