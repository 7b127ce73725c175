// One window for all of these, since each takes long to open: two roots, one with no commit, on code-server's remote host.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TestRepository } from "../../support/git";
import { tempFolder, Workspace } from "../../support/workspace";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";
import { copyOfProject } from "../support/profile";

/** Each test notes that it ran, and the last waits for leave to end. */
const SLOW_TESTS = `import os, time
import pytest
from shop.money import round_cents

def note(name):
    with open(os.path.join(os.environ["SIGNALS"], "ran"), "a") as file:
        file.write(name + " ")

def test_first():
    note("first")

@pytest.mark.filterwarnings("ignore")
def test_second():
    note("second")

def test_waits():
    with open(os.path.join(os.environ["SIGNALS"], "waiting"), "w") as file:
        file.write(str(os.getpid()))
    while not os.path.exists(os.path.join(os.environ["SIGNALS"], "go")):
        time.sleep(0.05)
`;
/** The same path and name as in the shop. */
const LEDGER = {
  "shop/money.py":
    "def round_cents(amount):\n    return amount\n\n\ndef book(amount):\n    return round_cents(amount)\n",
  "package.json": '{ "scripts": { "test": "node --test" } }',
  "sum.js": "exports.sum = (a, b) => a + b;\n",
  "sum.test.js":
    'const { sum } = require("./sum");\nconst { test } = require("node:test");\ntest("sums", () => void sum(1, 2));\n',
};

/** Lets a test cut the window's connections to its host. */
const NOTE_SOCKETS = `globalThis.sockets = [];
globalThis.WebSocket = class extends WebSocket {
  constructor(...args) {
    super(...args);
    sockets.push(this);
  }
};`;
/** The server does not answer a close, and the browser would wait 20 s for that before it tells the window. */
const CUT_SOCKETS = `sockets.splice(0).map((socket) => {
  socket.close();
  socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
}).length`;

describe("the editor where people use it", () => {
  const signals = new Workspace();
  const temporary = tempFolder();
  let ledger: Workspace;
  const editor = useWindow({
    workspace() {
      const shop = copyOfProject();
      new TestRepository(shop.root).commit("Start", { "tests/test_slow.py": SLOW_TESTS });
      return shop;
    },
    otherRoots() {
      ledger = new Workspace(LEDGER);
      new TestRepository(ledger.root);
      return { ledger };
    },
    settings: { "comments.openView": "never", "testing.automaticallyOpenTestResults": "neverOpen" },
    prepare: ({ env }) => Object.assign(env, { SIGNALS: signals.root, TMPDIR: temporary }),
  });
  const terminal = () => editor.page.locator(".terminal-wrapper.active .xterm-rows");
  const inTerminal = (text: string) => terminal().filter({ hasText: text }).waitFor();
  const signal = (name: string) => readFileSync(signals.path(name), "utf8");

  /** Starts the shop's tests, and returns the runner's process id once five have finished and the last one waits. */
  async function startSlowRun(): Promise<number> {
    for (const name of ["waiting", "go"]) if (existsSync(signals.path(name))) signals.remove(name);
    await editor.openFile("tests/test_slow.py");
    await editor.runCommand("Callweave: Trace Tests");
    return eventually(() => Number(signal("waiting")) || assert.fail("The last test has not started."));
  }

  describe("with several roots", () => {
    it("keeps apart files of one path, and has Show Usages in each", async () => {
      await editor.openFile("shop/cart.py");
      await editor.contextMenu("self.prices = []", "prices", "Show Usages");
      const peek = editor.page.locator(".peekview-widget");
      await peek.locator(".monaco-list-row", { hasText: "sum(self.prices)" }).waitFor();
      await editor.screenshot("usages");
      await editor.page.keyboard.press("Escape");

      await editor.pickInPalette("ledger", "money.py");
      await editor.expectLens("def round_cents(amount):", "1 static caller");
      await editor.pickInPalette("shop • shop", "money.py");
      await editor.expectLens("def round_cents(amount):", "3 static callers");
    });

    it("asks which root to trace when no file tells, and uses that root's runner", async () => {
      await editor.runCommand("View: Close All Editors");
      await editor.runCommand("Callweave: Trace Tests");
      await editor.page.getByPlaceholder("Which folder?").waitFor();
      await editor.pick("ledger");
      await inTerminal("Callweave traced 1 test");
      assert.equal(existsSync(signals.path("ran")), false);
    });
  });

  describe("in a repository with no commit", () => {
    it("takes every file for new, and reviews them", async () => {
      await editor.openFile("sum.js");
      await editor.runCommand("Callweave: Focus on Impact of My Changes View");
      await editor.view("Impact of My Changes").expectText(/book.*added/);
      await editor.view("Impact of My Changes").expectText("no commit yet");
      await editor.screenshot("no-commit");
      await editor.runCommand("Callweave: Review My Changes");
      await editor.page.locator(".review-widget", { hasText: "No test is known to reach" }).first().waitFor();
      await editor.screenshot("no-commit-review");
      assert.doesNotMatch(editor.log(), /\[error\]/);
    });

    it("replaces that review's summary with a clean one's", async () => {
      await editor.graph.frame.getByText("1 finding").first().waitFor();
      new TestRepository(ledger.root).commit("Start");
      ledger.write({ "sum.js": "exports.sum = (a, b) => b + a;\n" });
      await editor.openFile("sum.js");
      await editor.runCommand("Callweave: Review My Changes");
      await editor.graph.frame
        .getByText(/0 findings/)
        .first()
        .waitFor();
      assert.equal(await editor.page.locator(".tab", { hasText: "Callweave Review" }).count(), 1);
      await editor.runCommand("View: Close All Editors");
    });
  });

  describe("while tests run", () => {
    it("runs the test whose decorator holds the cursor", async () => {
      await editor.openFile("tests/test_slow.py");
      await editor.page.locator(".testing-run-glyph").first().waitFor();
      await editor.clickWord("filterwarnings", "filterwarnings");
      await editor.runCommand("Test: Run Test at Cursor");
      await editor.page.locator(".testing-run-glyph.codicon-testing-passed-icon").waitFor();
      assert.equal(signal("ran"), "second ");
    });

    it("keeps the finished tests after a reload, says so, and leaves nothing behind", async () => {
      const runner = await startSlowRun();
      await editor.page.addInitScript(NOTE_SOCKETS);
      await editor.reload();
      await editor.notification(/stopped when the window closed or reloaded.*5 finished tests/).waitFor();
      await editor.screenshot("reloaded-run");
      await eventually(() => assert.throws(() => process.kill(runner, 0)));
      const stored = readdirSync(editor.profile.userData, { recursive: true, encoding: "utf8" });
      assert.deepEqual(
        [...stored, ...readdirSync(temporary)].filter((path) => /callweave-run-|\.activity$/.test(path)),
        [],
      );
      await editor.openFile("shop/cart.py");
      await eventually(async () => assert.match((await editor.lenses())["def add(self, price):"]!, /2 tests/));
    });

    it("leaves no problem after Ctrl-C", async () => {
      await startSlowRun();
      await terminal().click({ force: true });
      await editor.page.keyboard.press("Control+C");
      await inTerminal("The tests were stopped. Callweave kept the trace of 5 finished tests.");
      await inTerminal("terminated with exit code: 2");
      await editor.runCommand("Problems: Focus on Problems View");
      await editor.page.locator(".markers-panel").waitFor();
      await editor.screenshot("interrupted-run");
      assert.doesNotMatch((await editor.problems()).join(), /KeyboardInterrupt/);
    });

    it("says what Terminate Task kept", async () => {
      await startSlowRun();
      await editor.runCommand("Tasks: Terminate Task");
      await editor.pick("Trace tests");
      await editor.notification("The tests were stopped. Callweave kept the trace of 5 finished tests.").waitFor();
    });

    it("does not blame the terminal for a runner that is missing", async () => {
      ledger.write({
        "package.json": '{ "scripts": { "test": "vitest" } }',
        "sum.test.js": 'import { it } from "vitest";\nit("sums", () => {});\n',
      });
      await editor.openFile("sum.js");
      await editor.runCommand("Callweave: Trace Tests");
      await editor.notification(/vitest.*npm install/).waitFor();
      await inTerminal("terminated with exit code: 2");
      await editor.screenshot("missing-runner");
      assert.doesNotMatch((await terminal().textContent())!, /failed to launch/);
    });
  });

  describe("on a remote host", () => {
    before(function () {
      if (process.env.CALLWEAVE_TEST_VSCODE) this.skip();
    });

    it("goes on with a run while the connection is lost", async () => {
      await startSlowRun();
      const cut = await editor.page.evaluate(CUT_SOCKETS);
      assert.ok(Number(cut) >= 2, "The window has one connection to the server and one to the extension host.");
      signals.write({ go: "" });
      await inTerminal("Callweave traced 6 tests");
    });

    it("gives an agent paths of the host, and opens its configuration there", async () => {
      await editor.openFile("shop/cart.py");
      await editor.runCommand("Callweave: Connect");
      await editor.pick("Cursor");
      await editor.notification("this machine's").getByRole("button", { name: "Open File" }).click();
      await editor.page.locator('.monaco-editor[data-uri^="vscode-remote://"][data-uri$="mcp.json"]').waitFor();
      const { command, args } = JSON.parse(editor.workspace.read(join(".cursor", "mcp.json"))).mcpServers.callweave;
      assert.deepEqual([command, args[0]].map(existsSync), [true, true]);
    });
  });
});
