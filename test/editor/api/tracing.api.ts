import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as vscode from "vscode";
import { assetPath } from "../../../src/platform/assets";
import { eventually } from "../support/eventually";
import {
  diagnosticsOf,
  exitCodeOf,
  expectLenses,
  extension,
  folder,
  uriOf,
  useScratchFiles,
} from "../support/in-editor";

const { Run, Debug, Coverage } = vscode.TestRunProfileKind;
const PYTHON = process.env.CALLWEAVE_TEST_PYTHON!;
const TESTS = "tests/test_shop.py";

async function tracedTests(): Promise<string[]> {
  const engine = (await extension()).engines.holding(folder("shop").uri)!;
  return (await engine.ask("testsFor", ["shop/cart.py::Cart.total"])).map(({ label }) => label);
}

async function testItem(id: string): Promise<vscode.TestItem> {
  const { controller } = (await extension()).testing;
  // Or the item could be one of a file as an earlier test wrote it.
  await vscode.commands.executeCommand("callweave.updateIndex");
  const under = (items: vscode.TestItemCollection): vscode.TestItem[] =>
    [...items].flatMap(([, item]) => [item, ...under(item.children)]);
  return eventually(() => under(controller.items).find((item) => item.id === id) ?? assert.fail(`No item ${id}`));
}

/** A thread is the active item while it still runs. */
function stoppedFrame(): Promise<vscode.DebugStackFrame> {
  return eventually(() => {
    const item = vscode.debug.activeStackItem;
    return item && "frameId" in item ? item : assert.fail("Not stopped");
  });
}

/** Runs a profile, and returns what it told the editor. */
async function runProfile(
  kind: vscode.TestRunProfileKind,
  include: vscode.TestItem[],
  exclude: vscode.TestItem[] = [],
) {
  const { controller, profiles } = (await extension()).testing;
  const profile = profiles.find((candidate) => candidate.kind === kind)!;
  const seen = {
    profile,
    run: undefined as any,
    outcomes: {} as any,
    messages: [] as any[],
    coverage: [] as vscode.FileCoverage[],
  };
  const { createTestRun } = controller;
  controller.createTestRun = (request) => {
    const run = (seen.run = createTestRun(request)) as any;
    for (const outcome of ["passed", "failed", "skipped", "errored"]) {
      const report = run[outcome];
      run[outcome] = (item: vscode.TestItem, ...rest: unknown[]) => {
        seen.outcomes[item.id.split("::").at(-1)!] = outcome;
        if (rest[0] instanceof vscode.TestMessage) seen.messages.push(rest[0]);
        report(item, ...rest);
      };
    }
    const { addCoverage } = run;
    run.addCoverage = (file: vscode.FileCoverage) => (seen.coverage.push(file), addCoverage(file));
    return run;
  };
  try {
    await profile.runHandler(
      new vscode.TestRunRequest(include, exclude, profile),
      new vscode.CancellationTokenSource().token,
    );
  } finally {
    controller.createTestRun = createTestRun;
  }
  return seen;
}

describe("tracing", () => {
  const write = useScratchFiles();
  before(extension);

  async function runConfiguredTask(task: object): Promise<number | undefined> {
    const label = `Task ${Date.now()}`;
    const tasks = vscode.workspace.getConfiguration("tasks", folder("shop"));
    await tasks.update("tasks", [{ type: "callweave", label, ...task }], vscode.ConfigurationTarget.WorkspaceFolder);
    const found = await eventually(
      async () => (await vscode.tasks.fetchTasks()).find(({ name }) => name === label) ?? assert.fail(),
    );
    return exitCodeOf(() => vscode.tasks.executeTask(found));
  }

  it("runs only the tests that reach one function", async () => {
    const argument = { folder: String(folder("shop").uri), symbol: "shop/money.py::format_price" };
    assert.equal(
      await exitCodeOf(() => vscode.commands.executeCommand("callweave.traceTestsForFunction", argument)),
      0,
    );
    assert.deepEqual(await tracedTests(), ["test_empty_cart"]);
  });

  it("notices a trace that was made in a terminal", async () => {
    const args = [assetPath("dist", "cli.js"), "trace", "--python", PYTHON, "--", "-k", "half"];
    execFileSync(process.execPath, args, {
      cwd: folder("shop").uri.fsPath,
      env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    });
    await eventually(async () => assert.deepEqual(await tracedTests(), ["test_empty_cart", "test_half_price"]));
  });

  it("runs a task of tasks.json, ends as pytest did, and matches its failures", async () => {
    write("shop/tests/test_wrong.py", "def test_wrong():\n    assert 1 == 2\n");
    assert.equal(await runConfiguredTask({ args: ["-k", "wrong"], problemMatcher: "$callweave-pytest" }), 1);
    const failures = () =>
      diagnosticsOf("shop/tests/test_wrong.py", "pytest").map((d) => [d.range.start.line + 1, d.message]);
    await eventually(() => assert.deepEqual(failures(), [[2, "AssertionError"]]));
  });

  it("fails a task whose Python is missing", async () => {
    assert.equal(await runConfiguredTask({ python: "/no/such/python" }), 2);
  });

  it("lists tests from the source, and reports each outcome with its place", async () => {
    const source = [
      "import pytest",
      "class TestSizes:",
      "    @pytest.mark.parametrize('size', ['a::b', 'big'])",
      "    def test_size(self, size):",
      "        assert size != 'big'",
      "@pytest.mark.skip",
      "def test_later(): ...",
      "def test_left_out(): ...",
    ];
    write("shop/tests/test_more.py", source.join("\n"));
    const size = await testItem("tests/test_more.py::TestSizes::test_size");
    assert.equal(size.range?.start.line, 2);
    const leftOut = await testItem("tests/test_more.py::test_left_out");
    const { outcomes, messages } = await runProfile(Run, [await testItem("tests/test_more.py")], [leftOut]);
    assert.deepEqual(outcomes, { "b]": "passed", "test_size[big]": "failed", test_later: "skipped" });
    assert.equal(messages[0].location.range.start.line, 4);
    assert.deepEqual([...size.children].map(([, { label }]) => label).sort(), ["[a::b]", "[big]"]);
  });

  it("gives the coverage of a run, and of each test in it", async () => {
    const { coverage, profile, run } = await runProfile(Coverage, [await testItem(TESTS)]);
    const file = coverage.find(({ uri }) => uri.path === uriOf("shop/shop/discounts.py").path)!;
    const { token } = new vscode.CancellationTokenSource();
    const ran = (details: vscode.FileCoverageDetail[]) =>
      details.filter(({ executed }) => executed).map(({ location }) => (location as vscode.Position).line + 1);
    assert.deepEqual(ran(await profile.loadDetailedCoverage!(run, file, token)), [1, 4, 5, 8, 9, 12, 14]);
    const half = file.includesTests!.find(({ label }) => label === "test_half_price")!;
    assert.deepEqual(ran(await profile.loadDetailedCoverageForTest!(run, file, half, token)), [5, 14]);
  });

  it("stops at a breakpoint in the Debug profile, and still traces", async () => {
    write(
      "shop/tests/test_debug.py",
      "from shop.views import checkout, Cart\n\ndef test_checkout():\n    checkout(Cart())\n",
    );
    const breakpoint = new vscode.SourceBreakpoint(
      new vscode.Location(uriOf("shop/shop/orders.py"), new vscode.Position(5, 0)),
    );
    vscode.debug.addBreakpoints([breakpoint]);
    const running = runProfile(Debug, [await testItem("tests/test_debug.py::test_checkout")]);
    const { session, threadId } = await stoppedFrame();
    const { stackFrames } = await session.customRequest("stackTrace", { threadId });
    assert.deepEqual([stackFrames[0].name, stackFrames[0].line], ["place_order", 6]);
    vscode.debug.removeBreakpoints([breakpoint]);
    await session.customRequest("continue", { threadId });
    assert.deepEqual((await running).outcomes, { test_checkout: "passed" });
    await expectLenses("shop/shop/orders.py", ["5: 2 static callers · 1 runtime caller, 1 call", "5: 1 test"]);
  });

  it("traces from a launch configuration", async () => {
    write("shop/tests/test_launch.py", "from shop.cart import Cart\n\ndef test_launched():\n    Cart().total()\n");
    const configuration = { type: "callweave", request: "launch", name: "Mine", args: ["-k", "launched"] };
    assert.ok(await vscode.debug.startDebugging(folder("shop"), configuration));
    await eventually(async () => assert.ok((await tracedTests()).includes("test_launched")));
  });

  describe("of JavaScript, beside Python", () => {
    const SOURCE = "exports.half = function half(n) {\n  if (n < 0) return 0;\n  return n / 2;\n};\n";
    const TEST = [
      'const { describe, it } = require("node:test");',
      'const assert = require("node:assert");',
      'const { half } = require("./half");',
      'describe("sizes", () => {',
      '  it("halves [4]", () => assert.equal(half(4), 2));',
      '  it("is wrong", () => {',
      "    assert.equal(half(-1), 1);",
      "  });",
      "});",
    ];
    beforeEach(() => {
      write("shop/half.js", SOURCE);
      write("shop/half.test.js", TEST.join("\n"));
    });

    it("lists tests from the source, and gives their outcomes and coverage", async () => {
      assert.equal((await testItem("half.test.js::sizes::halves [4]")).range?.start.line, 4);
      const { outcomes, messages, coverage } = await runProfile(Coverage, [await testItem("half.test.js")]);
      assert.deepEqual(outcomes, { "halves [4]": "passed", "is wrong": "failed" });
      assert.equal(messages[0].location.range.start.line, 6);
      const file = coverage.find(({ uri }) => uri.path === uriOf("shop/half.js").path)!;
      assert.deepEqual([file.statementCoverage.covered, file.includesTests!.length], [3, 2]);
      await expectLenses("shop/half.js", ["1: 2 static callers · 2 runtime callers, 2 calls", "1: 2 tests"]);
    });

    it("runs a task for one runner", async () => {
      assert.equal(
        await runConfiguredTask({ runner: "node", args: ["--test-name-pattern=halves", "half.test.js"] }),
        0,
      );
    });

    it("stops at a breakpoint in the Debug profile", async () => {
      // The editor drops a file's breakpoints when it hears, late, that an earlier test deleted the file.
      write("shop/debugged.js", SOURCE);
      write("shop/half.test.js", TEST.join("\n").replace("./half", "./debugged"));
      const place = new vscode.Location(uriOf("shop/debugged.js"), new vscode.Position(2, 0));
      const breakpoint = new vscode.SourceBreakpoint(place);
      vscode.debug.addBreakpoints([breakpoint]);
      const running = runProfile(Debug, [await testItem("half.test.js::sizes::halves [4]")]);
      const { session, threadId } = await stoppedFrame();
      const { stackFrames } = await session.customRequest("stackTrace", { threadId });
      assert.deepEqual([stackFrames[0].source.path, stackFrames[0].line], [place.uri.fsPath, 3]);
      vscode.debug.removeBreakpoints([breakpoint]);
      await session.customRequest("continue", { threadId });
      assert.deepEqual((await running).outcomes, { "halves [4]": "passed" });
    });
  });
});
