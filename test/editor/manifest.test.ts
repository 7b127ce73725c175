import assert from "node:assert/strict";
import manifest from "../../package.json";
import { manifestTools } from "../../scripts/manifest-tools";

describe("the extension's manifest", () => {
  it("declares the tools of the catalogue", () => {
    const expected = JSON.parse(JSON.stringify(manifestTools()));
    assert.deepEqual(manifest.contributes.languageModelTools, expected, "Run `npm run manifest`.");
  });

  it("matches pytest's failure lines, and neither frames nor assertion text", () => {
    const pattern = new RegExp(manifest.contributes.problemMatchers[0]!.pattern.regexp);
    const match = (line: string) => pattern.exec(line)?.slice(1);
    assert.deepEqual(match("tests/test a.py:12: AssertionError"), ["tests/test a.py", "12", "AssertionError"]);
    assert.deepEqual(match("C:\\shop\\cart.py:3: KeyError"), ["C:\\shop\\cart.py", "3", "KeyError"]);
    for (const line of [
      "shop/cart.py:3: in total",
      "shop/cart.py:3: ",
      "E   a.py:1: b",
      "  a.py:1: DeprecationWarning",
    ]) {
      assert.equal(match(line), undefined, line);
    }
  });
});
