import assert from "node:assert/strict";
import { limitedTo } from "../../src/sql/slots";
import { SHOP } from "../support/shop";
import { Workspace } from "../support/workspace";

describe("queries that come at once", () => {
  it("are all answered", async () => {
    const workspace = new Workspace(SHOP);
    const engine = await workspace.open();
    const numbers = [0, 1, 2, 3, 4, 5, 6];
    const answers = await Promise.all(numbers.map((n) => engine.callTool("run_sql", { query: `SELECT ${n} AS n` })));
    assert.deepEqual(
      answers.map(({ ok }) => ok),
      numbers.map(() => true),
    );
    await workspace.close();
  });

  it("wait in order, stop waiting when cancelled, and outlive one that fails", async () => {
    const [inTurn, cancelled, started] = [limitedTo(1), new AbortController(), [] as string[]];
    let fail!: (error: Error) => void;
    const run = (name: string, signal?: AbortSignal) => inTurn(async () => void started.push(name), signal);
    const first = inTurn(() => new Promise((_resolve, reject) => (fail = reject)));
    const [a, b, c] = [run("a"), run("b", cancelled.signal), run("c")];
    cancelled.abort();
    await assert.rejects(b, { code: "CANCELLED" });
    assert.equal(started.length, 0);
    fail(new Error("failed"));
    await Promise.all([assert.rejects(first), a, c]);
    await run("d");
    assert.deepEqual(started, ["a", "c", "d"]);
  });
});
