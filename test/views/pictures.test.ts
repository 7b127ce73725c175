import assert from "node:assert/strict";
import { findHubs } from "../../src/architecture/hubs";
import { buildDashboard } from "../../src/views/dashboard/dashboard";
import { symbolDetails } from "../../src/views/details";
import { shares } from "../../webview/dashboard/shares";
import { mermaidOf } from "../../webview/graph/exports/diagram";
import { ViewIndex } from "../../webview/graph/view-index";
import { matrixOf } from "../../webview/graph/matrix/matrix-model";
import { SHOP } from "../support/shop";
import { type Files, Workspace } from "../support/workspace";
import { HARBOUR } from "./harbour";
import { edgesOf, viewOf } from "./support";

/** A module for each name, which imports the modules that its text lists. */
function importing(modules: Record<string, string>): Files {
  const text = (names: string) => names.replace(/\w+ ?/g, (name) => `import ${name.trim()}\n`);
  return Object.fromEntries(Object.entries(modules).map(([name, names]) => [`${name}.py`, text(names)]));
}

describe("the impact view", () => {
  it("opens on the routes that are reached, with the way there, and folds the tests", async () => {
    const test = "from core.boats import moor\n\n\ndef test_moor():\n    moor(1)\n";
    const engine = await new Workspace({ ...HARBOUR, "test_app.py": test }).open();
    const request = { kind: "impact", subject: "core/boats.py::berth", options: { depth: "1" } } as const;
    const view = await viewOf(engine, request);
    assert.equal(view.summary, "Reaches 1 route");
    assert.equal(view.start, "api/app.py::POST /api/boats");
    assert.deepEqual(edgesOf(view), ["+1 test -> berth", "POST /api/boats -(add_boat)> moor", "moor -> berth"]);
    assert.ok(edgesOf(await viewOf(engine, { ...request, open: ["\ntests"] })).includes("test_moor -> moor"));
    const all = await viewOf(engine, { ...request, options: { reach: "all", depth: "5" } });
    assert.ok(edgesOf(all).includes("onBook -> send"));
  });

  it("tells the routes that it reaches from those that it only may", async () => {
    const engine = await new Workspace({
      "app.py": `from flask import Flask
app = Flask(__name__)
def sail(): pass
def row(): pass
@app.get("/sail")
def by_sail(): sail()
@app.get("/any")
def by_any(windy): (sail if windy else row)()
`,
    }).open();
    const { summary } = await viewOf(engine, { kind: "impact", subject: "app.py::sail" });
    assert.equal(summary, "Reaches 1 route. May also reach 1 route");
  });
});

describe("the module map", () => {
  it("leaves out possible calls, which run against the layers, and says which tests it hides", async () => {
    const engine = await new Workspace({
      "base/job.py": "class Job:\n    def run(self):\n        self.step()\n\n    def step(self):\n        pass\n",
      "app/mail.py": "from base.job import Job\n\n\nclass Mail(Job):\n    def step(self):\n        pass\n",
      "tests/test_mail.py": "import app.mail\n",
    }).open();
    const view = await viewOf(engine, { kind: "modules" });
    assert.deepEqual(edgesOf(view), ["app/ -> base/"]);
    assert.match(view.notes.join(), /Left out: 1 call.*Hidden: 1 test file, with all of tests\//);
    const all = await viewOf(engine, { kind: "modules", options: { provenance: "any" } });
    assert.deepEqual(edgesOf(all), ["app/ -> base/", "base/ -> app/"]);
  });

  it("draws the requests between two programs, and none within one", async () => {
    const workspace = new Workspace(HARBOUR);
    const engine = await workspace.open();
    const view = await viewOf(engine, { kind: "modules" });
    assert.deepEqual(edgesOf(view), ["api/ -> core/", "web/ -> api/"]);
    assert.deepEqual(edgesOf({ ...view, edges: view.edges.filter(({ isHop }) => isHop) }), ["web/ -> api/"]);
    workspace.write({ "core/ping.py": 'import requests\n\n\ndef ping():\n    requests.get("/api/boats")\n' });
    await engine.refresh();
    assert.deepEqual(edgesOf(await viewOf(engine, { kind: "modules" })), edgesOf(view));
    assert.ok(
      edgesOf(await viewOf(engine, { kind: "modules", options: { provenance: "any" } })).includes("core/ -> api/"),
    );
  });

  it("is a matrix where it would be a tangle, with only what closes a cycle above the diagonal", async () => {
    const names = [..."kjihgfedcba"];
    const modules = Object.fromEntries(names.map((name, at) => [name, names.slice(at + 1).join(" ")]));
    const engine = await new Workspace(importing({ ...modules, a: "d" })).open();
    const view = await viewOf(engine, { kind: "modules" });
    assert.ok(view.isMatrix);
    const { nodes, cells } = matrixOf(view);
    assert.deepEqual(
      nodes.map(({ label }) => label[0]),
      names,
    );
    const above = cells.filter(({ row, column }) => row < column);
    assert.deepEqual(
      above.map(({ row, column, isFault }) => [names[column], names[row], isFault]),
      [["a", "d", true]],
    );
  });
});

describe("the cycles view", () => {
  it("has every member, and ranks the cuts by what they free", async () => {
    const engine = await new Workspace(importing({ hub: "a x", a: "b", b: "c", c: "hub", x: "hub" })).open();
    const { nodes, ranking, summary } = await viewOf(engine, { kind: "cycles" });
    assert.equal(nodes.length, 5);
    assert.equal(summary, "1 cycle through 5 files, undone by 2 cuts");
    assert.deepEqual(
      ranking!.rows.map(({ text }) => text),
      ["frees 3 files (a.py, b.py, c.py), leaving 2", "frees 2 files (hub.py, x.py), which ends the cycle"],
    );
  });
});

describe("a view as Mermaid", () => {
  it("tells files of one name apart, and has its title", async () => {
    const engine = await new Workspace({ "a/base.py": "import b.base\n", "b/base.py": "import a.base\n" }).open();
    const text = mermaidOf(new ViewIndex(await viewOf(engine, { kind: "cycles" })));
    for (const part of ['["a/base.py"]', '["b/base.py"]', "Import cycles", "frees 2 files"])
      assert.ok(text.includes(part), text);
  });
});

describe("a view of callers", () => {
  it("leads to the call, whose line the details reach however long the caller is", async () => {
    const engine = await new Workspace({
      "a.py": `def f():\n    pass\n\ndef g():\n${"    pass\n".repeat(90)}    f()\n`,
    }).open();
    const { nodes } = await viewOf(engine, { kind: "callers", subject: "a.py::f" });
    assert.deepEqual(nodes[1]!.calls, [{ file: "a.py", line: 95, column: 4 }]);
    const { source } = await symbolDetails(engine.project, "a.py::g", 95);
    assert.equal(source.lines[95 - source.firstLine], "    f()");
  });

  for (const [change, subject, edit, expected] of [
    ["a rename", "shop/money.py::rounded", (text) => text.replaceAll("rounded", "in_cents"), "shop/money.py::in_cents"],
    [
      "a rename of its class",
      "shop/cart.py::Cart.add",
      (text) => text.replaceAll(/\bCart/g, "Basket"),
      "shop/cart.py::Basket.add",
    ],
    ["a move of its file", "shop/money.py::rounded", undefined, "shop/coins.py::rounded"],
  ] as [string, string, ((text: string) => string) | undefined, string][]) {
    it(`follows ${change}`, async () => {
      const workspace = new Workspace(SHOP);
      const [engine, file] = [await workspace.open(), subject.split("::")[0]!];
      await viewOf(engine, { kind: "callers", subject });
      if (edit) workspace.write({ [file]: edit(workspace.read(file)) });
      else workspace.rename(file, "shop/coins.py");
      await engine.refresh();
      assert.equal((await viewOf(engine, { kind: "callers", subject })).renamed?.subject, expected);
    });
  }

  it("takes no other function for one that was deleted", async () => {
    const workspace = new Workspace({ "a.py": "def f(a):\n    pass\n\n\ndef g(a):\n    pass\n" });
    const [engine, request] = [await workspace.open(), { kind: "callers", subject: "a.py::f" } as const];
    await viewOf(engine, request);
    workspace.write({ "a.py": "def g(a):\n    pass\n\n\ndef h(b, c):\n    pass\n" });
    await engine.refresh();
    await assert.rejects(viewOf(engine, request), /no longer in the code/);
  });
});

describe("the dashboard", () => {
  it("has shares that add up, and gives 100% only for all", () => {
    assert.deepEqual(shares([446, 337, 217]), ["44%", "34%", "22%"]);
    assert.deepEqual(shares([999, 1, 0]), ["99%", "1%", "0%"]);
    assert.deepEqual(shares([0, 0]), ["–", "–"]);
  });

  it("takes no helper of the tests for a hub", async () => {
    const engine = await new Workspace({
      "boats.py": "def moor():\n    pass\n",
      "test_boats.py": "from boats import moor\ndef build():\n    moor()\ndef test_build():\n    build()\n",
    }).open();
    assert.deepEqual(
      (await buildDashboard(engine.project)).hubs.rows.map(({ name }) => name),
      ["moor"],
    );
  });

  it("takes no wrapper for a hub", async () => {
    const users = [1, 2, 3].map((n) => `def user${n}():\n    slow()\n`).join("");
    const engine = await new Workspace({
      "lazy.py": "def lazy(f):\n    def wrapper():\n        return f()\n    return wrapper\n",
      "a.py": `from lazy import lazy\ndef work():\n    pass\nslow = lazy(work)\n${users}def main():\n    user1()\n`,
    }).open();
    assert.equal(findHubs(engine.project, {})[0]!.symbol.name, "wrapper");
    const names = (await buildDashboard(engine.project)).hubs.rows.map(({ name }) => name);
    assert.ok(names.includes("user1") && !names.includes("lazy.wrapper"), String(names));
  });
});
