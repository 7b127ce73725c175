import assert from "node:assert/strict";
import { changesInDiff } from "../../../src/changes/input/from-diff";
import { TestRepository } from "../../support/git";

describe("a diff with lone CRs", () => {
  const [before, after] = ["1", "2"].map((value) => `import os\n\ndef f():\n    return ${value}\n`) as [string, string];
  const cases: Record<string, [inFile: (text: string) => string, inDiff: (diff: string) => string]> = {
    "for its own line endings": [(text) => text, (diff) => diff.replaceAll("\n", "\r")],
    "for them but for the last": [(text) => text, (diff) => `${diff.trimEnd().replaceAll("\n", "\r")}\n`],
    "for all of the file's": [(text) => text.replaceAll("\n", "\r"), (diff) => diff],
    "for some of the file's": [(text) => text.replace("\n\n", "\r\r"), (diff) => diff],
  };
  for (const [name, [inFile, inDiff]] of Object.entries(cases)) {
    it(`shows the same change: ${name}`, async () => {
      const repository = new TestRepository();
      repository.commit("Start", { "a.py": inFile(before) });
      repository.write({ "a.py": inFile(after) });
      const { files, diffState } = await changesInDiff(repository.root, inDiff(`${repository.git("diff")}\n`));
      assert.deepEqual([diffState, files.map((file) => [file.before, file.after])], ["applied", [[before, after]]]);
    });
  }
});
