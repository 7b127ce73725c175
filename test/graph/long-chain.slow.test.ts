import assert from "node:assert/strict";
import { MAX_ANSWER_CHARACTERS } from "../../src/tools/size-limit";
import { answer } from "../support/shop";
import { Workspace } from "../support/workspace";

const LENGTH = 100_000;

describe("a ring of 100,000 calls", () => {
  it("is walked to its end, and every answer stays within the limit", async () => {
    const ring = Array.from({ length: LENGTH }, (_, index) => `def f${index}(): f${(index + 1) % LENGTH}()\n`);
    const workspace = new Workspace({ "ring.py": ring.join("") });
    const engine = await workspace.open();
    const callers = await answer(engine, "find_callers", { symbol: "f0", depth: LENGTH, limit: LENGTH });
    const path = await answer(engine, "path_between", { source: "f1", target: "f0" });
    const impact = await answer(engine, "impact_of_symbol", { symbol: "f0" });
    const cycles = await answer(engine, "find_cycles");
    await workspace.close();
    assert.deepEqual(
      [
        callers.meta.total,
        path.meta.total,
        impact.data.totals.dependents,
        cycles.data[0].size,
        cycles.data[0].break_at.length,
      ],
      [LENGTH, LENGTH - 1, LENGTH - 1, LENGTH, 1],
    );
    for (const envelope of [callers, path, impact, cycles])
      assert.ok(JSON.stringify(envelope).length <= MAX_ANSWER_CHARACTERS);
  }).timeout(300_000);
});
