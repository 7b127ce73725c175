import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { Language, Parser } from "web-tree-sitter";
import pinned from "../../../grammars/grammars.json";
import { parserFor } from "../../../src/languages/parsing/parser";
import { assetPath } from "../../../src/platform/assets";
import { rowsFromCursor } from "./cursor-rows";

const textsIn = (folder: string, ending: RegExp) =>
  readdirSync(assetPath(folder), { recursive: true, encoding: "utf8" })
    .filter((file) => ending.test(file))
    .sort()
    .slice(0, 3)
    .map((file) => readFileSync(join(assetPath(folder), file), "utf8").slice(0, 6000));

// Each grammar gets all of them: another language's text is the best source of error recovery.
const SAMPLES = [
  ...textsIn("src/languages/support", /\.ts$/),
  ...textsIn("src/languages", /\.stub$/),
  ...textsIn("scripts", /\.mjs$/),
  "",
  "\n\n  # only a comment\n",
  'x = f"😀 {a!r:>{w}}"; g(`😀 ${b}`) // 名前\n',
  "const a = <A b={c()} {...d}>text</A>;\n",
  `${" ".repeat(300)}${"long".repeat(100)}(a, b\n`,
  `${"(".repeat(3000)}x${")".repeat(3000)}`,
];

describe("rows read from wasm memory", () => {
  for (const name of pinned.flatMap(({ grammars }) => Object.keys(grammars))) {
    it(`equal the cursor's for ${name}`, async () => {
      const parse = await parserFor(name);
      const parser = new Parser().setLanguage(await Language.load(readFileSync(assetPath("grammars", `${name}.wasm`))));
      const compare = (source: string) => {
        const tree = parser.parse(source)!;
        assert.deepEqual(parse(source).rows, rowsFromCursor(tree), source.slice(0, 200));
        tree.delete();
      };
      SAMPLES.forEach(compare);
      const damaged = fc
        .tuple(fc.constantFrom(...SAMPLES), fc.nat(3000), fc.nat(400), fc.string({ maxLength: 3 }))
        .map(
          ([text, start, gap, junk]) =>
            text.slice(start, start + 400) + junk + text.slice(start + 400 + gap, start + 900),
        );
      fc.assert(fc.property(damaged, compare), { seed: 1, numRuns: 60 });
    });
  }
});
