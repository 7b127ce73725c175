import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { INSTALL_TIMEOUT_MS, newestPython, PYTEST_ENV, SHOP } from "../runtime/support";
import { CLI, tempFolder, Workspace } from "../support/workspace";

describe("callweave trace", () => {
  const trace = (workspace: Workspace, args: string[], cwd?: string) =>
    workspace.cli(["trace", "--python", newestPython(), ...args], { env: PYTEST_ENV, cwd });
  const testsForPrice = async (workspace: Workspace) => {
    const { stdout } = await workspace.cli(["tool", "tests_for", '{"symbol":"price"}']);
    return JSON.parse(stdout).data.map(({ id }: { id: string }) => id);
  };

  before(function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    newestPython();
  });

  it("passes its arguments on, and exits as pytest did", async () => {
    const workspace = new Workspace({
      ...SHOP,
      "more/test_more.py": "def test_no():\n    assert False\n",
      ".callweave.toml": "",
    });
    const passed = await trace(workspace, ["--", "-q", "-k", "total"]);
    assert.deepEqual([passed.status, passed.stderr], [0, "Traced 1 test and 2 call edges.\n"]);
    assert.match(passed.stdout, /1 passed, 2 deselected/);
    assert.equal((await trace(workspace, ["test_more.py"], workspace.path("more"))).status, 1);
    assert.equal((await trace(workspace, ["--", "--no-such-option"])).status, 4);
    assert.deepEqual(await testsForPrice(workspace), ["test_shop.py::test_total"]);
  });

  it("exits with 2 and the fix when there is no such Python", async () => {
    const { status, stderr } = await new Workspace(SHOP).cli(["trace", "--python", "no-such-python"]);
    assert.equal(status, 2);
    assert.match(stderr, /There is no Python at no-such-python/);
  });

  it("carries traces from two shards to a checkout at another path", async () => {
    const files = [];
    for (const name of ["total", "refund"]) {
      const [shard, file] = [new Workspace(SHOP), join(tempFolder(), "new folder", "ci.trace")];
      assert.equal((await trace(shard, ["--out", file, "--", "-k", name])).status, 0);
      assert.ok(!gunzipSync(readFileSync(file)).includes(shard.root));
      files.push("--import", file);
    }
    const checkout = new Workspace(SHOP);
    assert.match((await checkout.cli(["trace", ...files])).stderr, /Imported the traces of 2 tests/);
    assert.deepEqual(await testsForPrice(checkout), ["test_shop.py::test_refund", "test_shop.py::test_total"]);

    const refused = await new Workspace({ "other.py": "" }).cli(["trace", ...files]);
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, /a trace of another project/);
  });

  it("refuses to import what is no trace", async () => {
    const workspace = new Workspace(SHOP);
    assert.match(
      (await workspace.cli(["trace", "--import", "shop.py"])).stderr,
      /shop\.py cannot be read as a trace.*--out/,
    );
    assert.match(
      (await workspace.cli(["trace", "--import", "missing"])).stderr,
      /Cannot read missing: it does not exist/,
    );
  });

  // Windows ends a process at once, whatever the signal.
  if (process.platform !== "win32") {
    it("stores the tests that finished when it is interrupted", async () => {
      const waiting = "import time\ndef test_waits():\n    print('waiting', flush=True)\n    time.sleep(50)\n";
      const workspace = new Workspace({ ...SHOP, "test_waits.py": waiting });
      const env = { ...workspace.env, ...PYTEST_ENV };
      const child = spawn(process.execPath, [CLI, "trace", "--python", newestPython(), "--", "-s"], {
        cwd: workspace.root,
        env,
      });
      child.stdout.on("data", (text) => text.includes("waiting") && !child.killed && child.kill("SIGINT"));
      assert.deepEqual(await once(child, "close"), [2, null]);
      assert.equal((await testsForPrice(workspace)).length, 2);
    });
  }
});
