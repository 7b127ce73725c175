import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installTestPythons } from "../../scripts/python-tools.mjs";
import { assetPath } from "../../src/platform/assets";
import { tempFolder } from "../support/workspace";
import { fixtureFiles, PYTEST_ENV, SHOP, TracedWorkspace } from "./support";

const filesUnder = (folder: string) => readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();

// One suite over both ways of tracing.
for (const { python, version } of installTestPythons()) {
  const hasMonitoring = Number(version.slice(2)) >= 12;

  describe(`the tracer on Python ${version}`, () => {
    let workspace: TracedWorkspace;
    let filesBefore: string[];
    let warnings: string[];
    const callers = (name: string) => workspace.callers(`lib.py::${name}`);
    const testsFor = (name: string) => workspace.testsFor(`lib.py::${name}`);
    const traceOf = (name: string) => workspace.runtime.traceOf(`test_features.py::${name}`)!;

    before(async () => {
      workspace = await TracedWorkspace.create(fixtureFiles("features"), python);
      filesBefore = filesUnder(workspace.root);
      ({ warnings } = await workspace.trace([], { exitCode: 1 }));
    });
    after(() => workspace.close());

    it("has nothing to warn of, and leaves no file in the project or beside the plugin", () => {
      assert.deepEqual(warnings, []);
      assert.deepEqual(filesUnder(workspace.root), filesBefore);
      const shipped = filesUnder(assetPath("dist", "runners"));
      assert.deepEqual(
        shipped.filter((path) => path.includes("pycache")),
        [],
      );
    });

    it("sees constructors, properties and special methods", () => {
      for (const name of ["__init__", "value", "value#setter", "__len__", "__iter__"]) {
        assert.deepEqual(callers(`Box.${name}`), ["test_class"], name);
      }
    });

    it("records the call site and the count", () => {
      const call = { to: "lib.py::factorial", indirect: false, stale: false };
      assert.deepEqual(workspace.runtime.callsTo("lib.py::factorial"), [
        { ...call, from: "lib.py::factorial", line: workspace.lineOf("lib.py", "number - 1"), count: 3 },
        {
          ...call,
          from: "test_features.py::test_recursion",
          line: workspace.lineOf("test_features.py", "factorial"),
          count: 1,
        },
      ]);
    });

    it("goes through a decorator's wrapper", () => {
      assert.deepEqual(callers("logged.wrapper"), ["test_decorated"]);
      assert.deepEqual(callers("decorated"), ["logged.wrapper"]);
    });

    it("sees callbacks from C as direct, and through a library's frames as indirect", () => {
      assert.deepEqual(callers("sort_key"), ["test_callbacks x3"]);
      assert.deepEqual(callers("from_library"), ["test_callbacks indirect"]);
      assert.deepEqual(callers("managed"), ["test_generator indirect"]);
    });

    it("folds lambdas, comprehensions and class bodies into the symbol around them", () => {
      assert.deepEqual(callers("in_lambda"), ["adder"]);
      assert.deepEqual(callers("adder"), ["test_anonymous"]);
      assert.deepEqual(callers("in_comprehension"), ["test_anonymous x4"]);
      assert.deepEqual(
        callers("in_class_body").map((caller) => caller.split(" ")[0]),
        ["Box"],
      );
      assert.deepEqual(callers("Box"), []);
    });

    it("has generators and coroutines called where they were created, once", () => {
      assert.deepEqual(callers("numbers"), ["make_numbers"]);
      assert.deepEqual(callers("job"), ["test_tasks.main x2"]);
      assert.deepEqual(callers("in_task"), ["job x2"]);
      assert.deepEqual(workspace.callers("test_features.py::test_tasks.main"), ["test_tasks"]);
    });

    it("follows threads and child processes", () => {
      assert.deepEqual(callers("in_thread"), ["test_thread indirect"]);
      assert.deepEqual(callers("in_fork"), ["test_fork.child x3"]);
      for (const kind of ["thread", "fork", "spawn", "subprocess"])
        assert.deepEqual(testsFor(`in_${kind}`), [`test_${kind}`]);
    });

    it("credits each test that a long-lived worker serves, though the worker is killed", () => {
      assert.deepEqual(testsFor("in_pool"), ["test_pool_first", "test_pool_second"]);
      const line = workspace.lineOf("lib.py", "def in_pool") + 1;
      assert.ok(workspace.runtime.coverageOf("lib.py", "test_features.py::test_pool_second")!.covered.includes(line));
    });

    it("records the lines of each parametrised test", () => {
      const first = workspace.lineOf("lib.py", "if number < 0");
      const linesOf = (test: string) => workspace.runtime.coverageOf("lib.py", test)!.covered;
      assert.deepEqual(linesOf("test_features.py::test_sign[n-1]"), [first, first + 1]);
      assert.deepEqual(linesOf("test_features.py::test_sign[n1]"), [first, first + 2]);
    });

    it("records doctests and unittest classes", () => {
      assert.deepEqual(testsFor("in_doctest"), ["lib.documented"]);
      assert.deepEqual(workspace.runtime.traceOf("guide.rst::guide.rst")!.dataFiles, ["guide.rst"]);
      assert.deepEqual(testsFor("from_text_file"), ["guide.rst"]);
      assert.deepEqual(testsFor("set_up_class"), ["TestLegacy::test_one", "TestLegacy::test_two"]);
    });

    it("records outcomes, durations and the test's function", () => {
      const outcomes = ["test_class", "test_fails", "test_skipped"].map((name) => traceOf(name).test.outcome);
      assert.deepEqual(outcomes, ["passed", "failed", "skipped"]);
      assert.ok(traceOf("test_subprocess").test.durationMs > 1);
      assert.equal(traceOf("TestLegacy::test_one").test.symbol, "test_features.py::TestLegacy.test_one");
    });

    it("attributes set-up and teardown, and a wider fixture to every test that uses it", () => {
      const trace = traceOf("test_transaction");
      const phases = ["begin", "rollback", "connect", "disconnect"].map((name) => trace.phasesOf(`lib.py::${name}`));
      assert.deepEqual(phases, [["setup"], ["teardown"], ["fixture"], ["fixture"]]);
      assert.deepEqual(testsFor("connect"), ["test_database", "test_transaction"]);
      assert.deepEqual(testsFor("disconnect"), ["test_database", "test_transaction"]);
      assert.deepEqual(callers("connect"), ["database"]);
      assert.deepEqual(
        trace.fixtures.filter(({ symbol }) => symbol).toSorted((a, b) => a.name.localeCompare(b.name)),
        [
          { name: "database", scope: "session", symbol: "conftest.py::database" },
          { name: "transaction", scope: "function", symbol: "conftest.py::transaction" },
        ],
      );
    });

    it("attributes import-time and collection-time code to the module", () => {
      const startup = (kind: string, name: string) =>
        workspace.runtime.startupTraces().find((trace) => trace.kind === kind && trace.name === name)!;
      const library = startup("import", "lib.py");
      assert.deepEqual([...library.symbols].sort(), [
        "lib.py",
        "lib.py::Box",
        "lib.py::at_import",
        "lib.py::in_class_body",
        "lib.py::logged",
      ]);
      assert.deepEqual(library.dataFiles, ["data/limit.txt"]);
      assert.deepEqual(startup("import", "conftest.py").imported, ["lib.py"]);
      assert.ok(startup("collection", "test_features.py").symbols.has("lib.py::make_id"));
      assert.deepEqual(testsFor("make_id"), []);
      assert.deepEqual(traceOf("test_lazy_import").phasesOf("lazy.py::on_lazy_import"), ["import"]);
    });

    it("records the project's files that a test read, listed or missed", () => {
      assert.deepEqual(traceOf("test_data").dataFiles, ["data/", "data/greeting.txt", "data/optional.txt"]);
      assert.deepEqual(traceOf("test_database").dataFiles, ["data/seed.txt"]);
      for (const name of ["test_class", "test_fails", "test_lazy_import"])
        assert.deepEqual(traceOf(name).dataFiles, [], name);
    });
  });

  describe(`the tracer beside other tools on Python ${version}`, () => {
    let workspace: TracedWorkspace;
    beforeEach(async () => void (workspace = await TracedWorkspace.create(SHOP, python)));
    afterEach(() => workspace.close());

    function assertTracedShop(warnings: string[], { hasLines }: { hasLines: boolean }) {
      assert.deepEqual(workspace.callers("shop.py::price"), ["refund", "total x2"]);
      assert.deepEqual(workspace.testsFor("shop.py::refund"), ["test_refund"]);
      assert.deepEqual(
        workspace.runtime.coverageOf("shop.py", "test_shop.py::test_refund")!.covered,
        hasLines ? [5, 15] : [],
      );
      if (hasLines) assert.deepEqual(warnings, []);
      else assert.match(warnings.join(), /not the lines of 2 tests/);
    }

    it("merges xdist's workers", async () => {
      assertTracedShop((await workspace.trace(["-p", "xdist", "-n", "2"])).warnings, { hasLines: true });
    });

    it("leaves pytest-cov's report as it is", async () => {
      const args = ["-p", "pytest_cov", "--cov", "--cov-report=term-missing"];
      const report = (output: string) =>
        output.split(/\r?\n/).filter((line) => line.includes("%") && !line.includes("["));
      const { output, warnings } = await workspace.trace(args);
      const env = { ...workspace.env, ...PYTEST_ENV };
      const plain = spawnSync(python, ["-m", "pytest", ...args], { cwd: workspace.root, env, encoding: "utf8" });
      assert.equal(report(plain.stdout).length, 3);
      assert.deepEqual(report(output), report(plain.stdout));
      assertTracedShop(warnings, { hasLines: hasMonitoring });
    });

    it("traces under debugpy", async () => {
      const prepared = await workspace.prepare();
      const ran = await workspace.run({
        ...prepared,
        args: ["-m", "debugpy", "--listen", "127.0.0.1:0", ...prepared.args],
      });
      assert.equal(ran.exitCode, 0, ran.output);
      assert.doesNotMatch(ran.output, /settrace/);
      assertTracedShop((await workspace.ingest(prepared)).warnings, { hasLines: hasMonitoring });
    });

    it("is not seen by tests that mock the system, watch lifetimes or use the hooks themselves", async () => {
      workspace.write({
        "late.py": "def late():\n    return 1\n",
        "test_shop.py": `import gc, os, sys, weakref
from unittest import mock
import pytest
import shop

def test_mocks():
    with mock.patch("os.stat") as stat, mock.patch("os.getcwd") as cwd, mock.patch("builtins.open") as opened:
        import late
        shop.total([1])
    assert (stat.call_count, cwd.call_count, opened.call_count) == (0, 0, 0)

def test_lifetime():
    class Item:
        def __mul__(self, other): return 1
    item = Item()
    alive = weakref.ref(item)
    shop.price(item)
    del item
    assert alive() is None

def test_own_hook():
    before = sys.gettrace()
    sys.settrace(None)
    shop.unused()
    sys.settrace(before)

def test_recursion_limit():
    def forever(): forever()
    with pytest.raises(RecursionError):
        forever()

def test_afterwards():
    shop.refund(1)
`,
      });
      await workspace.engine.refresh();
      await workspace.trace();
      assert.deepEqual(workspace.callers("shop.py::unused"), ["test_own_hook"]);
      assert.deepEqual(workspace.runtime.coverageOf("shop.py", "test_shop.py::test_afterwards")!.covered, [5, 15]);
      assert.equal(workspace.runtime.traceOf("test_shop.py::test_afterwards")!.lost, undefined);
    });

    it("still runs the environment's own sitecustomize", async () => {
      const folder = tempFolder();
      workspace.write({ "test_shop.py": "import sitecustomize\ndef test_it():\n    assert sitecustomize.MINE\n" });
      writeFileSync(join(folder, "sitecustomize.py"), "MINE = True\n");
      await workspace.engine.refresh();
      assert.equal((await workspace.trace([], { env: { ...workspace.env, PYTHONPATH: folder } })).tests, 1);
    });

    it("needs room for distinct edges, not for calls", async () => {
      workspace.write({
        "test_shop.py": `import tracemalloc
import shop

def test_many():
    tracemalloc.start()
    for item in range(50_000):
        shop.price(item)
    assert tracemalloc.get_traced_memory()[1] < 100_000
    tracemalloc.stop()
`,
      });
      await workspace.engine.refresh();
      await workspace.trace();
      assert.deepEqual(workspace.callers("shop.py::price"), ["test_many x50000"]);
      assert.ok(statSync(join(workspace.store, "traces", workspace.traceFiles()[0]!)).size < 2000);
    });
  });
}
