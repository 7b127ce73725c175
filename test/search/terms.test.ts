import assert from "node:assert/strict";
import { queryWordsOf, termOf, wordsOf } from "../../src/search/text/terms";

describe("the words of code", () => {
  for (const [text, words] of [
    ["make_default_short_help", "make default short help"],
    ["__init__", "init"],
    ["XMLHttpRequest.onReady()", "xml http request on ready"],
    ["parseURLs sha256Sum", "parse urls sha 256 sum"],
    ["MAX_SIZE", "max size"],
    ["größeÄndern", "größe ändern"],
    ["cafe\u0301", "café"],
    ["解析args", "解 析 args"],
    ["קרא_קובץ", "קרא קובץ"],
    [`${"A".repeat(500)} kept`, "kept"],
  ]) {
    it(`reads ${text!.slice(0, 30)}`, () => assert.equal(wordsOf(text!).join(" "), words));
  }

  it("drops a question's filler, but not from names or when nothing else is left", () => {
    assert.deepEqual(queryWordsOf("How is is_open used?"), ["is", "open", "used"]);
    assert.deepEqual(queryWordsOf("from"), ["from"]);
  });

  it("gives the forms of a word one term", () => {
    assert.equal(new Set(["retry", "retries", "retried"].map(termOf)).size, 1);
  });
});
