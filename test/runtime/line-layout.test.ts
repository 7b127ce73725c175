import assert from "node:assert/strict";
import fc from "fast-check";
import { Layout, lineWeights } from "../../src/runtime/line-layout";

const layoutOf = (source: string) =>
  new Layout([{ startLine: 1, endLine: source.split("\n").length }], lineWeights(source, "a.py"));
const moves = (then: string, now: string) => Object.fromEntries(layoutOf(then).linesIn(layoutOf(now), 0, 0));

describe("following lines", () => {
  it("does not take a # in a string for a comment, nor a quote in a comment for a string", () => {
    assert.deepEqual(lineWeights(`a = "#" # it's\nb = '''\n#x\n''' # y\n"\\"#"`, "a.py"), [3, 2, 2, 0, 1]);
  });

  it("follows lines that a formatter joined", () => {
    assert.deepEqual(moves("f(\n  a,\n  b,\n)\ng()", "f(a, b)\ng()"), { 1: 1, 2: 1, 3: 1, 5: 2 });
  });

  it("gives up rather than guess when the two versions do not match", () => {
    assert.deepEqual(moves("a\nb", "a\nb\nc"), {});
  });

  it("finds each statement again, whatever comments and line breaks are added", () => {
    const noise = fc.constantFrom("", "\n", "# it's a (note)\n", '    # """\n\n');
    const statements = fc.array(fc.tuple(noise, fc.boolean()), { minLength: 1, maxLength: 12 });
    const check = fc.property(statements, (edits) => {
      const then = edits.map((_, at) => `call${at}('#', x)`).join("\n");
      const now = edits
        .map(([before, split], at) => `${before}call${at}(${split ? '\n  "#",\n  x,\n' : '"#", x'})`)
        .join("\n");
      const expected = edits.map((_, at) => [
        at + 1,
        now.split("\n").findIndex((line) => line.startsWith(`call${at}(`)) + 1,
      ]);
      assert.deepEqual(moves(then, now), Object.fromEntries(expected));
    });
    fc.assert(check, { seed: 1 });
  });
});
