import assert from "node:assert/strict";
import { BufferLines } from "../../src/editor-service/buffer-lines";

const SAVED = "import os\n\ndef first(a):\n    return a\n\ndef second():\n    return 2\n";

describe("lines of an unsaved buffer", () => {
  it("follows a definition when lines are added or removed above it", () => {
    assert.equal(new BufferLines(SAVED, `# one\n# two\n${SAVED}`).toBuffer(6), 8);
    assert.equal(new BufferLines(SAVED, SAVED.replace("import os\n\n", "")).toBuffer(6), 4);
  });

  it("follows a definition whose own line is being edited, past a new decorator", () => {
    const lines = new BufferLines(SAVED, SAVED.replace("def first(a):", "@cache\ndef first(a, b=1):"));
    assert.deepEqual([lines.toBuffer(3), lines.toBuffer(6)], [4, 7]);
  });

  it("gives a deleted definition no line", () => {
    const lines = new BufferLines(SAVED, SAVED.replace("def first(a):\n    return a\n", "LIMIT = 3\n"));
    assert.deepEqual([lines.toBuffer(3), lines.toBuffer(6)], [undefined, 5]);
  });

  it("counts a new line as the old one above it", () => {
    assert.equal(new BufferLines(SAVED, SAVED.replace("    return a", "    a += 1\n    return a")).toIndexed(5), 4);
  });

  it("takes CRLF for the same text", () => {
    assert.equal(new BufferLines(SAVED, SAVED.replaceAll("\n", "\r\n")).toBuffer(6), 6);
  });
});
