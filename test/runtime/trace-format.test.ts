import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compactRuns } from "../../src/runtime/traces/compact";
import { decodeTrace, encodeTrace } from "../../src/runtime/traces/trace-file";
import { importTraces } from "../../src/runtime/traces/transfer";
import { Workspace } from "../support/workspace";
import { SHOP } from "./support";

/** A trace of SHOP. Users have files like it, so it is never made anew: a new format gets a fixture of its own. */
const VERSION_1 = join(__dirname, "fixtures", "version-1.trace");
const storedRun = () => decodeTrace(readFileSync(VERSION_1))[0]!;

describe("the trace format", () => {
  it("still opens version 1, and finds it fresh", async () => {
    const workspace = new Workspace(SHOP);
    const engine = await workspace.open();
    assert.equal(importTraces(engine.project, [VERSION_1]), 2);
    await engine.refresh();
    const { runtime } = engine.project;
    assert.deepEqual(runtime.callsTo("shop.py::price"), [
      { from: "shop.py::refund", to: "shop.py::price", line: 15, count: 1, indirect: false, stale: false },
      { from: "shop.py::total", to: "shop.py::price", line: 11, count: 2, indirect: false, stale: false },
    ]);
    assert.deepEqual(runtime.coverageOf("shop.py", "test_shop.py::test_total")!.covered, [5, 9, 11]);
    assert.deepEqual(
      runtime.testsBehind("shop.py::total", "shop.py::price").map(({ id }) => id),
      ["test_shop.py::test_total"],
    );
    await workspace.close();
  });

  it("refuses a number that points nowhere, and a path that leaves the project", () => {
    assert.throws(() => decodeTrace(encodeTrace([{ ...storedRun(), calls: [] }])), /not that of a trace/);
    assert.throws(
      () => decodeTrace(encodeTrace([{ ...storedRun(), dataFiles: [["../a", ""]] }])),
      /not that of a trace/,
    );
  });

  it("compacts any number of equal runs to one", () => {
    assert.equal(compactRuns(Array.from({ length: 20 }, storedRun)).length, 1);
  });

  it("keeps a test that another version of its file lacks for 90 days", () => {
    const testsAfter = (days: number) => {
      const [old, later] = [storedRun(), storedRun()];
      later.endedAt = new Date(Date.parse(old.endedAt) + days * 86_400_000).toISOString();
      later.sources.find(({ path }) => path === "test_shop.py")!.hash = "edited";
      later.tests = [];
      later.listings = [{ collector: "test_shop.py", names: ["test_total"] }];
      return compactRuns([old, later]).flatMap(({ tests }) => tests).length;
    };
    assert.deepEqual([testsAfter(89), testsAfter(91)], [2, 1]);
  });
});
