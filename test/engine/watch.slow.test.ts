import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Debouncer } from "../../src/engine/watch/debouncer";
import type { Engine, UpdateSummary } from "../../src/engine/engine-api";
import { writeAtomically } from "../../src/platform/atomic-write";
import { CLI, Workspace } from "../support/workspace";
import { assertEqualsFreshIndex } from "./fresh-index";
import { SHOP, until } from "./projects";

/** The inodes that this process has asked Linux to watch. */
function watchedInodes(): number[] {
  const texts = readdirSync("/proc/self/fdinfo")
    .map((fd) => `/proc/self/fdinfo/${fd}`)
    .filter(existsSync)
    .map((path) => readFileSync(path, "utf8"));
  return [...texts.join().matchAll(/^inotify wd:\w+ ino:(\w+)/gm)].map((match) => parseInt(match[1]!, 16));
}

describe("watching", () => {
  let workspace: Workspace;
  beforeEach(() => (workspace = new Workspace(SHOP)));
  afterEach(() => workspace.close());

  async function follow(engine: Engine, recursive: boolean, steps: [change: () => void, isSeen: () => boolean][]) {
    await engine.watch({ debounceMs: 20, recursive });
    for (const [change, isSeen] of steps) {
      // Long enough for the refresh that follows a restart, which would hide a missing watcher.
      await sleep(200);
      change();
      await until(isSeen);
    }
    await assertEqualsFreshIndex(engine);
  }

  for (const recursive of process.platform === "linux" ? [false, true] : [true]) {
    const how = recursive ? ", with one watcher" : "";
    it(`follows saves, new folders, renames, deletions and ignore rules${how}`, async () => {
      workspace.write({ ".gitignore": "gen/", "gen/a.py": "" });
      const engine = await workspace.open();
      const has = (id: string) => engine.project.graph.symbol(id) !== undefined;
      await follow(engine, recursive, [
        [
          () => writeAtomically(workspace.path("shop/prices.py"), "def cost(): pass"),
          () => has("shop/prices.py::cost"),
        ],
        [() => workspace.write({ "new/deep/a.py": "" }), () => has("new/deep/a.py")],
        [() => workspace.write({ "new/deep/a.py": "def f(): pass" }), () => has("new/deep/a.py::f")],
        [() => workspace.rename("new", "moved"), () => has("moved/deep/a.py") && !has("new/deep/a.py")],
        [() => workspace.write({ "shop/A.marko": "cost" }), () => engine.project.unread.placesOf("cost").length > 0],
        [() => workspace.remove("web"), () => !has("web/app.ts")],
        [() => workspace.write({ ".gitignore": "" }), () => has("gen/a.py")],
        [() => workspace.write({ "gen/a.py": "def g(): pass" }), () => has("gen/a.py::g")],
        [() => workspace.write({ ".callweave.toml": '[project]\nexclude = ["gen"]' }), () => !has("gen/a.py")],
      ]);
    });

    it(`follows changes inside a renamed folder${how}`, async () => {
      workspace.write({ "old/deep/a.py": "" });
      const engine = await workspace.open();
      const has = (path: string) => engine.project.graph.file(path) !== undefined;
      await follow(engine, recursive, [
        [() => workspace.rename("old", "moved"), () => has("moved/deep/a.py")],
        [() => workspace.write({ "moved/deep/b.py": "" }), () => has("moved/deep/b.py")],
      ]);
    });
  }

  it("makes one update of a burst, and none after it has stopped", async () => {
    const engine = await workspace.open();
    const updates: UpdateSummary[] = [];
    const stop = await engine.watch({ onUpdate: (update) => updates.push(update) });
    for (const name of ["a", "b", "c"]) workspace.write({ [`${name}.py`]: "" });
    await until(() => updates.length > 0);
    await stop();
    workspace.write({ "d.py": "" });
    await sleep(500);
    assert.deepEqual(
      updates.map(({ added }) => added),
      [["a.py", "b.py", "c.py"]],
    );
  });

  if (process.platform === "linux") {
    it("watches no ignored folder", async () => {
      const ignored = ["node_modules/x", "gen", "vendor", "env"];
      workspace.write({
        ...Object.fromEntries(ignored.map((folder) => [`${folder}/a.js`, ""])),
        ".gitignore": "gen",
        "env/pyvenv.cfg": "",
      });
      const stop = await (await workspace.open({ ignore: ["vendor/**"] })).watch({ debounceMs: 20 });
      const watched = () =>
        [...ignored, "shop", "web"].filter((folder) => watchedInodes().includes(statSync(workspace.path(folder)).ino));
      await until(() => watched().join() === "shop,web");
      workspace.write({ ".gitignore": "web" });
      await until(() => watched().join() === "gen,shop");
      await stop();
      assert.deepEqual(watched(), []);
    });
  }

  it("reports a root that is gone, and carries on when it is back", async () => {
    const engine = await workspace.open();
    const errors: any[] = [];
    await engine.watch({ debounceMs: 20, onError: (error) => errors.push(error) });
    workspace.remove("");
    await until(() => errors.some(({ code }) => code === "SOURCE_NOT_FOUND"));
    workspace.write({ "back.py": "" });
    await until(() => engine.project.graph.file("back.py"));
    await sleep(200);
    workspace.write({ "back.py": "def f(): pass" });
    await until(() => engine.project.graph.symbol("back.py::f"));
  });

  it("announces a new trace", async () => {
    const engine = await workspace.open();
    let announced = false;
    engine.onDidChange(() => (announced = true));
    await engine.watch({ debounceMs: 20 });
    await sleep(200);
    writeAtomically(`${workspace.store}/traces/1.trace`, "");
    await until(() => announced);
  });

  it("from the command line takes --ignore, and saves when it is interrupted", async () => {
    const child = spawn(process.execPath, [CLI, "watch", "--debounce-ms", "20", "--ignore", "web/**"], {
      cwd: workspace.root,
      env: workspace.env,
    });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
    try {
      await until(() => output.includes("Watching"));
      workspace.write({ "web/new.ts": "", "new.py": "" });
      await until(() => output.includes("1 file added"));
    } finally {
      child.kill("SIGINT");
    }
    // One process cannot interrupt another on Windows: it kills it.
    if (process.platform === "win32") return;
    assert.deepEqual(await once(child, "exit"), [0, null]);
    const { stdout } = await workspace.cli(["update", "--dry-run"]);
    assert.equal(stdout, "added    web/app.ts\nadded    web/new.ts\nadded    web/view.ts\n");
  });
});

describe("the debouncer", () => {
  it("runs though the pokes never pause", async () => {
    let runs = 0;
    const debouncer = new Debouncer(30, async () => void runs++);
    const poker = setInterval(() => debouncer.poke(), 1);
    await until(() => runs > 0).finally(() => clearInterval(poker));
    await debouncer.stop();
  });

  it("waits longer after each failure, whatever the pokes", async () => {
    const times: number[] = [];
    const debouncer = new Debouncer(1, async () => {
      if (times.push(performance.now()) < 3) throw new Error("not yet");
    });
    const poker = setInterval(() => debouncer.poke(), 5);
    await until(() => times.length >= 3).finally(() => clearInterval(poker));
    await debouncer.stop();
    assert.ok(times[1]! - times[0]! > 450 && times[2]! - times[1]! > 950, String(times));
  });
});
