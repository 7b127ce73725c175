import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import type { Engine } from "../../src/engine/engine-api";
import type { GraphStatus } from "../../src/tools/graph/graph-status";
import { TestRepository } from "../support/git";
import { Workspace } from "../support/workspace";
import { assertEqualsFreshIndex } from "./fresh-index";

async function ask<Data>(engine: Engine, tool: string, args: object = {}) {
  const { data, meta } = await engine.callTool(tool, args);
  return { data: data as Data, warnings: meta.warnings };
}

describe("the project's text outside the graph", () => {
  let workspace: Workspace;
  beforeEach(() => {
    workspace = new Workspace({
      "shop.py": "def total():\n    return 1\n",
      "web/Cart.marko": "<script setup>\r\nsubtotal()\r\ntotal()\r\n</script>\r\n",
      "templates/mail.txt": "{{ order.total }}\n",
      "notes.ipynb": JSON.stringify({ cells: [{ source: ["if a:\n\ttotal()"], outputs: ["x".repeat(30_000)] }] }),
      "jobs.yml": "task: shop.total\n",
      "big.py": `total()\n#${"x".repeat(99)}\n`,
      "README.md": "total\n",
      "package-lock.json": '{"total": 1}',
      "locales/en.json": '{"total": "Total"}',
      "node_modules/a/B.marko": "total()",
      "local.yml": "total",
      ".gitignore": "local.yml\n",
      ".callweave.toml": "[limits]\nmax_file_bytes = 100\n",
    });
  });
  afterEach(() => workspace.close());
  const placesOf = ({ project }: Engine, name: string) =>
    project.unread.placesOf(name).map(({ file, line, kind }) => `${file}:${line} ${kind}`);

  it("is searched for a whole name", async () => {
    assert.deepEqual(placesOf(await workspace.open(), "total"), [
      "big.py:1 source",
      "jobs.yml:1 config",
      "notes.ipynb:1 source",
      "templates/mail.txt:1 template",
      "web/Cart.marko:3 source",
    ]);
  });

  it("follows edits, of some paths or of all, and says that it changed", async () => {
    const engine = await workspace.open();
    assert.deepEqual(placesOf(engine, "subtotal"), ["web/Cart.marko:2 source"]);
    let changes = 0;
    engine.onDidChange(() => changes++);
    workspace.write({ "a.erb": "\n<%= subtotal %>" });
    await engine.refresh({ paths: ["a.erb"] });
    assert.deepEqual(placesOf(engine, "subtotal"), ["a.erb:2 template", "web/Cart.marko:2 source"]);
    workspace.write({ "web/Cart.marko": "subtotal" });
    workspace.remove("a.erb");
    await engine.refresh();
    assert.deepEqual(placesOf(engine, "subtotal"), ["web/Cart.marko:1 source"]);
    assert.equal(changes, 2);
  });

  it("has its share in graph_status, stats and doctor, indexed or not", async () => {
    const said = /70\.0% of the source: 3 files \(marko 1, python 1, notebook 1\), 7 lines/;
    assert.match((await workspace.cli(["stats"])).stdout, said);
    const { data } = await ask<GraphStatus>(await workspace.open(), "graph_status");
    assert.deepEqual([data.unread.share, data.unread.languages.marko], [0.7, { files: 1, lines: 4 }]);
    assert.match((await workspace.cli(["doctor"])).stdout, said);
    assert.match((await workspace.cli(["doctor", "--store", `${workspace.store}-empty`])).stdout, /% of the source/);
  });

  it("holds the source in languages that were not asked for", async () => {
    const engine = await workspace.open({ languages: ["go"] });
    assert.ok(placesOf(engine, "total").includes("shop.py:1 source"));
  });

  it("stays out after `index --lang`, for a running engine too, until a plain `index`", async () => {
    const engine = await workspace.open();
    const languages = async () => Object.keys((await ask<GraphStatus>(engine, "graph_status")).data.languages);
    workspace.write({ "a.go": "package a\n" });
    await workspace.cli(["index", "--lang", "go"]);
    const { stdout, stderr } = await workspace.cli(["stats"]);
    assert.match(stdout + stderr, /Files +1 \(go 1\)[^]*limits the graph to go/);
    assert.deepEqual(await languages(), ["go"]);
    await workspace.cli(["index"]);
    assert.deepEqual((await languages()).sort(), ["go", "jinja", "python"]);
  });

  it("names output folders in which git tracks source, and searches those that people write in", async () => {
    const files = { "build/pack.js": "total()", "dist/app.js": "total()", "out/old.js": "" };
    new TestRepository(workspace.root).commit("Start", files);
    workspace.write({ ".callweave.toml": "[project]\nexclude = ['out']\n" });
    const engine = await workspace.open();
    const { data, warnings } = await ask<GraphStatus>(engine, "graph_status");
    assert.deepEqual(data.left_out, [
      { folder: "build", files: 1 },
      { folder: "dist", files: 1 },
    ]);
    assert.match(warnings[0]!, /^build\/ is left out.*`!\/build\/` in .gitignore/);
    assert.deepEqual(
      placesOf(engine, "total").filter((place) => place.includes(".js:")),
      ["build/pack.js:1 source"],
    );
  });

  it("reports an exclude pattern that leaves nothing out", async () => {
    const exclude = ["gen", "web", "**/*.md", "node_modules/**"];
    workspace.write({ "src/gen/a.py": "", ".callweave.toml": `\n[project]\nexclude = ${JSON.stringify(exclude)}\n` });
    const { warnings } = await ask(await workspace.open(), "graph_status");
    assert.equal(warnings.length, 1);
    const said = /.callweave.toml:3: .*The pattern "gen" of project.exclude leaves nothing out/;
    assert.match(warnings[0]!, said);
    for (const command of ["index", "doctor", "check"]) {
      const { stdout, stderr } = await workspace.cli([command]);
      assert.match(stdout + stderr, /The pattern "gen" of project.exclude/, command);
    }
  });
});

describe("a symbolic link inside the root", () => {
  it("carries imports to its target, and an update equals a rebuild as links come and go", async () => {
    const workspace = new Workspace({
      "libs/common/__init__.py": "",
      "libs/common/util.py": "def shared(): pass\n",
      "libs/common/t.ts": "export function typed() {}\n",
      "libs/other/util.py": "def shared(): pass\n",
      "app/main.ts": 'import { typed } from "./shared/t";\nexport function use() { typed(); }\n',
      "a.py": "from kit.util import shared\ndef a(): shared()\n",
      "b.py": "import alias\ndef b(): alias.shared()\n",
    });
    const engine = await workspace.open();
    const callers = async (symbol: string) => {
      const { data } = await ask<{ from: { id: string } }[]>(engine, "find_callers", { symbol });
      await assertEqualsFreshIndex(engine);
      return data.map(({ from }) => from.id).sort();
    };
    assert.deepEqual(await callers("libs/common/util.py::shared"), []);
    symlinkSync("libs/common", workspace.path("kit"));
    symlinkSync("../kit", workspace.path("app/shared"));
    symlinkSync("libs/common/util.py", workspace.path("alias.py"));
    assert.deepEqual(await callers("libs/common/util.py::shared"), ["a.py::a", "b.py::b"]);
    assert.deepEqual(await callers("typed"), ["app/main.ts::use"]);
    workspace.remove("kit");
    symlinkSync("libs/other", workspace.path("kit"));
    assert.deepEqual(await callers("libs/other/util.py::shared"), ["a.py::a"]);
    for (const link of ["app/shared", "kit", "alias.py"]) workspace.remove(link);
    assert.deepEqual(await callers("libs/common/util.py::shared"), []);
    await workspace.close();
  });
});
