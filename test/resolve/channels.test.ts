import assert from "node:assert/strict";
import { expectCalls } from "../support/expect-calls";
import { dedent, resolveFiles } from "../support/resolve-files";

async function edgesOf(files: Record<string, string>, kind: string): Promise<string[]> {
  const texts = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, dedent(text)]));
  const name = (id: string) => id.split("::")[1] ?? "(module)";
  const edges = [...(await resolveFiles(texts)).values()].flatMap(({ edges }) => edges);
  const shown = edges
    .filter((edge) => edge.kind === kind || edge.channel === kind)
    .map((edge) => `${name(edge.from)} ${edge.kind} ${name(edge.to)}`);
  return [...new Set(shown)].sort();
}

describe("channels", () => {
  it("reaches what Python hands to outside code", () =>
    expectCalls({
      "a.py": `
        import sys
        from lib import route, connect, app
        def view(): pass
        def other(): pass
        def own(f): pass
        def mine(f): return lambda: f()
        class Job:
            def run(self): pass
            def __call__(self): pass
        def wire(unknown):
            route("/", view)  # -> callback:view
            route(table={"a": [other]})  # -> callback:other
            unknown.add(view)  # -> callback:view
            job = Job()
            connect(job.run)  # -> callback:Job.run
            connect(job)  # -> callback:Job.__call__
            sys.excepthook = view  # -> callback:view
            own(view); connect(other)  # -> own, callback:other
            sorted([], key=view); connect(other)  # -> ?view, callback:other
            callable(view); connect(other)  # -> callback:other
        @app.get("/")  # -> decorator:page
        @mine
        def page(): pass
      `,
    }));

  it("reaches what TypeScript hands to outside code", () =>
    expectCalls({
      "a.tsx": `
        import { Grid, useMutation, memo } from "lib";
        function save() {}
        const Row = memo(() => null);
        const columns = [{ cell() {} }];
        export function Page(xs: number[]) {
          xs.map(save); // -> callback:save
          useMutation({ options: { mutationFn: save } }); // -> callback:save
          window.onload = save; // -> callback:save
          const a = <button onClick={save} />; // -> callback:save
          const b = <Grid row={Row} />; // -> callback:Row
          return <Grid columns={columns} />; // -> callback:cell
        }
      `,
    }));

  it("reaches method values in Java and Go", () =>
    expectCalls({
      "A.java": `
        import lib.Bus;
        class A {
          void on(Object event) {}
          void wire(Bus bus) {
            bus.listen(this::on); // -> callback:A.on
          }
        }
      `,
      "a.go": `
        package a
        import "net/http"
        type Site struct{}
        func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
        func (s *Site) load() {}
        func home(w http.ResponseWriter, r *http.Request) {}
        func main() {
          site := &Site{}
          site.load()
          http.HandleFunc("/", home) // -> callback:home
          http.Handle("/", site) // -> hook:Site.ServeHTTP
        }
      `,
    }));

  it("reaches nested functions and the methods of literals from the code around them", async () => {
    const files = {
      "a.py": `
        def outer():
            def helper(): pass
            def called(): helper()
            def returned(): pass
            called()
            return returned
      `,
      "a.test.ts": `
        function make() { return { draw() {} }; }
        describe("group", () => { it("works", () => {}); });
      `,
      "A.java": `class A { Runnable task() { return new Runnable() { public void run() {} }; } }`,
    };
    assert.deepEqual(await edgesOf(files, "nested"), [
      "A.task calls A.task.run",
      "make calls make.draw",
      "outer calls outer.returned",
    ]);
    assert.deepEqual(await edgesOf(files, "callback"), []);
  });

  it("takes as hooks the methods that the project does not call, and those that say so", async () => {
    const files = {
      "a.py": `
        from lib import Base, path
        class Mixin:
            def get_context(self): pass
        class Page(Mixin, Base):
            def get(self): self.helper()
            def helper(self): pass
            def save(self): super().save()
            def long_title(self): pass
        class Plain:
            def unused(self): pass
        def urls(): return [path(Page.as_view()), path(Plain())]
        def use(page: Page, row): page.save(); row.long_title()
      `,
    };
    assert.deepEqual(await edgesOf(files, "hook"), [
      "Page references Mixin.get_context",
      "Page references Page.get",
      "Page references Page.save",
      "urls calls Mixin.get_context",
      "urls calls Page.get",
      "urls calls Page.save",
    ]);
  });

  it("reaches hooks from where their class is handed over", () =>
    expectCalls({
      "Form.java": `
        import lib.*;
        class Check implements Validator {
          @Override public void validate(Object pet) { trim(); }
          private void unused() {}
          void trim() {}
        }
        class Pet {
          @Override public String toString() { return ""; }
          void unused() {}
        }
        class Form {
          Check check;
          void bind(Binder binder, Pet pet) {
            binder.setValidator(check); // -> hook:Check.validate
            binder.log(pet); // -> hook:Pet.toString
            check.validate(pet); // -> Check.validate
          }
        }
      `,
      "a.tsx": `
        import { Component } from "react";
        class Clock extends Component { render() {} }
        export const page = () => <Clock />; // -> Clock, hook:Clock.render
      `,
      "src/lib.rs": `
        struct Lamp;
        impl Lamp { fn unused(&self) {} }
        impl outside::Service for Lamp { fn call(&self) {} }
        fn start(lamp: Lamp) {
            outside::serve(lamp); // -> hook:Lamp.call
        }
      `,
    }));

  it("gives a called variable its callers", () =>
    expectCalls({
      "session.ts": `
        import { makeSession } from "lib";
        export const { useGuest } = makeSession();
        export class Form { submit = makeSession(); }
      `,
      "lobby.ts": `
        import { Form, useGuest } from "./session";
        useGuest(); // -> variable:session.ts::useGuest
        (form: Form) => form.submit(); // -> variable:session.ts::Form.submit
      `,
    }));

  it("gives the references of a decorator, a default and an alias to the definition", async () => {
    const files = {
      "a.py": `
        from typing import Annotated
        from lib import Depends
        LIMIT = 1
        def user(): pass
        def guard(n): return lambda f: f
        User = Annotated[str, Depends(user)]
        def by_alias(who: User): pass
        def by_default(who=Depends(user)): pass
        @guard(LIMIT)
        def guarded(): pass
      `,
      "b.ts": `
        import { Module } from "lib";
        class Service {}
        @Module({ providers: [Service] })
        class App {}
      `,
    };
    assert.deepEqual(await edgesOf(files, "references"), [
      "(module) references user",
      "App references Service",
      "User references user",
      "by_alias references User",
      "by_default references user",
      "guarded references LIMIT",
      "guarded references guard",
    ]);
    assert.deepEqual(await edgesOf(files, "callback"), ["User calls user", "by_default calls user"]);
  });
});
