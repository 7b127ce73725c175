import assert from "node:assert/strict";
import { closeSync, existsSync, openSync, readdirSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { followTestEvents } from "../../src/runtime/launch/test-events";
import { runners } from "../runners/script-projects";
import { INSTALL_TIMEOUT_MS, newestPython, PYTEST_ENV, SHOP, TracedWorkspace } from "../runtime/support";
import { Workspace } from "../support/workspace";

const CANCELLED = `import pathlib, time, pytest

@pytest.fixture
def server():
    yield
    pathlib.Path("torn-down").touch()

def test_waits(server):
    time.sleep(200)
`;

async function testsFor(workspace: Workspace, symbol: string, ...options: string[]) {
  const { stdout } = await workspace.cli(["tool", "tests_for", JSON.stringify({ symbol }), ...options]);
  return JSON.parse(stdout).data.map(({ id }: { id: string }) => id);
}

async function succeeds(workspace: Workspace, args: string[], options: Parameters<Workspace["cli"]>[1] = {}) {
  const { status, stdout, stderr } = await workspace.cli(args, { ...options, env: { ...PYTEST_ENV, ...options.env } });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

if (process.platform === "win32") {
  describe("on Windows", function () {
    this.timeout(INSTALL_TIMEOUT_MS);

    it("takes a root in any letter case for one project, and traces there", async () => {
      const workspace = new Workspace({ ...SHOP, "Büro/Maß.py": "def größe(): pass\n" });
      const env = { CALLWEAVE_STORE: "" };
      await succeeds(workspace, ["trace", "--python", newestPython()], { env, cwd: workspace.root.toLowerCase() });
      const root = workspace.root.toUpperCase().replaceAll("\\", "/");
      const tests = await succeeds(workspace, ["tool", "tests_for", '{"symbol":"refund"}', "--root", root], { env });
      assert.match(tests, /test_shop\.py::test_refund/);
      assert.match(await succeeds(workspace, ["find", "größe"]), /Büro\/Maß\.py::größe/);
    });

    it("takes a file as the shell completes it", async () => {
      const workspace = new Workspace({
        "app/a.py": "from app.b import g\ndef f(): g()\n",
        "app/b.py": "def g(): pass\n",
      });
      const full = workspace.path("app/b.py");
      for (const file of [".\\app\\b.py", full, full[0]!.toLowerCase() + full.slice(1)])
        assert.match(await succeeds(workspace, ["related", file]), /^app\/a\.py /, file);
      assert.match((await workspace.cli(["related", "APP\\B.py"])).stderr, /Did you mean app\/b\.py/);
      assert.match(await succeeds(workspace, ["callers", "app\\b.py::g"]), /app\/a\.py::f/);
    });

    it("follows a file whose name changes only in case", async () => {
      const workspace = new Workspace({ "cart.py": "def pay(): pass\n" });
      const engine = await workspace.open();
      // Wine takes a direct rename for no change.
      workspace.rename("cart.py", "between");
      workspace.rename("between", "Cart.py");
      await engine.refresh({ paths: ["cart.py", "Cart.py"] });
      assert.deepEqual(
        engine.project.graph.files().map(({ path }) => path),
        ["Cart.py"],
      );
      await workspace.close();
    });

    it("answers while another program holds the saved graph open, and leaves no half of a file", async () => {
      const workspace = new Workspace({ "a.py": "" });
      await succeeds(workspace, ["index"]);
      const names = readdirSync(workspace.store, { withFileTypes: true }).filter((entry) => entry.isFile());
      const held = names.map(({ name }) => openSync(join(workspace.store, name), "r"));
      workspace.write({ "a.py": "def fresh(): pass\n" });
      assert.match(await succeeds(workspace, ["find", "fresh"]), /a\.py::fresh/);
      held.forEach((descriptor) => closeSync(descriptor));
      assert.match(await succeeds(workspace, ["find", "fresh"]), /a\.py::fresh/);
      assert.deepEqual(
        readdirSync(workspace.store).filter((name) => name.endsWith(".tmp")),
        [],
      );
    });

    it("starts a Python that is a batch file, and passes its arguments on whole", async () => {
      const workspace = new Workspace({ ...SHOP, "my bin/python.cmd": `@"${newestPython()}" %*\r\n` });
      await succeeds(workspace, ["trace", "--python", "my bin\\python.cmd", "--", "-k", "total or (nothing and more)"]);
      assert.deepEqual(await testsFor(workspace, "price"), ["test_shop.py::test_total"]);
    });

    it("lets a cancelled run tear its fixtures down, and shows its output in any script", async () => {
      const greeting = "def test_greets():\n    print('Zoë 日本')\n";
      const workspace = await TracedWorkspace.create({
        "pytest.ini": "",
        "test_a.py": greeting,
        "test_b.py": CANCELLED,
      });
      const prepared = await workspace.prepare(["-s"], { events: true });
      const cancel = new AbortController();
      const stop = followTestEvents(prepared.handle, (event) => {
        if (event.type === "started" && event.id.endsWith("waits")) setTimeout(() => cancel.abort(), 2000);
      });
      const { output } = await workspace.run(prepared, cancel.signal);
      stop();
      await workspace.ingest(prepared);
      assert.ok(existsSync(workspace.path("torn-down")), output);
      assert.match(output, /Zoë 日本/);
      assert.deepEqual(
        workspace.runtime.tests().map(({ id }) => id),
        ["test_a.py::test_greets"],
      );
    });

    it("traces unittest", async () => {
      const test = "import unittest, shop\nclass T(unittest.TestCase):\n    def test_it(self): shop.price(1)\n";
      const workspace = new Workspace({ "shop.py": SHOP["shop.py"]!, "test_it.py": test });
      await succeeds(workspace, ["trace", "--runner", "unittest", "--python", newestPython()]);
      assert.deepEqual(await testsFor(workspace, "price"), ["test_it.py::T::test_it"]);
    });

    for (const [script, header] of [
      ["node --test", 'import { it } from "node:test";'],
      ["mocha", ""],
      ["vitest run", 'import { it } from "vitest";'],
      ["jest", undefined],
    ] as const) {
      it(`traces ${script}`, async () => {
        const isModule = header !== undefined;
        const load = isModule
          ? `${header}import { pay } from "../src/cart.js";`
          : 'const { pay } = require("../src/cart");';
        const workspace = new Workspace({
          "package.json": JSON.stringify({ type: isModule ? "module" : "commonjs", scripts: { test: script } }),
          "src/cart.js": `function pay() {}\n${isModule ? "export { pay };" : "module.exports = { pay };"}\n`,
          "test/cart.test.js": `${load}\nit("pays", () => { pay(); });\n`,
        });
        // Wine has no links, so its script puts the runners above every project.
        if (!existsSync(join(tmpdir(), "node_modules")))
          symlinkSync(runners().modules, workspace.path("node_modules"), "junction");
        await succeeds(workspace, ["trace"]);
        assert.deepEqual(await testsFor(workspace, "src/cart.js::pay"), ["test/cart.test.js::pays"]);
      });
    }
  });
}
