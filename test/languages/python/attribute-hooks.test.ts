import { expectCalls } from "../../support/expect-calls";

describe("Python's attributes", () => {
  it("run what `property` was given, also by a function that makes properties", () =>
    expectCalls({
      "a.py": `
        def header(key):
            def read(message): return Part()
            def write(message, value): pass
            def drop(message): pass
            return property(read, write, fdel=drop)
        class Part:
            def show(self): pass
        class Message:
            def _size(self): pass
            size = property(_size)
            subject = header("subject")
        def use(message: Message):
            message.size  # -> Message._size
            part = message.subject  # -> header.read
            part.show()  # -> Part.show
            message.subject = 1  # -> header.write
            del message.subject  # -> header.drop
            Message.size  # -> no target
      `,
    }));

  it("run a deleter for `del`, and a setter for `setattr`", () =>
    expectCalls({
      "a.py": `
        class Box:
            @property
            def lid(self): pass
            @lid.setter
            def lid(self, value): pass
            @lid.deleter
            def lid(self): pass
        class Bag:
            def __setattr__(self, name, value): pass
            def __delattr__(self, name): pass
        def use(box: Box, bag: Bag, name):
            del box.lid  # -> Box.lid#deleter
            setattr(box, "lid", 1)  # -> Box.lid#setter
            del bag.anything  # -> ?Bag.__delattr__
            setattr(bag, name, 1)  # -> Bag.__setattr__
      `,
    }));

  it("hold what `object.__setattr__` stores", () =>
    expectCalls({
      "a.py": `
        class Store:
            def get(self): pass
        class Local:
            def __init__(self):
                object.__setattr__(self, "_Local__store", Store())
            def __getattr__(self, name):
                self.__store.get()  # -> Store.get
      `,
    }));

  it("run the descriptor that decorates a getter", () =>
    expectCalls({
      "a.py": `
        class lazy_property:
            def __get__(self, instance, owner): pass
        class Page:
            @lazy_property
            def text(self): pass
        def use(page: Page):
            page.text  # -> ?Page.text, ?lazy_property.__get__
      `,
    }));

  it("do not run one receiver's `__getattr__` where another has the member, but for a proxy's", () =>
    expectCalls({
      "a.py": `
        class Wrapper:
            def __getattr__(self, name): return getattr(self.inner, name)
        class Loose:
            def __getattr__(self, name): pass
        class State:
            @property
            def value(self): pass
        for each in [Loose(), State()]:
            each.value  # -> State.value
            each.other  # -> ?Loose.__getattr__
        for other in [Wrapper(), State()]:
            other.value  # -> ?State.value, ?Wrapper.__getattr__
      `,
    }));

  it("and `with` follow an argument through several calls, and through one that only its name resolves", () =>
    expectCalls({
      "a.py": `
        class Request:
            @property
            def body(self): pass
            def __enter__(self): pass
        class Grant:
            def check_request(self, request): inner(request)
        def inner(request):
            request.body  # -> ?Request.body
            with request: pass  # -> ?Request.__enter__
        def serve(grant):
            grant.check_request(Request())
      `,
    }));
});

describe("Python's interpreter", () => {
  it("falls back on `__repr__` and `__iter__`, and asks a list's source for its length", () =>
    expectCalls({
      "a.py": `
        class Token:
            def __repr__(self): pass
            def __iter__(self): pass
        class Failure(Exception):
            def __repr__(self): pass
        class Sized:
            def __len__(self): pass
        def use(token: Token, failure: Failure, sized: Sized):
            f"{token}"  # -> Token.__repr__
            f"{failure}"  # -> no target
            1 in token  # -> Token.__iter__
            list(sized)  # -> Sized.__len__
      `,
    }));

  it("hashes the keys of a dictionary or set, and not the items of a list", () =>
    expectCalls({
      "a.py": `
        class Key:
            def __hash__(self): pass
        def use(key: Key, table: dict, seen: set, items: list):
            table[key]  # -> ?Key.__hash__
            table.get(key)  # -> ?Key.__hash__
            key in seen  # -> ?Key.__hash__
            key in items  # -> no target
      `,
    }));

  it("runs an inherited metaclass for a subclass, and its `__call__` for an instance", () =>
    expectCalls({
      "a.py": `
        class Meta(type):
            def __init__(cls, *parts): pass
            def __call__(cls): pass
        class Form(metaclass=Meta):
            def __init__(self): pass
      `,
      "b.py": `
        from a import Form
        class Login(Form): pass  # -> a.py::Meta.__init__
        Login()  # -> a.py::Form.__init__, ?a.py::Meta.__call__
      `,
    }));
});
