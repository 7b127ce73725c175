import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { assetPath, buildInfo } from "../../src/platform/assets";
import { Resolver } from "../../src/resolve/resolver";
import { snapshotPath } from "../../src/store/snapshot";
import { INSTALL_TIMEOUT_MS, TracedWorkspace } from "../runtime/support";
import { CLI, tempFolder, Workspace } from "../support/workspace";
import { assertEqualsFreshIndex, callersOf } from "./fresh-index";
import { manyFiles, SHOP, until } from "./projects";

const FILES = {
  ...SHOP,
  "test_cart.py": "from shop.cart import Cart\n\ndef test_total():\n    assert Cart().total()\n",
};
const PRICE = "shop/prices.py::price";

/** Loaded into the CLI, it kills the process at its Nth step of saving or, after half a write, within it. */
const KILLER = `
  const fs = require("node:fs");
  let steps = Number(process.env.KILL_AT);
  const die = () => process.kill(process.pid, "SIGKILL");
  const { writeFileSync, renameSync } = fs;
  fs.writeFileSync = (file, data) => --steps ? writeFileSync(file, data) : die(writeFileSync(file, data.slice(0, data.length / 2)));
  fs.renameSync = (from, to) => { if (!--steps) die(); renameSync(from, to); if (!--steps) die(); };
  const { prototype } = require("node:worker_threads").Worker, { emit } = prototype;
  let messages = 0;
  prototype.emit = function (name, ...rest) {
    if (name === "message" && ++messages === 40 && !--steps) die();
    return emit.call(this, name, ...rest);
  };
`;

describe("surviving", () => {
  let traces: string;
  let workspace: Workspace;
  const snapshots = () => readdirSync(workspace.store).filter((name) => name.includes(".snapshot"));

  before(async function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    const traced = await TracedWorkspace.create(FILES);
    await traced.trace();
    await traced.close();
    traces = join(traced.store, "traces");
  });
  beforeEach(() => {
    workspace = new Workspace(FILES);
    cpSync(traces, join(workspace.store, "traces"), { recursive: true });
  });
  afterEach(() => workspace.close());

  /** The next process has the right graph, and the trace. */
  async function assertNothingLost() {
    const engine = await workspace.open();
    await assertEqualsFreshIndex(engine);
    assert.deepEqual(
      engine.project.runtime.testsFor(PRICE).map(({ id }) => id),
      ["test_cart.py::test_total"],
    );
    await workspace.close();
  }

  it("a kill while parsing and at each step of saving, with and without an older snapshot", async function () {
    this.timeout(180_000);
    const killer = join(tempFolder(), "killer.cjs");
    writeFileSync(killer, KILLER);
    const killedAt = (step: number) =>
      spawnSync(process.execPath, ["--require", killer, CLI, "update"], {
        cwd: workspace.root,
        env: { ...workspace.env, KILL_AT: `${step}` },
      }).status !== 0;
    // This fills the code cache, whose writes would count as steps.
    await workspace.cli(["update", "--store", tempFolder()]);
    workspace.write(manyFiles(70));
    assert.ok(killedAt(1));
    assert.deepEqual(snapshots(), []);
    workspace.remove("many");
    assert.ok(killedAt(5));
    assert.match(snapshots().join(), /^[^,]+\.tmp$/);
    await assertNothingLost();
    let step = 1;
    for (; workspace.write({ "shop/more.py": `def f${step}(): pass` }), killedAt(step); step++)
      await assertNothingLost();
    assert.deepEqual([step, workspace.notices], [5, []]);
  });

  it("a truncated, altered or garbage snapshot", async () => {
    await assertNothingLost();
    const good = readFileSync(snapshotPath(workspace.store));
    const altered = Buffer.from(good.toString("latin1").replace("Cart.total", "Cart.fatal"), "latin1");
    const damaged = [
      Buffer.alloc(0),
      good.subarray(0, 24),
      good.subarray(0, -4096),
      altered,
      Buffer.from("garbage".repeat(999)),
    ];
    for (const bytes of damaged) {
      writeFileSync(snapshotPath(workspace.store), bytes);
      await assertNothingLost();
      await assertNothingLost();
      assert.match(
        workspace.notices.splice(0).join("\n"),
        /^The saved graph .* is damaged, so it is rebuilt from the source\.$/,
      );
    }
  });

  if (process.platform !== "win32") {
    it("a disk that fills up in the middle of a write", async () => {
      await assertNothingLost();
      const before = readFileSync(snapshotPath(workspace.store));
      workspace.write({ "more.py": "from shop.prices import price\nprice(1)\n" });
      const limited = ["-c", 'ulimit -f 16 && exec "$@"', "sh", process.execPath, CLI, "callers", "price"];
      const { status, stdout, stderr } = spawnSync("sh", limited, {
        cwd: workspace.root,
        env: workspace.env,
        encoding: "utf8",
      });
      assert.deepEqual([status, stdout.includes("more.py")], [0, true]);
      assert.match(stderr, /The graph cannot be saved in .*Answers are still right/);
      assert.deepEqual([snapshots().length, readFileSync(snapshotPath(workspace.store)).equals(before)], [1, true]);
      await assertNothingLost();
    });

    it("a read-only store", async () => {
      await assertNothingLost();
      workspace.write({ "more.py": "from shop.prices import price\nprice(1)\n" });
      // Permissions do not bind the superuser, so there the CLI gives up its rights once it has started.
      const unprivileged = join(tempFolder(), "unprivileged.cjs");
      writeFileSync(unprivileged, "if (process.getuid() === 0) process.setuid(65534);");
      for (const folder of ["..", "../.."]) chmodSync(join(workspace.store, folder), 0o755);
      chmodSync(workspace.store, 0o555);
      const env = { NODE_OPTIONS: `--require ${JSON.stringify(unprivileged)}` };
      const { status, stdout, stderr } = await workspace.cli(["callers", "price"], { env });
      chmodSync(workspace.store, 0o755);
      assert.deepEqual([status, stdout.includes("more.py")], [0, true], stderr);
      assert.match(stderr, /The graph cannot be saved in .*permission denied/);
      await assertNothingLost();
    });
  }

  it("a store that cannot be made, with one notice", async () => {
    const engine = await workspace.open({ store: workspace.path("test_cart.py/store") });
    await engine.save();
    await engine.save();
    assert.deepEqual(callersOf(engine, PRICE), ["shop/cart.py::Cart.total"]);
    assert.equal(workspace.notices.filter((notice) => notice.includes("cannot be saved")).length, 1);
  });

  it("two versions on one folder", async () => {
    const other = tempFolder();
    for (const part of ["package.json", "dist", "grammars"])
      cpSync(assetPath(part), join(other, part), { recursive: true });
    writeFileSync(join(other, "dist", "build.json"), JSON.stringify({ ...buildInfo(), derivation: "0123456789ab" }));
    const otherUpdate = () =>
      spawnSync(process.execPath, [join(other, "dist", "cli.js"), "update"], {
        cwd: workspace.root,
        env: workspace.env,
        encoding: "utf8",
      }).stdout;
    await assertNothingLost();
    assert.match(otherUpdate(), /added +shop\/cart.py/);
    workspace.write({ "new.py": "" });
    assert.equal((await workspace.cli(["update"])).stdout, "added    new.py\n");
    assert.equal(otherUpdate(), "added    new.py\n");
    assert.equal(snapshots().length, 2);
    await assertNothingLost();
  });

  it("what old versions and killed writers left, which is cleaned up", async () => {
    const daysOld = {
      "graph-v1-a.snapshot": 1,
      "graph-v1-b.snapshot": 2,
      "graph-v0-c.snapshot": 3,
      "notes.snapshot": 99,
      "graph-v1-a.snapshot.live.tmp": 0,
      "graph-v1-a.snapshot.dead.tmp": 1,
    };
    for (const [name, days] of Object.entries(daysOld)) {
      const time = Date.now() / 1000 - days * 86_400;
      writeFileSync(join(workspace.store, name), "");
      utimesSync(join(workspace.store, name), time, time);
    }
    await assertNothingLost();
    const gone = Object.keys(daysOld).filter(
      (name) => !statSync(join(workspace.store, name), { throwIfNoEntry: false }),
    );
    assert.deepEqual(gone, ["graph-v0-c.snapshot", "graph-v1-a.snapshot.dead.tmp"]);
  });

  describe("a resolver that throws", () => {
    const { resolve, update } = Resolver.prototype;
    afterEach(() => Object.assign(Resolver.prototype, { resolve, update }));

    it("on one file, which alone is marked", async () => {
      Resolver.prototype.resolve = function (path) {
        if (path === "shop/__init__.py") throw new RangeError("too deep");
        return resolve.call(this, path);
      };
      const engine = await workspace.open();
      const problems = engine.project.graph
        .files()
        .flatMap(({ path, problem }) => (problem ? `${path}: ${problem}` : []));
      assert.deepEqual(problems, ["shop/__init__.py: its calls could not be resolved (too deep)"]);
      assert.deepEqual(callersOf(engine, PRICE), ["shop/cart.py::Cart.total"]);
      Resolver.prototype.resolve = resolve;
      workspace.write({ "shop/__init__.py": "\n", "shop/prices.py": "" });
      await engine.refresh();
      await assertEqualsFreshIndex(engine);
    });

    it("in an update, which becomes a rebuild", async () => {
      const engine = await workspace.open();
      Resolver.prototype.update = () => {
        Resolver.prototype.update = update;
        throw new Error("lost");
      };
      workspace.write({ "shop/prices.py": "" });
      await engine.refresh({ paths: ["shop/prices.py"] });
      assert.deepEqual(workspace.notices, ["Indexing failed: lost. The graph is rebuilt from the source."]);
      await assertEqualsFreshIndex(engine);
    });
  });

  it("a watching engine, three MCP servers and the CLI on one store while files change", async function () {
    this.timeout(180_000);
    const editor = await workspace.open();
    await editor.watch({ debounceMs: 5, onUpdate: () => void editor.save() });
    const servers = await Promise.all(
      [1, 2, 3].map(async () => {
        const client = new Client({ name: "test", version: "1" });
        const transport = new StdioClientTransport({
          command: process.execPath,
          args: [CLI, "mcp"],
          cwd: workspace.root,
          env: workspace.env,
        });
        await client.connect(transport);
        return client;
      }),
    );
    try {
      for (let round = 1; round <= 12; round++) {
        workspace.write({ "more.py": `from shop.prices import price\ndef round${round}(): price(1)\n` });
        const asked = servers.map((client) =>
          client.callTool({ name: "find_callers", arguments: { symbol: "price" } }),
        );
        const fromCli = round % 4 === 0 ? [workspace.cli(["callers", "price", "--json"])] : [];
        for (const answer of await Promise.all([...asked, ...fromCli])) {
          assert.deepEqual([...new Set(JSON.stringify(answer).match(/round\d+/g))], [`round${round}`]);
        }
      }
      for (const client of servers) {
        assert.match(
          JSON.stringify(await client.callTool({ name: "tests_for", arguments: { symbol: "price" } })),
          /test_total/,
        );
      }
    } finally {
      await Promise.all(servers.map((client) => client.close()));
    }
    await until(() => editor.project.graph.symbol("more.py::round12"));
    await workspace.close();
    await assertNothingLost();
    assert.deepEqual([workspace.notices, snapshots().length], [[], 1]);
  });
});
