import assert from "node:assert/strict";
import { TestRepository } from "../support/git";
import { Workspace } from "../support/workspace";
import { answer } from "./support";

describe("search_code beyond the source", () => {
  it("finds lines in all that git tracks, after those of the source, and follows edits", async () => {
    const workspace = new Workspace();
    const cells = [{ cell_type: "code", source: ['print("spring tide")\n'], outputs: [{ text: "spring tide" }] }];
    new TestRepository(workspace.root).commit("Start", {
      ".callweave.toml": '[project]\nexclude = ["private"]\n[limits]\nmax_file_bytes = 1000\n',
      "sea.py": "# spring tide\n",
      "notes.ipynb": JSON.stringify({ cells }, undefined, 1),
      "README.md": "\ufeff# Sea\r\nA Spring Tide is high.\r\n",
      "styles/a.css": "/* spring tide */",
      "private/a.md": "spring tide",
      "chart.bin": Buffer.concat([Buffer.alloc(200), Buffer.from("spring tide")]),
      "large.csv": "neap tide\n".repeat(200),
    });
    workspace.write({ "untracked.md": "spring tide" });
    const engine = await workspace.open();
    const search = (query: string, more = {}) => answer(engine, "search_code", { query, mode: "lines", ...more });
    const lines = async (more = {}) =>
      (await search("spring tide", more)).data.map((each: any) => `${each.file}:${each.line} ${each.excerpt}`);
    const all = [
      'notes.ipynb:6 print("spring tide")',
      "sea.py:1 # spring tide",
      "README.md:2 A Spring Tide is high.",
      "styles/a.css:1 /* spring tide */",
    ];
    assert.deepEqual(await lines(), all);
    assert.deepEqual(await lines({ offset: 1, limit: 2 }), all.slice(1, 3));
    assert.deepEqual(await lines({ path: "*.css" }), all.slice(3));
    assert.match(
      (await search("neap")).meta.warnings!.join(),
      /1 file is too large to be searched, such as large\.csv/,
    );
    assert.equal(
      (await answer(engine, "get_source", { file: "README.md", line: 2, before: 0 })).data.source,
      "A Spring Tide is high.",
    );
    assert.equal((await engine.callTool("get_source", { file: "untracked.md" })).ok, false);

    workspace.write({ "styles/a.css": "/* autumn tide */" });
    workspace.remove("README.md");
    assert.deepEqual(await lines(), all.slice(0, 2));
    await workspace.close();
  });
});
