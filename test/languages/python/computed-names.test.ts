import { expectCalls } from "../../support/expect-calls";

describe("Python's methods that a computed name finds", () => {
  it("are those that nothing calls by name, in the receiver's own line of classes", () =>
    expectCalls({
      "a.py": `
        class Renderer:
            def find(self, name): return getattr(self, name)
            def _hidden(self, token): pass
        class Html(Renderer):
        ${[..."abcde"].map((name) => `    def ${name}(self, token): pass`).join("\n        ")}
            def named(self, token): pass
            def close(self): pass
            def render(self, token):
                self.named(token)
                method = self.find(token.kind)
                method(token)  # -> ?Html.a, ?Html.b, ?Html.c, ?Html.d, ?Html.e, ?Html.render
        class Text(Renderer):
            def plain(self, token): pass
      `,
    }));

  it("are guesses where they are few, and are not handed to outside code", () =>
    expectCalls({
      "a.py": `
        import log
        class Row:
            def save(self): pass
            def _done(self): pass
            def _show(self, name):
                getattr(self, name)()  # -> ~Row.save
                log.write(getattr(self, name), self._done)  # -> callback:Row._done
      `,
    }));

  it("are those of what callers pass, by the start of the name", () =>
    expectCalls({
      "a.py": `
        class Printer:
            def on_text(self): pass
            def close(self): pass
        def fire(listener, kind):
            getattr(listener, "on_" + kind)()  # -> ?Printer.on_text
        fire(Printer(), "text")
      `,
    }));

  it("get the class that a visitor's method is named for", () =>
    expectCalls({
      "a.py": `
        import ast
        class Name:
            def show(self): pass
        class Printer:
            def visit_Name(self, node):
                node.show()  # -> ?Name.show
        class Finder(ast.NodeVisitor):
            def visit_Name(self, node):
                node.show()  # -> ~Name.show
      `,
    }));
});
