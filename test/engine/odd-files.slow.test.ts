import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { graphLines } from "../../bench/support/graph-lines";
import { Indexer } from "../../src/indexing/indexer";
import { ParserPool } from "../../src/indexing/parser-pool";
import { Scanner } from "../../src/indexing/scanner";
import { loadSqlite } from "../../src/store/database";
import { type Files, Workspace } from "../support/workspace";
import { assertEqualsFreshIndex, callersOf } from "./fresh-index";
import { SHOP } from "./projects";

describe("odd files", () => {
  let workspace: Workspace;
  const open = (files: Files) => (workspace = new Workspace(files)).open();
  afterEach(() => workspace.close());

  const forms: Record<string, (text: string) => string | Buffer> = {
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    "lone CR": (text) => text.replaceAll("\n", "\r"),
    "a BOM": (text) => `\ufeff${text}`,
    "UTF-16": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  };
  for (const [form, save] of Object.entries(forms)) {
    it(`with ${form} give the graph of clean ones`, async () => {
      const clean = graphLines((await open(SHOP)).project.graph);
      const engine = await open(Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [path, save(text)])));
      assert.deepEqual(graphLines(engine.project.graph), clean);
      assert.equal(engine.project.readSource("shop/cart.py"), SHOP["shop/cart.py"]);
    });
  }

  it("are read by their coding line, and past invalid bytes", async () => {
    const engine = await open({
      "a.py": Buffer.from("# coding: iso-8859-7\ndef \xe1\xe2():\n    pass\n", "latin1"),
      "b.py": Buffer.concat([Buffer.from("from a import αβ\n# "), Buffer.of(0xff, 0xc0), Buffer.from("\nαβ()\n")]),
    });
    assert.deepEqual(callersOf(engine, "a.py::αβ"), ["b.py"]);
  });

  it("count columns as an editor does after an emoji", async () => {
    const [python, script] = ['x = "😀é名"; f()', 'const x = "😀é名"; f();'];
    const { project } = await open({ "a.py": `def f(): pass\n${python}`, "a.ts": `function f() {}\n${script}` });
    const columns = ["a.py::f", "a.ts::f"].map((id) => project.graph.edgesTo(id, "calls").map(({ column }) => column));
    assert.deepEqual(columns, [[python.indexOf("f()")], [script.indexOf("f()")]]);
  });

  it("may have any name, and keep it through a snapshot", async () => {
    const names = ["with space", "it's", "café", "名前/模块", "-option", "100%#x", "__proto__", "😀"];
    if (process.platform !== "win32") names.push('"quoted"', "a::b", "a.ts::f");
    const specifierOf = (name: string) => (name.includes("'") ? `"./${name}.ts"` : `'./${name}.ts'`);
    const imports = names.map((name, at) => `import { f as f${at} } from ${specifierOf(name)}; f${at}();`);
    await open({
      ...Object.fromEntries(names.map((name) => [`${name}.ts`, "export function f() {}"])),
      "main.ts": imports.join("\n"),
    });
    await workspace.close();
    const engine = await workspace.open({ refresh: false });
    for (const name of names) assert.deepEqual(callersOf(engine, `${name}.ts::f`), ["main.ts"], name);
  });

  it("keep names and text that SQLite or JSON could mangle", async () => {
    const engine = await open({
      "a.test.ts": 'function f() {}\nit("a\0b \\ud83d \\0", () => f());\nit("a\0c", () => f());\nimport "x\0y";',
    });
    assert.equal(callersOf(engine, "a.test.ts::f").length, 2);
    await workspace.close();
    await assertEqualsFreshIndex(await workspace.open({ refresh: false }));
  });

  it("are skipped with the reason, until a limit is raised", async () => {
    const noise = Buffer.concat(Array.from({ length: 200 }, (_, n) => createHash("sha256").update(`${n}`).digest()));
    const engine = await open({
      ".callweave.toml": "[limits]\nmax_file_bytes = 50000\n",
      "video.ts": noise,
      "bundle.js": "function a(){b()};".repeat(2000),
      "generated.py": "x = 1\n".repeat(10_000),
      "data.py": `BLOB = "${"a".repeat(21_000)}"\n${"f()\n".repeat(6000)}`,
      "half.py": "def good(): pass\ndef bad(:\n",
    });
    const statuses = () =>
      Object.fromEntries(engine.project.graph.files().map((file) => [file.path, file.problem ?? file.status]));
    const same = {
      "video.ts": "binary content, or UTF-16 with no BOM",
      "data.py": "indexed",
      "half.py": "a syntax error or too deep nesting at line 2",
    };
    assert.deepEqual(statuses(), {
      ...same,
      "bundle.js": "minified: most of it is in lines over limits.max_line_length (20000)",
      "generated.py": "larger than limits.max_file_bytes (50000)",
    });
    assert.ok(engine.project.graph.symbol("half.py::good"));
    workspace.write({ ".callweave.toml": "[limits]\nmax_line_length = 50000\n" });
    await engine.refresh();
    assert.deepEqual(statuses(), { ...same, "bundle.js": "indexed", "generated.py": "indexed" });
  });

  it("may vanish or refuse to be read after they were listed", async () => {
    workspace = new Workspace({ ...SHOP, "gone.py": "", "locked.py": "" });
    await loadSqlite();
    const indexer = new Indexer(new ParserPool(), "project");
    const disk = new Scanner(workspace.root, { exclude: [] }).source();
    const list = () => {
      const listing = disk.list();
      workspace.remove("gone.py");
      workspace.remove("locked.py");
      workspace.write({ "locked.py/inner.txt": "" });
      return listing;
    };
    await indexer.update({ ...disk, list }, { max_file_bytes: 1000, max_line_length: 1000 });
    assert.equal(indexer.reader.file("gone.py"), undefined);
    assert.match(indexer.reader.file("locked.py")!.problem!, /^cannot be read/);
    assert.equal(indexer.reader.edgesTo("shop/prices.py::price", "calls").length, 1);
  });

  const DEPTH = 10_000;
  const nested = (open: string, middle: string, close: string) =>
    `${open.repeat(DEPTH)}${middle}${close.repeat(DEPTH)}\n`;
  const deepFiles = {
    "calls.py": nested("f(\n", "1", ")"),
    "lists.py": `x = ${nested("[\n", "f", "]")}`,
    "members.py": `x = (f${nested("\n.a()", ")", "")}`,
    "sums.py": `x = (f${nested("\n+ f()", ")", "")}`,
    "lambdas.py": `x = (${nested("lambda:\n", "f())", "")}`,
    "calls.ts": nested("f(\n", "1", ")"),
    "blocks.ts": nested("if (a) {\n", "f();", "}"),
    "functions.ts": nested("function g() {\n", "f();", "}"),
    "objects.ts": `const x = ${nested("{ a:\n", "f", "}")}`,
    "types.ts": `type T = ${nested("Array<\n", "T", ">")}`,
    "elements.tsx": `const x = ${nested("<A>\n", "{f()}", "</A>\n")}`,
  };
  for (const [path, deep] of Object.entries(deepFiles)) {
    it(`with 10,000 levels of nesting keep their other code: ${path}`, async () => {
      const head = path.endsWith(".py")
        ? "def f(): pass\ndef before(): f()\n"
        : "function f() {}\nfunction before() { f(); }\n";
      const engine = await open({ [path]: head + deep });
      assert.ok(callersOf(engine, `${path}::f`).includes(`${path}::before`), engine.project.graph.file(path)!.problem);
    });
  }

  it("may hold a call chain 100,000 long", async function () {
    this.timeout(300_000);
    const link = (n: number) => `def f${n}():\n    return f${n + 1}()\n`;
    const chain = Array.from({ length: 100_000 }, (_, n) => link(n)).join("");
    const engine = await open({ "chain.py": `${chain}def f100000():\n    return f0()\nf0()()\n` });
    assert.equal(engine.project.graph.file("chain.py")!.problem, undefined);
    assert.equal(engine.project.graph.edgeCounts().calls, 100_002);
    for (const [tool, args] of [
      ["find_cycles", { scope: "call" }],
      ["impact_of_symbol", { symbol: "f100000" }],
    ] as const) {
      const answer = await engine.callTool(tool, args);
      assert.ok(answer.ok, JSON.stringify(answer));
    }
  });

  it("may inherit and re-export in cycles", async () => {
    const engine = await open({
      "a.py": "from b import *\nfrom b import B, lost\nclass A(B):\n    def run(self): self.stop(); lost()\n",
      "b.py":
        "from a import *\nfrom a import A, lost\nclass B(A):\n    def stop(self): self.none()\nclass C(C): pass\nC().x()\n",
      "a.ts":
        'export * from "./b"; export { lost } from "./b"; import { B } from "./b"; export class A extends B { run() { this.stop(); } }',
      "b.ts":
        'export * from "./a"; export { lost } from "./a"; import { A, none } from "./a"; export class B extends A { stop() { none(); } }',
    });
    assert.deepEqual(
      engine.project.graph.files().flatMap(({ problem }) => problem ?? []),
      [],
    );
    assert.deepEqual(
      [callersOf(engine, "b.py::B.stop"), callersOf(engine, "b.ts::B.stop")],
      [["a.py::A.run"], ["a.ts::A.run"]],
    );
  });
});
