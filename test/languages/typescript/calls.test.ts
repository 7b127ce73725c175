import { expectCalls } from "../../support/expect-calls";

describe("TypeScript calls", () => {
  it("follows scope, hoisting and shadowing", () =>
    expectCalls({
      "a.ts": `
        f(); // -> f
        function f() {}
        function g(f) {
          f(); // -> unresolved
        }
        function h() {
          { const f = () => {};
            f(); // -> h.f
          }
          f(); // -> f
        }`,
    }));

  it("takes a type that is looked up by a type parameter for that of any member", () =>
    expectCalls({
      "a.ts": `
        class Sail { hoist() {} }
        class Oar { pull() {} }
        interface Gear { sail: Sail; oar: Oar }
        interface Oars { [side: string]: Oar }
        declare function gear<K extends keyof Gear>(name: K): Gear[K];
        declare function oar<K extends string>(side: K): Oars[K];
        const [sail, spare, left] = [gear("sail"), gear("oar"), oar("left")];
        sail.hoist(); // -> ?Sail.hoist
        spare.pull(); // -> ?Oar.pull
        left.pull(); // -> ?Oar.pull`,
    }));

  it("keeps the names of types apart from those of locals", () =>
    expectCalls({
      "a.ts": `
        class A { run() {} }
        function T() {}
        function f<T>(A: A, loop: typeof loop) {
          A.run(); // -> A.run
          T(); // -> T
          let own: Array<typeof own>;
          own[0].run(); // -> unresolved
        }`,
    }));

  it("types receivers by constructor, annotation, return value and field", () =>
    expectCalls({
      "a.ts": `
        class A { run() {} }
        class B { run() {} }
        function make(): B { return new B(); }
        class C {
          a = new A();
          constructor(private b: B) {}
          m(x: A) {
            x.run(); // -> A.run
            make().run(); // -> make, B.run
            this.a.run(); // -> A.run
            this.b.run(); // -> B.run
          }
        }`,
    }));

  it("types elements of containers", () =>
    expectCalls({
      "a.ts": `
        class A { run() {} }
        class B { run() {} }
        function f(list: A[], map: Map<string, B>, pair: [A, B], table: Record<string, A>) {
          for (const a of list) a.run(); // -> A.run
          list.filter(Boolean).forEach((a) => a.run()); // -> A.run
          map.get("k")!.run(); // -> B.run
          for (const [, b] of map) b.run(); // -> B.run
          pair[1].run(); // -> B.run
          table.x.run(); // -> A.run
          Object.values(table).map((a) => a.run()); // -> A.run
          const found = [];
          found.push(new B());
          found[0].run(); // -> B.run
        }`,
    }));

  it("follows await and generators", () =>
    expectCalls({
      "a.ts": `
        class A { run() {} }
        class B { run() {} }
        async function load() { return new A(); }
        function* all() { yield new B(); }
        async function f() {
          (await load()).run(); // -> load, A.run
          load().then((a) => a.run()); // -> load, A.run
          for (const b of all()) b.run(); // -> all, B.run
        }`,
    }));

  it("narrows by instanceof and by guards", () =>
    expectCalls({
      "a.ts": `
        class A { run() {} }
        class B { run() {} }
        function isB(x: unknown): x is B { return true; }
        function f(x: A | B, y: unknown) {
          x.run(); // -> ?A.run, ?B.run
          if (isB(y))
            y.run(); // -> ?B.run
          if (!(x instanceof A)) return;
          x.run(); // -> A.run
        }`,
    }));

  it("follows generics and derived types", () =>
    expectCalls({
      "a.ts": `
        class A { run() {} }
        class B { run() {} }
        class Box<T> { constructor(public item: T) {} }
        function same<T>(x: T): T { return x; }
        function make() { return new B(); }
        function f(box: Box<A>, made: ReturnType<typeof make>, part: Partial<{ a: A }>, item: Box<B>["item"]) {
          box.item.run(); // -> A.run
          same(made).run(); // -> same, B.run
          part.a?.run(); // -> A.run
          item.run(); // -> B.run
          (box as unknown as B).run(); // -> B.run
        }`,
    }));

  it("follows inheritance, super, overrides and mixins", () =>
    expectCalls({
      "a.ts": `
        class Base { constructor() {} m() {} own() {} static make() {} }
        class Sub extends Base {
          constructor() {
            super(); // -> Base.constructor
          }
          m() {
            super.m(); // -> Base.m
          }
        }
        function f(base: Base) {
          base.m(); // -> ?Base.m, ?Sub.m
          Sub.make(); // -> Base.make
        }
        function mixin(Parent) { return class extends Parent { extra() {} }; }
        class Mixed extends mixin(Base) {
          go() {
            this.own(); // -> Base.own
            this.extra(); // -> mixin.extra
          }
        }`,
    }));

  it("goes from an interface to its implementations", () =>
    expectCalls({
      "a.ts": `
        interface Store { save(): void }
        class Disk implements Store { save() {} }
        function f(store: Store) {
          store.save(); // -> ?Store.save, ?Disk.save
        }`,
    }));

  it("follows functions that are stored, returned and bound", () =>
    expectCalls({
      "a.ts": `
        function a() {}
        function b() {}
        const table = { a, b };
        function pick() { return a; }
        function f(key: string) {
          table[key](); // -> ?a, ?b
          pick()(); // -> pick, a
          a.call(null); // -> a
          const bound = b.bind(null);
          bound(); // -> b
          [1].map(a); // -> &a
        }`,
    }));

  it("calls arrow functions in constants, fields and literals", () =>
    expectCalls({
      "a.ts": `
        const f = () => {};
        const o = { p: () => {}, m() {
          this.p(); // -> o.p
        } };
        class C { h = () => {
          this.h(); // -> C.h
        } }
        const wrapped = debounce(() => {});
        f(); // -> f
        o.m(); // -> o.m
        wrapped(); // -> wrapped`,
    }));

  it("types parameters by the position of their function", () =>
    expectCalls({
      "a.ts": `
        class A { run() {} }
        class B { run() {} }
        type Handler = (a: A) => void;
        const h: Handler = (a) => a.run(); // -> A.run
        function on(options: { done(b: B): void }) {}
        on({
          done: (b) => b.run(), // -> B.run
        });`,
    }));

  it("picks among overloads", () =>
    expectCalls({
      "a.ts": `
        class A { run() {} }
        class B { run() {} }
        function get(): A;
        function get(key: string): B;
        function get(key?: string): any {}
        get().run(); // -> get, A.run
        get("k").run(); // -> get, B.run`,
    }));

  it("runs accessors", () =>
    expectCalls({
      "a.ts": `
        class C { get v() { return 1; } set v(x) {} }
        function f(c: C) {
          const x = c.v; // -> C.v
          c.v = x; // -> C.v#setter
        }`,
    }));

  it("looks into namespaces", () =>
    expectCalls({
      "a.ts": `
        namespace outer.inner { export function f() {} }
        import alias = outer.inner;
        outer.inner.f(); // -> outer.inner.f
        alias.f(); // -> outer.inner.f`,
    }));

  it("calls decorators and tags", () =>
    expectCalls({
      "a.ts": `
        function log(...args: any[]): any {}
        @log // -> log
        class C {
          @log() // -> log
          m() {}
        }
        log<string>\`x\`; // -> log`,
    }));

  it("calls JSX components", () =>
    expectCalls({
      "a.tsx": `
        class A { run() {} }
        class B { run() {} }
        function Button(props: { onPick: (a: A) => void }) { return null; }
        const ui = { Icon: () => null };
        const page = (
          <div>
            <Button // -> Button
              onPick={(a) => a.run()} // -> A.run
            />
            <ui.Icon // -> ui.Icon
            />
          </div>
        );`,
    }));

  it("never matches a built-in or third-party method by name", () =>
    expectCalls({
      "a.ts": `
        import { Mailer } from "mail";
        class Service {
          constructor(private mailer: Mailer) {}
          get() {}
          send() {
            this.mailer.send(); // -> external
            new Map().get(1); // -> external
            console.log("x".trim()); // -> external
            missing(); // -> unresolved
          }
        }`,
    }));
});
