import assert from "node:assert/strict";
import fc from "fast-check";
import { extractFacts } from "../../../src/languages/extract-facts";
import { typescript } from "../../../src/languages/typescript";
import type { FileFacts } from "../../../src/model/facts";

async function symbolsOf(source: string, path = "a.ts") {
  const { declarations } = await extractFacts(path, source);
  return declarations.slice(1).flatMap(({ symbol }) => symbol ?? []);
}

async function outline(source: string, path?: string) {
  return (await symbolsOf(source, path)).map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`);
}

describe("TypeScript symbols", () => {
  it("names classes and their members", async () => {
    const source = `abstract class C {
      size = 1; onClick = () => {}; #secret() {}
      constructor(private x: number) {}
      get v() { return 1 } set v(x) {}
      static run() {} run() {}
      abstract later(): void;
      [Symbol.iterator]() {}
    }`;
    assert.deepEqual(await outline(source), [
      "class C",
      "variable C.size",
      "method C.onClick",
      "method C.#secret",
      "method C.constructor",
      "method C.v",
      "method C.v#setter",
      "method C.run#static",
      "method C.run",
      "method C.later",
      "method C.[Symbol.iterator]",
    ]);
  });

  it("names types and namespaces", async () => {
    const source =
      "interface I { m(): void; p: number } type T = { m(): void }; enum E { A } namespace a.b { export function f() {} }";
    assert.deepEqual(await outline(source), [
      "class I",
      "method I.m",
      "class T",
      "class E",
      "module a",
      "module a.b",
      "function a.b.f",
    ]);
  });

  it("names a function by what it initialises, but not in an argument", async () => {
    const source = `
      const f = () => { const inner = function () {}; let data = 1; };
      const o = { p: () => {}, m() {} };
      const Wrapped = memo(() => {}), doubled = xs.map(() => 2);
      run({ hidden: () => {} }, () => {});
      export default () => {};`;
    assert.deepEqual(await outline(source), [
      "function f",
      "function f.inner",
      "variable o",
      "method o.p",
      "method o.m",
      "function Wrapped",
      "variable doubled",
      "function default",
    ]);
  });

  it("names CommonJS exports and prototypes", async () => {
    const source = `
      function A() {} A.prototype.m = function () {}; A.make = function () {};
      exports.f = function () {};
      var app = {}; app.use = function use() {};`;
    assert.deepEqual(await outline(source, "a.js"), [
      "class A",
      "method A.constructor",
      "method A.m",
      "method A.make",
      "function f",
      "variable app",
      "method app.use",
    ]);
  });

  it("names tests by their titles", async () => {
    const symbols = await symbolsOf(
      `describe("sum", () => { it.each([1])("adds %d", () => {}); re.test("x", () => {}); });`,
    );
    assert.deepEqual(
      symbols.map(({ qualifiedName, isTest }) => [qualifiedName, isTest]),
      [
        ["sum", undefined],
        ["sum.adds %d", true],
      ],
    );
  });

  it("joins overloads and decorators to their function", async () => {
    const source = [
      "/** Doc. */",
      "export function f(a: string): void;",
      "export function f(a: number): void;",
      "export function f(a: any) {}",
      "class C {",
      "  @log",
      "  m() {}",
      "}",
    ];
    const [f, , m] = await symbolsOf(source.join("\n"));
    assert.deepEqual([f!.startLine, f!.line, f!.endLine, f!.doc], [2, 4, 4, "Doc."]);
    assert.deepEqual([m!.startLine, m!.line], [6, 7]);
  });

  it("gives signatures", async () => {
    const source = `export async function f<T>(a: T,\n b = 1): Promise<T> { return a }
      const g = async x => x;
      export const n: number = 1;
      class C<T> extends B { private static m(a?: string): void {} }`;
    assert.deepEqual(
      (await symbolsOf(source)).map(({ signature }) => signature),
      [
        "async function f<T>(a: T, b = 1): Promise<T>",
        "async g(x)",
        "const n: number",
        "class C<T> extends B",
        "private static m(a?: string): void",
      ],
    );
  });

  it("cleans doc comments, and gives a detached one to the file", async () => {
    const source =
      "/** The file. */\n\nfunction a() {}\n/**\n * One.\n *\n * Two.\n */\n// eslint-disable-next-line\nconst b = () => {};";
    const { declarations } = await extractFacts("a.ts", source);
    assert.deepEqual(
      declarations.map(({ symbol }) => symbol?.doc),
      ["The file.", undefined, "One.\n\nTwo."],
    );
  });

  it("counts decisions, those of callbacks included", async () => {
    const source = `function f(a) {
      if (a && a.b) {} else if (a ?? 1) {} else {}
      for (;;) {} for (const x of a) {} while (a) {} do {} while (a);
      switch (a) { case 1: case 2: default: }
      try {} catch {}
      a.map((x) => (x ? 1 : 2)); a ||= 1;
      function g() { if (a) {} }
    }`;
    assert.deepEqual(
      (await symbolsOf(source)).map(({ complexity }) => complexity),
      [14, 2],
    );
  });

  it("records imports of every kind", async () => {
    const source = `import d, { a as b, type T } from "m"; import "side"; export * from "all"; export * as ns from "n";
      function f() { require("late"); d(b); } import("lazy");`;
    const { imports } = await extractFacts("a.ts", source);
    assert.deepEqual(
      imports.map(({ specifier, name, alias, typeOnly, deferred }) =>
        [specifier, name, alias, typeOnly && "type", deferred && "deferred"].filter(Boolean).join(" "),
      ),
      ["m default d", "m a b", "m T type", "side", "all *", "n ns", "late deferred", "lazy deferred"],
    );
  });

  it("tells test files from the rest", () => {
    const paths = ["a.test.ts", "b.spec.jsx", "src/__tests__/a.js", "test/a.js", "latest.ts", "src/contest/a.ts"];
    assert.deepEqual(paths.map(typescript.isTestFile), [true, true, true, true, false, false]);
  });
});

describe("TypeScript that is hard to parse", () => {
  const unknownToTheGrammar = {
    variance: "interface A<in out T, out U = never> {}",
    "export type *": 'export type * from "m";',
    "signatures without semicolons": "const f: {\n  <A>(a: A): A\n  /** Doc. */\n  <A, B>(a: A, b: B): A\n} = g",
    "a member named in": "interface A {\n  name: string\n  in: string\n}",
    "a module's type as a type argument": 'const real = await importOriginal<typeof import("m")>();',
    "type arguments of a tag": "const rows = sql<{ id: Array<number> }>`select`",
  };
  for (const [name, source] of Object.entries(unknownToTheGrammar)) {
    it(`reads ${name}`, async () => {
      assert.equal(typescript.prepareSource!(source).length, source.length);
      assert.equal((await extractFacts("a.ts", source)).errorLine, undefined);
    });
  }

  for (const file of ["a.tsx", "a.jsx"]) {
    it(`reads a bare ampersand in the JSX of ${file}`, async () => {
      const source = 'const a = <a href="?a=1&b=2" title="R & D">Q&A</a>;\nlog(" a=" + (a && b & 1) + "");';
      assert.equal((await extractFacts(file, source)).errorLine, undefined);
    });
  }

  it("leaves alone what only looks like those", () => {
    const source =
      "const f =\n  <A>(a: A) => a;\nfor (const k in o) log(`Array<T>`, '<in T>');\nconst e = (\n  <p>\n  <b>x</b>\n  </p>);";
    assert.equal(typescript.prepareSource!(source), source);
  });

  it("keeps what stands around a syntax error", async () => {
    const source = "function a() {}\nconst x = = 1;\nfunction b() { a(); }";
    const { errorLine, sites } = await extractFacts("a.ts", source);
    assert.equal(errorLine, 2);
    assert.ok(sites.some(({ name, line }) => name === "a" && line === 3));
    assert.ok((await outline(source)).includes("function b"));
  });

  it("gives well-formed facts for any jumble of tokens", async () => {
    const words =
      `a A a.b A.prototype exports module.exports this super require("m") import export default from "m" function
      class extends new const var async * get static interface type namespace enum declare typeof as if else for of return
      try catch => = ( ) { } [ ] < > /> , ; : ? . ... @ && \` Object.assign( it("t", /**@type{A}*/`.split(/\s+/);
    const jumbles = fc.array(fc.constantFrom(...words), { maxLength: 60, size: "max" });
    const property = fc.asyncProperty(jumbles, fc.constantFrom("a.ts", "a.tsx", "a.js"), async (tokens, path) => {
      const facts: FileFacts = JSON.parse(JSON.stringify(await extractFacts(path, tokens.join(" "))));
      assert.ok(facts.declarations.every(({ parent }, index) => parent < index));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  const nestings = {
    arrays: ["[", "]"],
    calls: ["f(", ")"],
    arrows: ["() => ", ""],
    objects: ["({a:", "})"],
    members: ["", ".a()"],
    subscripts: ["", "[k]"],
    sums: ["", "+1"],
    casts: ["", " as T[]"],
  };
  for (const [name, [open, close]] of Object.entries(nestings)) {
    it(`survives 10,000 levels of ${name}`, async () => {
      const source = `x = ${open!.repeat(10_000)}x${close!.repeat(10_000)};\nfunction after() {}`;
      assert.deepEqual(await outline(source), ["function after"]);
    });
  }
});
