import assert from "node:assert/strict";
import type { Engine } from "../../src/engine/engine-api";
import { MAX_ANSWER_CHARACTERS } from "../../src/tools/size-limit";
import { answer, failure } from "../support/shop";
import { Workspace } from "../support/workspace";

describe("running a tool", () => {
  const callers = Array.from(
    { length: 700 },
    (_, index) => `def caller_with_a_rather_long_name_${index}():\n    target()\n`,
  );
  const source = `def target():\n    pass\n${callers.join("")}`;
  const workspace = new Workspace({ "many.py": source });
  let engine: Engine;
  before(async () => (engine = await workspace.open()));
  after(() => workspace.close());

  it("names what is wrong with the arguments", async () => {
    for (const [name, args, message] of [
      ["find_caller", {}, /nearest is find_callers/],
      ["find_callers", {}, /symbol is required/],
      ["find_callers", [], /JSON object/],
      ["find_callers", { symbol: "target", dept: 2 }, /no argument "dept".*depth/],
      ["find_callers", { symbol: "target", depth: 0 }, /depth/],
      ["find_callers", { symbol: "target", provenance: "both" }, /provenance.*static/],
      ["find_callers", { symbol: "x".repeat(100_000) }, /symbol.*4096/],
    ] as const) {
      const error = await failure(engine, name, args);
      assert.equal(error.code, "INVALID_ARGUMENT");
      assert.match(error.message, message);
    }
  });

  it("takes null for an argument that is left out", async () => {
    assert.equal((await answer(engine, "find_symbol", { query: "target", kind: null, repo: null })).data.length, 1);
  });

  it("answers only for its own root", async () => {
    assert.equal((await answer(engine, "graph_status", { repo: workspace.root })).data.files, 1);
    assert.equal((await failure(engine, "graph_status", { repo: "another" })).code, "GRAPH_NOT_FOUND");
  });

  async function allPages(name: string, args: object) {
    const pages = [];
    for (let offset = 0; offset !== undefined;) {
      const envelope = await answer(engine, name, { ...args, limit: 1_000_000, offset });
      assert.ok(JSON.stringify(envelope).length <= MAX_ANSWER_CHARACTERS);
      assert.equal(envelope.meta.truncated, envelope.meta.next_offset !== undefined);
      pages.push(envelope.data);
      offset = envelope.meta.next_offset;
    }
    assert.ok(pages.length > 1);
    return pages;
  }

  it("cuts a long answer so that paging reaches every item once", async () => {
    const calls = (await allPages("find_callers", { symbol: "target" })).flat();
    assert.deepEqual([calls.length, new Set(calls.map((call) => call.from.id)).size], [700, 700]);
    const groups = (await allPages("impact_of_symbol", { symbol: "target" })).flatMap((page) => page.groups);
    assert.equal(groups.flatMap((group) => group.dependents).length, 700);
    assert.equal(
      (await allPages("get_source", { file: "many.py" })).map((page) => `${page.source}\n`).join(""),
      source,
    );
  });
});
