import assert from "node:assert/strict";
import { existsSync, readdirSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { graphLines } from "../../bench/support/graph-lines";
import type { Progress } from "../../src/model/progress";
import { snapshotPath } from "../../src/store/snapshot";
import { Workspace } from "../support/workspace";
import { assertEqualsFreshIndex, callersOf } from "./fresh-index";
import { manyFiles, SHOP, until } from "./projects";

describe("the engine", () => {
  let workspace: Workspace;
  beforeEach(() => (workspace = new Workspace(SHOP)));
  afterEach(() => workspace.close());

  it("indexes, writes nothing into the project, and parses only what changed after reopening", async () => {
    const before = readdirSync(workspace.root, { recursive: true });
    const lines = graphLines((await workspace.open()).project.graph);
    await workspace.close();
    assert.deepEqual(readdirSync(workspace.root, { recursive: true }), before);

    const engine = await workspace.open({ refresh: false });
    assert.deepEqual(graphLines(engine.project.graph), lines);
    workspace.write({ "web/app.ts": `\n${SHOP["web/app.ts"]}`, "shop/cart.py": SHOP["shop/cart.py"] });
    const { changed, parsed, resolved } = await engine.refresh();
    assert.deepEqual({ changed, parsed, resolved }, { changed: ["web/app.ts"], parsed: 1, resolved: 1 });
    await assertEqualsFreshIndex(engine);
  });

  it("takes an empty folder", async () => {
    const { project } = await new Workspace().open();
    assert.deepEqual([project.graph.files(), project.graph.countsByLanguage()], [[], {}]);
  });

  it("fixes the edges from untouched files when a function is renamed", async () => {
    const engine = await workspace.open();
    assert.deepEqual(callersOf(engine, "shop/prices.py::price"), ["shop/cart.py::Cart.total"]);
    workspace.write({ "shop/prices.py": SHOP["shop/prices.py"].replace("def price", "def cost") });
    await engine.refresh();
    assert.deepEqual(engine.project.graph.edgesFrom("shop/cart.py::Cart.total", "calls"), []);
    assert.equal(engine.project.graph.importsIn("shop/cart.py")[0]!.broken, true);
    workspace.write(SHOP);
    await engine.refresh();
    assert.deepEqual(callersOf(engine, "shop/prices.py::price"), ["shop/cart.py::Cart.total"]);
  });

  it("keeps other files' edges when symbols come before their target", async () => {
    const engine = await workspace.open();
    workspace.write({ "shop/prices.py": `def first(): pass\n${SHOP["shop/prices.py"]}` });
    assert.equal((await engine.refresh()).resolved, 1);
    assert.deepEqual(callersOf(engine, "shop/prices.py::price"), ["shop/cart.py::Cart.total"]);
    await assertEqualsFreshIndex(engine);
  });

  it("sees a write of the same size, at once or with its time set back", async () => {
    const engine = await workspace.open();
    for (let version = 10; version < 40; version++) {
      workspace.write({ "a.py": `def f${version}(): pass` });
      utimesSync(workspace.path("a.py"), 1000, 1000);
      const answer = await engine.callTool("get_source", { symbol: `f${version}` });
      assert.ok(answer.ok, JSON.stringify(answer));
    }
  });

  it("lists pending changes without making them", async () => {
    const engine = await workspace.open();
    workspace.write({ "new.py": "", "shop/cart.py": "" });
    workspace.rename("web", "site");
    const expected = {
      added: ["new.py", "site/app.ts", "site/view.ts"],
      changed: ["shop/cart.py"],
      deleted: ["web/app.ts", "web/view.ts"],
    };
    assert.deepEqual(await engine.pendingChanges(), expected);
    const { added, changed, deleted } = await engine.refresh();
    assert.deepEqual({ added, changed, deleted }, expected);
  });

  it("refreshes given files and folders alone, but everything the first time", async () => {
    const engine = await workspace.open({ refresh: false });
    assert.equal((await engine.refresh({ paths: ["shop/cart.py"] })).added.length, Object.keys(SHOP).length);
    workspace.write({ "shop/cart.py": "", "shop/prices.py": "" });
    workspace.remove("web");
    const { changed, deleted } = await engine.refresh({ paths: [workspace.path("shop/cart.py"), "web"] });
    assert.deepEqual([changed, deleted], [["shop/cart.py"], ["web/app.ts", "web/view.ts"]]);
  });

  it("announces changes to the graph and the configuration, and nothing else", async () => {
    const engine = await workspace.open();
    let announced = 0;
    engine.onDidChange(() => announced++);
    const counts = [];
    for (const files of [SHOP, { "a.py": "" }, { ".callweave.toml": '[project]\nname = "x"' }, { "a.txt": "" }]) {
      workspace.write(files);
      await engine.refresh();
      counts.push(announced);
    }
    assert.deepEqual(counts, [0, 1, 2, 2]);
  });

  it("does not rewrite the snapshot for each edit, nor when nothing changed", async () => {
    await sleep(60);
    const engine = await workspace.open();
    await engine.save();
    const written = () => statSync(snapshotPath(workspace.store)).ctimeMs;
    const first = written();
    await engine.refresh();
    await engine.save();
    workspace.write({ "a.py": "" });
    await engine.refresh();
    await sleep(400);
    assert.equal(written(), first);
    await engine.close();
    assert.notEqual(written(), first);
  });

  for (const phase of ["Parsing", "Resolving calls"]) {
    it(`shows no part of a first index that is cancelled in ${phase}`, async () => {
      const engine = await workspace.open({ refresh: false });
      const controller = new AbortController();
      const onProgress = (progress: Progress) => {
        assert.deepEqual(engine.project.graph.files(), []);
        if (progress.phase === phase) controller.abort();
      };
      await assert.rejects(engine.refresh({ signal: controller.signal, onProgress }), { code: "CANCELLED" });
      assert.deepEqual(engine.project.graph.files(), []);
      await engine.refresh();
      await assertEqualsFreshIndex(engine);
    });
  }

  it("shows the old graph during a large update, and after one that is cancelled", async () => {
    const engine = await workspace.open();
    const before = graphLines(engine.project.graph);
    workspace.write({ ...manyFiles(70), "shop/prices.py": "" });
    const controller = new AbortController();
    const cancelled = engine.refresh({
      signal: controller.signal,
      onProgress: ({ done }) => done === 20 && controller.abort(),
    });
    await assert.rejects(cancelled, { code: "CANCELLED" });
    const { parsed } = await engine.refresh({
      onProgress: () => assert.deepEqual(graphLines(engine.project.graph), before),
    });
    assert.equal(parsed, 71);
    await assertEqualsFreshIndex(engine);
  });

  it("serves overlapping calls in turn, and lets a waiting one be cancelled", async () => {
    const engine = await workspace.open({ refresh: false });
    const controller = new AbortController();
    const calls = [engine.refresh(), engine.refresh({ signal: controller.signal }), engine.refresh()];
    controller.abort();
    const results = await Promise.all(
      calls.map((call) =>
        call.then(
          ({ parsed }) => parsed,
          ({ code }) => code,
        ),
      ),
    );
    assert.deepEqual(results, [Object.keys(SHOP).length, "CANCELLED", 0]);
  });

  it("lends the graph with files swapped, and leaves the live one alone", async () => {
    const engine = await workspace.open();
    const { project } = engine;
    const before = graphLines(project.graph);
    const swapped = {
      "shop/prices.py": "def cost(): pass\n",
      "old/a.py": "import shop.prices\n",
      "node_modules/a.js": "",
    };
    const files = new Map<string, string | undefined>([...Object.entries(swapped), ["web/view.ts", undefined]]);
    const lent = await project.withFiles(files, graphLines);
    assert.deepEqual(graphLines(project.graph), before);
    workspace.write(swapped);
    workspace.remove("web/view.ts");
    await engine.refresh();
    assert.deepEqual(lent, graphLines(project.graph));
  });

  it("brings the same graph back after an idle while, though the store is gone", async () => {
    const engine = await workspace.open({ idleMs: 20 });
    const before = graphLines(engine.project.graph);
    await until(() => existsSync(snapshotPath(workspace.store)));
    rmSync(workspace.store, { recursive: true });
    assert.deepEqual(graphLines(engine.project.graph), before);
    workspace.write({ "shop/prices.py": "" });
    assert.equal((await engine.refresh()).parsed, 1);
    await assertEqualsFreshIndex(engine);
  });

  it("lets go again after a read brought the graph back", async () => {
    const { project } = await workspace.open({ idleMs: 20 });
    let releases = 0;
    for (const expected of [1, 2]) {
      project.onceIdle(() => releases++);
      assert.ok(project.graph.symbol("shop/prices.py::price"));
      await until(() => releases === expected);
    }
  });

  it("reads only indexed files, and none that became a link out of the root", async () => {
    const outside = new Workspace({ "secret.py": "key = 1" });
    workspace.write({ ".env": "KEY=1" });
    const { project } = await workspace.open();
    for (const path of [".env", outside.path("secret.py"), "../project/shop/cart.py"]) {
      assert.throws(() => project.readSource(path), { code: "FILE_NOT_FOUND" });
    }
    workspace.remove("shop/cart.py");
    symlinkSync(outside.path("secret.py"), workspace.path("shop/cart.py"));
    assert.throws(() => project.readSource("shop/cart.py"), { code: "PERMISSION_DENIED" });
  });

  it("keeps two roots apart, even in one store", async () => {
    const other = new Workspace({ ...SHOP, "shop/cart.py": "" });
    const engines = [await workspace.open(), await other.open({ store: workspace.store })];
    assert.deepEqual(
      engines.map((engine) => callersOf(engine, "shop/prices.py::price").length),
      [1, 0],
    );
    await workspace.close();
    await other.close();
    await assertEqualsFreshIndex(await workspace.open());
  });

  it("answers with an error when the root is gone, and names the languages that it knows", async () => {
    await assert.rejects(workspace.open({ languages: ["cobol"] }), { code: "INVALID_ARGUMENT", message: /python/ });
    const engine = await workspace.open();
    workspace.remove("");
    const answer = await engine.callTool("graph_status", {});
    assert.equal(!answer.ok && answer.error.code, "SOURCE_NOT_FOUND");
  });
});
