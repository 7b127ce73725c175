import assert from "node:assert/strict";
import { QUERIES } from "../../src/editor-service/queries";
import { lensesFor } from "../../src/graph/lenses";
import { traceGap } from "../../src/graph/trace-gap";
import { findHotspots } from "../../src/history/hotspots";
import { traceFindings } from "../../src/views/dashboard/trace-findings";
import { measure } from "../../src/views/measures";
import { INSTALL_TIMEOUT_MS, TracedWorkspace } from "../runtime/support";
import { TestRepository } from "../support/git";

const FILES = {
  "pytest.ini": "[pytest]\npythonpath = .\ntestpaths = tests\n",
  "lib.py": "def one():\n    return 1\n\ndef two():\n    return 2\n\ndef unused():\n    return 3\n",
  "tests/test_a.py": "import lib\ndef test_one():\n    lib.one()\ndef test_again():\n    lib.one()\n",
  "tests/test_b.py": "import lib\ndef test_two():\n    lib.two()\n",
  "examples/test_not_in_the_suite.py": "def test_example():\n    pass\n",
  "web.ts": "export function draw() {}\n",
};

describe("a partial trace", function () {
  this.timeout(INSTALL_TIMEOUT_MS);
  let workspace: TracedWorkspace;
  before(async () => {
    workspace = await TracedWorkspace.create(FILES);
    new TestRepository(workspace.root).commit("Start");
    await workspace.trace(["tests/test_a.py::test_one"]);
  });
  after(() => workspace.close());

  /** What each face says of a function that the first run did not reach. */
  async function saidOf(name: string) {
    const {
      engine,
      engine: { project },
    } = workspace;
    const id = `lib.py::${name}`;
    const { runtime } = lensesFor(project, "lib.py").find(({ symbol }) => symbol.id === id)!;
    const { rows } = QUERIES.callsListing({ engine, project, announceChange() {} }, id);
    return {
      lens: [runtime!.tests, runtime!.unknown],
      sideBar: rows.at(-1)!.description,
      hotspot: (await findHotspots(project, 90)).hotspots.find(({ symbol }) => symbol.id === id)?.tests,
      dashboard: traceFindings(project)!.untested.rows.map((row) => row.name),
      colour: (await measure(project, "coverage")).valueOf(id),
    };
  }
  async function toolsThatWarn() {
    const calls = {
      graph_status: {},
      get_source: { symbol: "two" },
      tests_for: { symbol: "two" },
      untested_symbols: {},
      dead_static_calls: {},
      hotspots: {},
      find_callers: { symbol: "two", provenance: "runtime" },
      run_sql: { query: "SELECT count(*) FROM symbols WHERE NOT has_run" },
    };
    const warning: string[] = [];
    for (const [name, args] of Object.entries(calls)) {
      const { ok, meta } = await workspace.engine.callTool(name, args);
      assert.ok(ok, name);
      if (meta.warnings.some((text) => text.includes("The trace is partial"))) warning.push(name);
    }
    return { warning, all: Object.keys(calls) };
  }

  it("is never shown as fact", async () => {
    assert.deepEqual(traceGap(workspace.engine.project), { tests: 1, files: 1 });
    assert.deepEqual(await saidOf("two"), {
      lens: [0, "partial"],
      sideBar: "tests unknown (partial trace)",
      hotspot: null,
      dashboard: [],
      colour: undefined,
    });
    const { warning, all } = await toolsThatWarn();
    assert.deepEqual(warning, all);
  });

  it("is whole once the configured suite has run, and its zeros then count", async () => {
    await workspace.trace();
    assert.deepEqual(await saidOf("unused"), {
      lens: [0, undefined],
      sideBar: "0",
      hotspot: 0,
      dashboard: ["unused"],
      colour: 0,
    });
    assert.deepEqual((await toolsThatWarn()).warning, []);
    const { data } = await workspace.engine.callTool("get_source", { symbol: "draw" });
    assert.equal((data as { tests?: number }).tests, undefined);
  });

  it("says nothing of a function that is newer, and is partial again with a new test", async () => {
    workspace.write({ "lib.py": `${FILES["lib.py"]}\ndef fresh():\n    return 4\n` });
    await workspace.engine.refresh();
    assert.deepEqual((await saidOf("fresh")).lens, [0, "new"]);
    workspace.write({ "tests/test_b.py": `${FILES["tests/test_b.py"]}def test_fresh():\n    lib.fresh()\n` });
    await workspace.engine.refresh();
    assert.deepEqual(traceGap(workspace.engine.project), { tests: 1, files: 0 });
  });
});
