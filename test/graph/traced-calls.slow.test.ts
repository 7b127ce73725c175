import assert from "node:assert/strict";
import { installTestPython } from "../../scripts/python-tools.mjs";
import { runChecks } from "../../src/architecture/checks/run-checks";
import { lensesFor } from "../../src/graph/lenses";
import type { Engine } from "../../src/engine/engine-api";
import { answer, SHOP } from "../support/shop";
import { Workspace } from "../support/workspace";

describe("the analyses after a real trace", function () {
  this.timeout(300_000);
  const workspace = new Workspace(SHOP);
  let engine: Engine;
  const lensOf = (file: string, name: string) =>
    lensesFor(engine.project, file).find((lens) => lens.symbol.name === name)!;
  const runtimeFindings = async () =>
    (await runChecks(engine.project)).findings.filter((finding) => finding.rule === "layering-runtime-only");

  before(async () => {
    engine = await workspace.open();
    assert.equal(lensOf("shop/views.py", "render").runtime, undefined);
    const { status, stdout, stderr } = await workspace.cli(["trace", "--python", installTestPython().python]);
    assert.equal(status, 0, stdout + stderr);
  });
  beforeEach(async () => {
    workspace.write(SHOP);
    await engine.refresh();
  });
  after(() => workspace.close());

  it("give each lens its callers, calls and tests", () => {
    const { staticCallers, runtime } = lensOf("shop/views.py", "render");
    assert.deepEqual([staticCallers, runtime], [2, { callers: 1, calls: 1, tests: 1, stale: false }]);
  });

  it("tell static, runtime and both apart, in the tools and in the export alike", async () => {
    const callers = async (symbol: string) =>
      (await answer(engine, "find_callers", { symbol })).data.map((call: any) => [
        call.from.id,
        call.provenance,
        call.count,
      ]);
    assert.deepEqual(await callers("refresh"), [["shop/money.py::announce", "runtime", 2]]);
    assert.deepEqual(await callers("render"), [
      ["shop/cart.py::Cart.receipt", "static", undefined],
      ["shop/views.py::checkout", "both", 1],
    ]);
    const { stdout } = await workspace.cli(["export", "--format", "edges", "--provenance", "runtime"]);
    const edges = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      edges.filter((edge) => !edge.static),
      [
        {
          from: { id: "shop/money.py::announce", file: "shop/money.py", line: 17 },
          to: { id: "shop/views.py::Badge.refresh", file: "shop/views.py", line: 5 },
          line: 19,
          static: false,
          runtime: true,
          count: 2,
        },
      ],
    );
  });

  it("follow a runtime hop in a path and in an impact", async () => {
    const path = (provenance: string) =>
      answer(engine, "path_between", { source: "checkout", target: "refresh", provenance });
    assert.deepEqual([(await path("any")).data.length, (await path("static")).data.length], [3, 0]);
    assert.equal((await answer(engine, "impact_of_symbol", { symbol: "refresh" })).data.totals.tests, 1);
  });

  it("show the lines that no test ran", async () => {
    const { data } = await answer(engine, "get_source", { symbol: "with_tax" });
    assert.deepEqual([data.tests, data.coverage.uncovered_lines], [1, [13]]);
  });

  it("warn of a call that goes up only at run time, and fail on it only when asked", async () => {
    assert.deepEqual(
      (await runtimeFindings()).map(({ file, line, severity }) => [file, line, severity]),
      [["shop/money.py", 19, "warning"]],
    );
    workspace.write({ ".callweave.toml": `${SHOP[".callweave.toml"]}runtime_only = "error"` });
    await engine.refresh();
    assert.equal((await runtimeFindings())[0].severity, "error");
  });

  it("mark an edge as stale after an edit, and raise no finding from it", async () => {
    workspace.write({
      "shop/money.py": SHOP["shop/money.py"].replace("getattr(listener, event)()", "print(listener)"),
    });
    const { data, meta } = await answer(engine, "find_callers", { symbol: "refresh" });
    assert.deepEqual([data[0].stale, lensOf("shop/views.py", "refresh").runtime?.stale], [true, true]);
    assert.match(meta.warnings.join(), /stale/);
    assert.deepEqual(await runtimeFindings(), []);
  });
});
