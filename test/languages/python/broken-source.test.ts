import assert from "node:assert/strict";
import fc from "fast-check";
import { python } from "../../../src/languages/python";
import { repairSource } from "../../../src/languages/python/repair";
import { factsOf } from "./facts";

const AFTER = ["    def n(self):", "        second()", "def g():", "    third()"];

describe("Python that does not parse", () => {
  it("closes the docstring that is open, and not a later one", async () => {
    const lines = ["def f():", '    """Open', "    first()", "def g():", '    """Closed."""', "    second()"];
    const { sites } = await factsOf([repairSource(lines.join("\n"))]);
    assert.deepEqual(
      sites.filter(({ kind }) => kind === "call").map(({ name }) => name),
      ["first", "second"],
    );
  });

  for (const broken of [
    ["    def m(self)", "        first()"],
    ["    def m(self:", "        first()"],
    ["    def m(self):", "        first("],
    ["    def m(self):", "        first(]"],
    ["    def m(self):", "        first('a)"],
    ["    def m(self):", "        v = [first(),  # more"],
    ["    def m(self):", "        if first()", "            pass"],
    ["    def m(self):", "        self.", "        first()"],
    ["    def m(self):", "        x = = first()"],
    ["    def m(self):", '        """Half a sentence', "        first()"],
    ["<<<<<<< HEAD", "    def m(self):", "=======", "        first()", ">>>>>>> other"],
  ]) {
    it(`keeps every definition and call around: ${broken.map((line) => line.trim()).join(" ")}`, async () => {
      const lines = ["class C:", ...broken, ...AFTER];
      const { declarations, sites } = await factsOf([repairSource(lines.join("\n"))]);
      const calls = sites.filter(({ kind }) => kind === "call");
      assert.deepEqual(
        calls.map(({ owner, name }) => `${declarations[owner].symbol!.qualifiedName} ${name}`),
        ["C.m first", "C.n second", "g third"],
      );
      for (const { name, line, column } of calls) assert.ok(lines[line - 1].startsWith(name!, column));
    });
  }

  it("reads type parameters that have defaults", async () => {
    const { declarations, errorLine } = await factsOf([
      python.prepareSource!("class A[T = dict[str, int], U: B = C](D, e=1): pass"),
    ]);
    assert.equal(errorLine, undefined);
    assert.deepEqual(
      declarations.map(({ name }) => name),
      ["a", "A", "T", "U"],
    );
  });

  it("reports the first bad line", async () => {
    assert.equal((await factsOf(["a()", "x = = 1", "b()"])).errorLine, 2);
  });

  it("reads on after code that is nested too deeply", async () => {
    for (const [open, close] of [
      ["[", "]"],
      ["f(", ")"],
      ["lambda: ", ""],
      ["", ".a()"],
      ["not ", ""],
      ["1 if a else ", ""],
    ]) {
      const { sites, errorLine } = await factsOf([`x = ${open.repeat(10_000)}y${close.repeat(10_000)}`, "after()"]);
      assert.equal(errorLine, 1);
      assert.ok(sites.some(({ name }) => name === "after"));
    }
  });

  it("reads long chains of operators whole", async () => {
    for (const operator of [" + ", " or "]) {
      const { sites, errorLine } = await factsOf([`x = ${Array(2000).fill("f()").join(operator)}`]);
      assert.equal(errorLine, undefined);
      assert.equal(sites.filter(({ name }) => name === "f").length, 2000);
    }
  });

  it("gives sound facts for any run of tokens", async () => {
    const words =
      `def class if else for in with as try except match case lambda import from type del global return yield
      a self super isinstance getattr cast ( ) [ ] { } : , . = += * ** @ | " f"{ 1 -> :=`.split(/\s+/);
    const tokens = fc.array(fc.constantFrom(...words, "\n", "\n  "), { maxLength: 40, size: "max" });
    await fc.assert(
      fc.asyncProperty(tokens, async (parts) => {
        for (const source of [parts.join(" "), repairSource(parts.join(" "))]) {
          const { declarations, sites } = await factsOf([source]);
          declarations.forEach(({ parent }, index) => assert.ok(parent < index));
          for (const { owner } of sites) assert.ok(owner < declarations.length);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
