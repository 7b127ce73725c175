import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { exportTraces, importTraces } from "../../src/runtime/traces/transfer";
import { tempFolder } from "../support/workspace";
import { INSTALL_TIMEOUT_MS, SHOP, TracedWorkspace } from "./support";

describe("traces over time", () => {
  let traced: TracedWorkspace;
  let workspace: TracedWorkspace;
  const testIds = () => workspace.runtime.tests().map(({ id }) => id.split("::").slice(1).join("::"));
  const sitesOfPrice = () => workspace.runtime.callsTo("shop.py::price").map(({ line }) => line);
  const changes = () => workspace.runtime.changesSince(workspace.runtime.traceOf("test_shop.py::test_total")!.state);
  const NONE = { added: [], changed: [], deleted: [] };

  before(async function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    traced = await TracedWorkspace.create(SHOP);
    await traced.trace();
    await traced.close();
  });
  beforeEach(async () => {
    workspace = await TracedWorkspace.create(SHOP);
    cpSync(join(traced.store, "traces"), join(workspace.store, "traces"), { recursive: true });
    await workspace.engine.refresh();
  });
  afterEach(() => workspace.close());

  describe("edits", () => {
    it("keeps an edited function's edges as stale until a trace sees it again", async () => {
      await workspace.edit("shop.py", "return -price(item)", "return 0 - price(item)");
      assert.deepEqual(workspace.callers("shop.py::price"), ["refund stale", "total x2"]);
      assert.deepEqual(workspace.callers("shop.py::refund"), ["test_refund stale"]);
      assert.deepEqual(sitesOfPrice(), [undefined, 11]);
      assert.equal(workspace.runtime.summary()!.staleEdges, 2);
      assert.deepEqual(
        [workspace.runtime.isStale("shop.py::refund"), workspace.runtime.isStale("shop.py::price")],
        [true, false],
      );
      await workspace.trace(["-k", "refund"]);
      assert.deepEqual(workspace.callers("shop.py::price"), ["refund", "total x2"]);
      assert.equal(workspace.runtime.summary()!.staleEdges, 0);
    });

    it("takes a pair as fresh once any test has seen it again", async () => {
      await workspace.edit("test_shop.py", "def test_refund():", "def test_refund():\n    total([1])");
      await workspace.edit("shop.py", "return 0", "return 0 + 0");
      await workspace.trace(["-k", "refund"]);
      assert.deepEqual(workspace.callers("shop.py::price"), ["refund", "total x3"]);
    });

    it("follows lines that moved, through a neighbour's edit, comments and reformatting", async () => {
      await workspace.edit("shop.py", "RATE = 2", "import os\nRATE = 3");
      await workspace.edit("shop.py", "    if not items:", "    # It's (very) '''odd.\n\n    if not items:");
      await workspace.edit(
        "shop.py",
        "    return -price(item)",
        "    # Back.\n    return -price(\n        item,\n    )",
      );
      assert.deepEqual(workspace.callers("shop.py::price"), ["refund", "total x2"]);
      const lineOf = (text: string) => workspace.lineOf("shop.py", text);
      assert.deepEqual(sitesOfPrice(), [lineOf("-price("), lineOf("sum(")]);
      const { covered, executable } = workspace.runtime.coverageOf("shop.py", "test_shop.py::test_total")!;
      assert.deepEqual(covered, [lineOf("item * RATE"), lineOf("if not items"), lineOf("sum(")]);
      assert.ok(executable.includes(lineOf("return 0")) && !executable.includes(lineOf("odd")));
    });

    it("gives the same answers for the file saved with CRLF and a BOM", async () => {
      const before = workspace.runtime.allCalls();
      workspace.write({ "shop.py": `\uFEFF${workspace.read("shop.py").replaceAll("\n", "\r\n")}` });
      await workspace.engine.refresh();
      assert.deepEqual(workspace.runtime.allCalls(), before);
      await workspace.trace();
      assert.deepEqual(workspace.runtime.allCalls(), before);
    });

    it("does not read the traces again on a save", async () => {
      assert.equal(testIds().length, 2);
      writeFileSync(join(workspace.store, "traces", workspace.traceFiles()[0]!), "unreadable now");
      await workspace.edit("shop.py", "RATE = 2", "RATE = 4");
      assert.equal(testIds().length, 2);
    });

    it("tells what changed since a test was traced", async () => {
      assert.deepEqual(changes(), { files: NONE, symbols: NONE, configuration: [], dataFiles: [] });
      workspace.write({ "new.py": "def new(): pass\n", "uv.lock": "", "pytest.ini": "[pytest]\naddopts = -q\n" });
      await workspace.edit("test_shop.py", "def test_total():", "def test_total():  # A comment.");
      await workspace.edit("shop.py", "RATE = 2", "RATE = 3");
      await workspace.edit("shop.py", "def unused():\n    return price(0)\n", "");
      assert.deepEqual(changes(), {
        files: { added: ["new.py"], changed: ["shop.py", "test_shop.py"], deleted: [] },
        symbols: { added: ["new.py", "new.py::new"], changed: ["shop.py::RATE"], deleted: ["shop.py::unused"] },
        configuration: ["pytest.ini", "uv.lock"],
        dataFiles: [],
      });
    });

    it("tells which data files changed, whatever their line endings", async () => {
      workspace.write({ "a.txt": "a\n", "b.txt": "b\n" });
      await workspace.edit(
        "test_shop.py",
        "def test_total():",
        "def test_total():\n    open('a.txt').close(), open('b.txt').close()",
      );
      await workspace.trace();
      workspace.write({ "a.txt": "a\r\n", "b.txt": "c\n" });
      assert.deepEqual(changes().dataFiles, ["b.txt"]);
    });

    it("records a file that is edited after it was loaded as the version that ran", async () => {
      const prepared = await workspace.prepare();
      await workspace.run(prepared);
      await workspace.edit(
        "shop.py",
        "def refund(item):\n    return -price(item)",
        "def first(): pass\ndef refund(item):\n    return 1",
      );
      await workspace.ingest(prepared);
      assert.deepEqual(workspace.callers("shop.py::price"), ["refund stale", "total x2"]);
      assert.equal(workspace.runtime.hasRun("shop.py::first"), false);
    });

    it("records a file that is edited before it is loaded as the new version", async () => {
      const prepared = await workspace.prepare();
      await workspace.edit("shop.py", "RATE = 2", "RATE = 2\n\n\n\n\ndef first(): pass");
      await workspace.run(prepared);
      await workspace.ingest(prepared);
      assert.deepEqual(sitesOfPrice(), [20, 16]);
      assert.deepEqual(changes().files, NONE);
    });

    it("marks a version that was never indexed as stale", async () => {
      const prepared = await workspace.prepare();
      workspace.write({ "shop.py": `\n\n\n\n\n\n${SHOP["shop.py"]}` });
      await workspace.run(prepared);
      workspace.write({ "shop.py": SHOP["shop.py"]! });
      assert.match((await workspace.ingest(prepared)).warnings.join(), /Edited during the run.*shop\.py/);
      assert.deepEqual(workspace.callers("shop.py::refund"), ["test_refund stale"]);
    });
  });

  describe("tests that come and go", () => {
    it("hides a deleted test with its calls, and shows it when it returns", async () => {
      await workspace.edit("test_shop.py", "def test_refund():\n    assert refund(1) == -2\n", "");
      assert.deepEqual([testIds(), workspace.callers("shop.py::price")], [["test_total"], ["total x2"]]);
      for (let run = 0; run < 5; run++) await workspace.trace();
      assert.equal(workspace.traceFiles().length, 1);
      workspace.write(SHOP);
      await workspace.engine.refresh();
      assert.deepEqual(
        [testIds(), workspace.callers("shop.py::price")],
        [
          ["test_refund", "test_total"],
          ["refund", "total x2"],
        ],
      );
    });

    it("hides a parameter that pytest no longer lists, until its version of the file returns", async () => {
      const withCases = (cases: string) => ({
        "test_cases.py": `import pytest\n@pytest.mark.parametrize("n", ${cases})\ndef test_n(n): pass\n`,
      });
      const cases = async (list: string, args?: string[]) => {
        workspace.write(withCases(list));
        await workspace.engine.refresh();
        if (args) await workspace.trace(args);
        return testIds().filter((id) => id.startsWith("test_n"));
      };
      assert.deepEqual(await cases("[1, 'a::b']", []), ["test_n[1]", "test_n[a::b]"]);
      assert.deepEqual(await cases("[1, 3]", ["test_cases.py::test_n[1]"]), ["test_n[1]"]);
      assert.deepEqual(workspace.runtime.untracedTests(), ["test_cases.py::test_n[3]"]);
      assert.deepEqual(await cases("[1, 'a::b']"), ["test_n[1]", "test_n[a::b]"]);
    });
  });

  describe("partial runs", () => {
    it("keeps the doctests and the tests of one file", async () => {
      await workspace.edit("test_shop.py", "from shop", '"""\n>>> 1\n1\n"""\nfrom shop');
      await workspace.trace(["--doctest-modules"]);
      await workspace.trace(["--doctest-modules", "-k", "total"]);
      assert.deepEqual(testIds(), ["test_refund", "test_shop", "test_total"]);
    });

    const untouched = (state: string) => {
      assert.deepEqual(workspace.callers("shop.py::price"), ["refund", "total x2"]);
      assert.equal(workspace.runtime.traceOf("test_shop.py::test_refund")!.state.tracedAt, state);
    };

    for (const [name, args] of [
      ["-k", ["-k", "total"]],
      ["--collect-only", ["--collect-only"]],
    ] as const) {
      it(`keeps the other tests after ${name}`, async () => {
        const { tracedAt } = workspace.runtime.summary()!;
        await workspace.trace([...args]);
        untouched(tracedAt);
      });
    }

    for (const [name, statement, exitCode] of [
      ["Ctrl-C", "raise KeyboardInterrupt", 2],
      ["a crash", "import os; os._exit(70)", 70],
    ] as const) {
      it(`updates only the tests that finished before ${name}`, async () => {
        const { tracedAt } = workspace.runtime.summary()!;
        workspace.write({
          "conftest.py": `def pytest_runtest_call(item):\n    if "refund" in item.name:\n        ${statement}\n`,
        });
        await workspace.engine.refresh();
        assert.equal((await workspace.trace([], { exitCode })).tests, 1);
        untouched(tracedAt);
        assert.ok(workspace.runtime.traceOf("test_shop.py::test_total")!.state.tracedAt > tracedAt);
      });
    }

    it("keeps the tests of a file that cannot be collected, and names the file", async () => {
      await workspace.edit("test_shop.py", "from shop", "import missing\nfrom shop");
      await workspace.trace([], { exitCode: 2 });
      assert.deepEqual([testIds().length, workspace.runtime.untracedTests()], [2, ["test_shop.py"]]);
    });

    it("counts a fixture that two runs share once, and compacts to the same answers", async () => {
      workspace.write({
        "conftest.py":
          "import pytest, shop\n@pytest.fixture(scope='session', autouse=True)\ndef warm():\n    shop.unused()\n",
      });
      await workspace.engine.refresh();
      await workspace.trace(["-k", "total"]);
      await workspace.trace(["-k", "refund"]);
      assert.deepEqual(workspace.callers("shop.py::unused"), ["warm"]);
      const answers = ({ runtime }: TracedWorkspace) => [
        runtime.allCalls(),
        runtime.tests(),
        runtime.tests().map(({ id }) => runtime.coverageOf("shop.py", id)),
        runtime.coverageOf("shop.py"),
        runtime.tests().map(({ id }) => [runtime.traceOf(id)!.symbols, runtime.traceOf(id)!.fixtures]),
      ];
      const before = answers(workspace);
      const file = join(tempFolder(), "all.trace");
      exportTraces(workspace.engine.project, file);
      workspace.remove("../store/traces");
      importTraces(workspace.engine.project, [file]);
      await workspace.engine.refresh();
      assert.deepEqual(answers(workspace), before);
    });
  });

  describe("files that cannot be used", () => {
    const traceFile = (name: string) => join(workspace.store, "traces", name);

    it("sets a damaged file aside, says so, and loads the rest", async () => {
      const whole = readFileSync(traceFile(workspace.traceFiles()[0]!));
      writeFileSync(traceFile("cut.trace"), whole.subarray(0, whole.length / 2));
      writeFileSync(
        traceFile("shape.trace"),
        gzipSync('{"format":"callweave-trace","version":1,"sources":[],"runs":[{}]}'),
      );
      await workspace.engine.refresh();
      assert.equal(testIds().length, 2);
      assert.equal(workspace.notices.filter((notice) => /is damaged .* set aside/.test(notice)).length, 2);
      assert.ok(existsSync(traceFile("cut.trace.damaged")) && !existsSync(traceFile("cut.trace")));
    });

    it("leaves a newer version's file alone, even when it compacts", async () => {
      writeFileSync(traceFile("newer.trace"), gzipSync('{"format":"callweave-trace","version":99}'));
      const file = join(tempFolder(), "all.trace");
      exportTraces(workspace.engine.project, file);
      for (let count = 0; count < 4; count++) importTraces(workspace.engine.project, [file]);
      await workspace.engine.refresh();
      assert.deepEqual(workspace.callers("shop.py::price"), ["refund", "total x2"]);
      assert.match(workspace.notices.join(), /format 99.*Update Callweave/);
      assert.deepEqual(workspace.traceFiles().slice(1), ["newer.trace"]);
    });
  });
});
