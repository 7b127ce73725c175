import assert from "node:assert/strict";
import { TracedWorkspace } from "../runtime/support";
import { TestRepository } from "../support/git";
import { HARBOUR } from "./harbour";
import { viewOf } from "./support";

describe("the flow of a traced application", () => {
  let workspace: TracedWorkspace;
  before(async () => {
    workspace = await TracedWorkspace.create(HARBOUR);
    await workspace.trace();
  });
  after(() => workspace.close());
  const flow = (test = "") =>
    viewOf(workspace.engine, { kind: "flow", subject: "web/book.ts::onBook", options: { test } });
  const labelsIn = async (test?: string) => (await flow(test)).nodes.slice(2).map(({ label }) => label);
  const START = ["POST /api/boats", "logged", "add_boat", "moor"];

  it("does not lead through a middleware to the other routes", async () => {
    assert.ok(workspace.runtime.callsFrom("api/app.py::logged").some(({ to }) => to.endsWith("list_boats")));
    assert.deepEqual(await labelsIn(), [...START, "refuse", "Boat.select", "berth"]);
  });

  it("has an impact that reaches no other route through a middleware, and every route from the middleware", async () => {
    const routesFrom = async (subject: string) => {
      const { nodes } = await viewOf(workspace.engine, { kind: "impact", subject });
      return nodes.flatMap(({ kind, label }) => (kind === "route" ? label : [])).sort();
    };
    assert.deepEqual(await routesFrom("core/boats.py::berth"), ["POST /api/boats"]);
    assert.deepEqual(await routesFrom("api/app.py::logged"), ["GET /api/boats", "POST /api/boats"]);
  });

  it("offers the tests of the route behind a click, and shows what one of them ran", async () => {
    const { choices } = (await flow()).controls.find(({ key }) => key === "test")!;
    assert.deepEqual(
      choices.slice(1).map(({ label }) => label),
      ["test_long", "test_short"],
    );
    assert.deepEqual(await labelsIn("test_app.py::test_long"), [...START, "refuse"]);
    assert.deepEqual(await labelsIn("test_app.py::test_short"), [...START, "Boat.select", "berth"]);
  });

  it("says why fewer tests are to run than the graph links to a change", async () => {
    const tests = [1, 2, 3, 30].map((length) => `def test_${length}():\n    moor(${length})\n`);
    workspace.write({ "test_moor.py": ["from core.boats import moor", ...tests].join("\n") });
    await workspace.engine.refresh();
    await workspace.trace();
    new TestRepository(workspace.root).commit("Start");
    await workspace.edit("core/boats.py", "return refuse()", "return refuse() or None");
    const { summary, notes } = await viewOf(workspace.engine, { kind: "changes" });
    assert.match(summary!, /2 tests to run$/);
    assert.match(notes.join(), /The graph links 4 tests to the changes/);
  });
});
