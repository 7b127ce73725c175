import assert from "node:assert/strict";
import fc from "fast-check";
import { extractorFor } from "../../src/languages/extract-facts";
import { CellPlaces } from "../../src/languages/notebook/cell-places";
import { COMMON, PIECES } from "../fuzz/template-pieces";

describe("the readers of components, notebooks and templates", () => {
  for (const [path, own] of Object.entries(PIECES)) {
    it(`puts all that it finds in any ${path} inside the file`, async () => {
      const extract = await extractorFor(path);
      const texts = fc
        .array(fc.constantFrom(...COMMON, ...own, ...own), { maxLength: 60, size: "max" })
        .map((pieces) => pieces.join(""));
      const holds = (text: string) => {
        const { sites, declarations, keys = [] } = extract(text);
        const lines = text.split("\n");
        const symbols = declarations.slice(1).flatMap(({ symbol }) => symbol ?? []);
        for (const { line, column } of [...sites, ...keys, ...symbols]) {
          assert.ok(column >= 0 && column <= lines[line - 1].length, `${line}:${column}`);
          if (path.endsWith("nb")) assert.ok(new CellPlaces(text).inCell({ line, column }));
        }
        assert.equal(new Set(symbols.map(({ qualifiedName }) => qualifiedName)).size, symbols.length);
        declarations.forEach(({ parent }, index) => assert.ok(parent < index));
      };
      fc.assert(fc.property(texts, holds), { seed: 19, numRuns: Number(process.env.CALLWEAVE_TEST_RUNS ?? 200) });
    });

    it(`gets through ${path} where things open without end`, async () => {
      const extract = await extractorFor(path);
      for (const piece of ["<a>", "{", "{{ a.", "<a b={<a ", own.join("")]) {
        const { declarations } = extract(own[0] + piece.repeat(10_000 / piece.length));
        assert.equal(declarations[0].kind, "module");
      }
    });
  }
});
