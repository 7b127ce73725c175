import { expectCalls } from "../../support/expect-calls";

describe("what the order of JavaScript shows", () => {
  it("follows reassignment, a store just before a call, and slices", () =>
    expectCalls({
      "a.js": `
        function f() {}
        function g() {}
        function h() {}
        let run = f;
        run = g;
        run(); // -> g
        const later = () => run(); // -> ?f, ?g
        const hooks = { done: f };
        hooks.done = g;
        hooks.done(); // -> g
        const rest = [f, g, h].slice(1);
        rest[0](); // -> g
        class Text {
          slice() { return h; }
        }
        const cut = new Text().slice(1, 2);
        cut(); // -> h`,
    }));

  it("runs a project's iterator for a loop, and lets a mixin hide what is inherited", () =>
    expectCalls({
      "a.js": `
        class Pages {
          [Symbol.iterator]() { return this; }
          next() {}
          async *[Symbol.asyncIterator]() {}
          show() {}
        }
        async function read(pages = new Pages()) {
          for (const page of pages); // -> ?Pages.[Symbol.iterator], ?Pages.next
        }
        async function stream() {
          const pages = new Pages();
          for await (const page of pages); // -> Pages.[Symbol.asyncIterator]
        }
        const Quiet = { show() {} };
        class Book extends Pages {}
        Object.assign(Book.prototype, Quiet);
        const book = new Book();
        book.show(); // -> Quiet.show`,
    }));
});
