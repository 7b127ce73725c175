import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Engine } from "../../src/engine/engine-api";
import { TestRepository } from "../support/git";
import { answer } from "../support/shop";
import { Workspace } from "../support/workspace";

/** What `trace`, `check --update-baseline` and `embed` of that release wrote. It is never made anew. */
const RELEASE = join(__dirname, "fixtures", "0.1.0");

describe("what version 0.1.0 stored", () => {
  let workspace: Workspace;
  let engine: Engine;

  beforeEach(async () => {
    workspace = new Workspace();
    cpSync(join(RELEASE, "project"), workspace.root, { recursive: true });
    cpSync(join(RELEASE, "store"), workspace.store, { recursive: true });
    engine = await workspace.open();
  });
  afterEach(async () => {
    await workspace.close();
    assert.deepEqual(workspace.notices, []);
  });

  it("has a trace that is whole and fresh, and a vector for every symbol", async () => {
    const { trace, embeddings } = (await answer(engine, "graph_status")).data;
    assert.deepEqual([trace.tests, trace.edges, trace.stale_edges, trace.partial], [3, 16, 0, false]);
    assert.deepEqual([embeddings.model, embeddings.symbols, embeddings.embedded], ["letters", 17, 17]);
  });

  it("has a configuration and a baseline that accept what they accepted, and no more", async () => {
    assert.match((await workspace.cli(["check"])).stdout, /layering +passed +2 in the baseline/);
    workspace.write({ "shop/discounts.py": `import shop.views\n${workspace.read("shop/discounts.py")}` });
    assert.equal((await workspace.cli(["check"])).status, 1);
  });

  it("has the traced sources, which alone tell what changed between the trace and the base", async () => {
    const discounts = workspace.read("shop/discounts.py");
    const edited = `import operator\n${discounts.replace("amount / 2", "operator.truediv(amount, 2)")}`;
    workspace.write({ "shop/discounts.py": edited });
    const repository = new TestRepository(workspace.root);
    repository.git("add", ".");
    repository.git("commit", "--quiet", "--message", "Halve with operator");
    assert.equal((await workspace.cli(["affected"])).stdout, "tests/test_shop.py::test_half_price\n");
  });
});
