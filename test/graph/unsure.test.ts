import assert from "node:assert/strict";
import type { Engine } from "../../src/engine/engine-api";
import { lensesFor } from "../../src/graph/lenses";
import type { UnsurePlace } from "../../src/model/unsure";
import { TestRepository } from "../support/git";
import { dedent } from "../support/resolve-files";
import { Workspace } from "../support/workspace";

const overrides = (name: string, count: number) =>
  [
    `class Base:\n    def ${name}(self): return 0`,
    `def use(base: Base): return base.${name}()`,
    ...Array.from({ length: count }, (_, n) => `class C${n}(Base):\n    def ${name}(self): return 1`),
    ...["second", "third"].map((caller) => `def ${caller}(base: Base): return base.${name}()`),
  ].join("\n");

const FILES = {
  "grove/models.py": `
    from django.db import models
    class Tree(models.Model):
        height = models.IntegerField()
        def prune_all(self): helper()
        def split(self): pass
        def long_label(self): pass
        def save(self): super().save()
    def helper(): pass
    def quiet(): raise ValueError("quiet")
    def gate(): pass
  `,
  "grove/views.py": `
    import os
    from pathlib import Path
    from lib import current_tree
    from grove.models import Tree, quiet
    def by_result(): current_tree.load(Tree).prune_all()
    def by_proxy(): current_tree.prune_all()
    def by_string(run): run("prune_all")
    def by_keyword(): current_tree.objects.filter(height=3)
    def plain(path: Path, text: str): text.strip().split(); os.getcwd().split(); path.name.split(); quiet()
    MIDDLEWARE = ["grove.models.gate", "other.quiet"]
    __all__ = ["quiet"]
  `,
  "grove/urls.py": `
    from django.urls import path, reverse
    def felling(request): pass
    urlpatterns = [path("fell/", felling, name="felling")]
    def link(): return reverse("felling")
    def start(run): run("felling")
  `,
  "grove/templates/tree.html": "<p>A quiet tree</p>\n{{ tree.long_label }}\n",
  "web/share.ts": "export function share() {}\nexport class Page {\n  @Get()\n  show() {}\n}\n",
  "web/Share.marko": "<script setup>\nshare(); quiet();\n</script>\n",
  "broken/lib.go": "package broken\nfunc Target() {}\n",
  "broken/use.go": "package broken\nfunc use() { x := `\nTarget()\n}\nfunc ( {\nvar y = `;\n",
  "duck/pen.py":
    "import lib\nclass Pen:\n    def scribble(self): pass\ndef use(x: lib.Writer): x.scribble(); x.doodle()\n",
  "duck/pad.py": "class Pad:\n    def doodle(self): pass\nPad().doodle()\n",
  "duck/pen.go": 'package duck\nimport "lib"\ntype P struct{}\nfunc (P) ink() {}\nfunc use(x lib.W) { x.ink() }\n',
  "duck/Pen.java": "import lib.W;\nclass Pen {\n  void blot() {}\n  void use(W x) { x.blot(); }\n}\n",
  "checks.py":
    "import lib\nclass Check:\n    def __init__(self): pass\nclass Owner(Check): pass\nlib.CHECKS = [Owner]\n",
  "dialog/a/other.html": '<a (click)="dismiss()"></a>',
  "dialog/z/dialog.html": '<a (click)="dismiss()"></a>',
  "dialog/z/dialog.ts": "export class Dialog {\n  dismiss() {}\n}\n",
  "many.py": `def crowded(): pass\n${"unknown.crowded()\n".repeat(12)}`,
  "wide11.py": overrides("few", 11),
  "wide101.py": overrides("many", 101),
  "deep.py": `
    class Pump:
        def prime(self): pass
    def last(x): x.prime()
    def d(x): last(x)
    def c(x): d(x)
    def b(x): c(x)
    def a(x): b(x)
    a(Pump())
  `,
};

describe("what an answer is unsure of", () => {
  let [workspace, engine]: [Workspace, Engine] = [] as never;
  before(async () => {
    workspace = new Workspace();
    const files = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, dedent(text)]));
    new TestRepository(workspace.root).commit("Plant", files);
    engine = await workspace.open();
  });

  async function ask(tool: string, args: object) {
    const answer = await engine.callTool(tool, args);
    assert.ok(answer.ok, JSON.stringify(answer));
    const places = (answer.meta.unsure as UnsurePlace[] | undefined)?.map(
      ({ file, line, why }) => `${file}:${line} ${why}`,
    );
    assert.equal(places !== undefined, answer.meta.warnings.join().includes("meta.unsure"));
    return { ...answer, places };
  }
  const places = async (symbol: string, tool = "find_callers") => (await ask(tool, { symbol })).places;

  it("lists unknown receivers before strings, for callers and impact alike", async () => {
    const expected = [
      "grove/views.py:5 calls prune_all on what a library returned",
      "grove/views.py:6 calls prune_all on an outside value, which may be the project's own object",
      "grove/views.py:7 has a string that equals prune_all",
    ];
    assert.deepEqual(await places("prune_all"), expected);
    assert.deepEqual(await places("prune_all", "impact_of_symbol"), expected);
  });

  it("leaves out a string that names the route of a handler", async () => {
    assert.deepEqual(await places("felling"), ["grove/urls.py:5 has a string that equals felling"]);
  });

  it("lists keywords, dotted paths, templates, components and what a syntax error hid", async () => {
    assert.deepEqual(await places("Tree.height", "impact_of_symbol"), [
      "grove/views.py:8 passes the keyword height to code that is not read",
    ]);
    assert.deepEqual(await places("gate"), ["grove/views.py:10 has a string that ends in models.gate"]);
    assert.equal((await places("long_label"))![0], "grove/templates/tree.html:2 has long_label in a template");
    assert.deepEqual(await places("web/share.ts::share"), ["web/Share.marko:2 has share in a file that is not read"]);
    assert.match((await places("Target"))!.join(), /^broken\/use.go:3 has Target in a file that was read only in part/);
    assert.deepEqual(await places("Page.show"), ["web/share.ts:3 is marked Get, so a framework may call it"]);
  });

  it("lists what names the class of a constructor that nothing calls", async () => {
    assert.deepEqual(await places("Check.__init__"), ["checks.py:5 names Owner, which other code may then make"]);
  });

  it("lists the template beside a component first", async () => {
    assert.match((await places("dismiss"))![0]!, /^dialog\/z\/dialog.html/);
  });

  it("says nothing of prose, other languages, lists of exports and plain values", async () => {
    const { meta } = await ask("find_callers", { symbol: "quiet" });
    assert.deepEqual([meta.warnings, "unsure" in meta, "unsure_total" in meta], [[], false, false]);
    assert.doesNotMatch(String(await places("Tree.split")), /views/);
  });

  it("lists calls on an outside type only where a class can fit a type that it does not name", async () => {
    assert.match((await places("scribble"))!.join(), /^duck\/pen.py:4 calls scribble on an outside type/);
    assert.match((await places("P.ink"))!.join(), /^duck\/pen.go:5 calls ink on an outside type/);
    assert.equal(await places("blot"), undefined);
    assert.equal(await places("doodle"), undefined);
  });

  it("lists ten places and counts them all", async () => {
    const { places, meta } = await ask("find_callers", { symbol: "crowded" });
    assert.deepEqual([places!.length, meta.unsure_total], [10, 12]);
    assert.equal(lensesFor(engine.project, "many.py")[0]!.unsure, 12);
  });

  it("carries on to what may use a dependent, and to the gaps of a path", async () => {
    assert.match((await places("helper", "impact_of_symbol"))![0]!, /^grove\/views.py:5 /);
    assert.equal(await places("helper"), undefined);
    const path = await ask("path_between", { source: "by_result", target: "helper" });
    assert.deepEqual([path.data, path.places], [[], ["grove/views.py:5 calls prune_all on what a library returned"]]);
    assert.equal((await ask("path_between", { source: "plain", target: "helper" })).places, undefined);
  });

  for (const symbol of ["C1.few", "C1.many"]) {
    it(`reaches the callers of a method with many overrides from ${symbol}`, async () => {
      assert.match(JSON.stringify((await ask("impact_of_symbol", { symbol })).data), /::use"/);
      assert.match((await places(symbol))!.join(), /^wide\d+.py:3 calls \w+, which has too many overrides/);
    });
  }

  it("says that a limit on inference was hit", async () => {
    assert.deepEqual(await places("prime"), [
      "deep.py:3 calls prime on a value that a limit on inference left unknown",
    ]);
    assert.match(
      (await ask("find_callees", { symbol: "last" })).meta.warnings.join(),
      /limit on inference.*prime on line 3/,
    );
  });

  it("prints the places on the command line", async () => {
    const { stderr } = await workspace.cli(["callers", "gate"]);
    assert.match(stderr, /warning: 1 place may also belong.*\n {2}grove\/views.py:10: has a string/);
  });

  it("lists what still spells a name that a change took away", async () => {
    workspace.write({ "web/share.ts": workspace.read("web/share.ts").replace("share()", "spread()") });
    for (const tool of ["change_impact", "review_changes"])
      assert.deepEqual((await ask(tool, {})).places, ["web/Share.marko:2 has share in a file that is not read"]);
    assert.match(
      (await workspace.cli(["review", "--no-model"])).stdout,
      /May be affected too\n {2}web\/Share.marko:2: /,
    );
  });
});

describe("packages of one repository", () => {
  const service = (name: string) => ({
    [`${name}/pyproject.toml`]: "",
    [`${name}/${name}/__init__.py`]: "",
    [`${name}/${name}/http.py`]: "class Request:\n    def is_secure(self): pass\n    def get_host(self): pass\n",
    [`${name}/${name}/views.py`]: "def view(request):\n    request.get_host()\n    request.is_secure()\n",
  });

  it("get edges by shape or name, and unsure places, only while one uses the other", async () => {
    const workspace = new Workspace({ ...service("north"), ...service("south") });
    const engine = await workspace.open();
    const mentionsNorth = async () => {
      const args = { symbol: "south/south/http.py::Request.is_secure", evidence: "exact,possible,guess" };
      return JSON.stringify(await engine.callTool("find_callers", args)).includes("north");
    };
    assert.equal(await mentionsNorth(), false);
    workspace.write({ "north/tests/test_both.py": "import south.http\n" });
    assert.equal(await mentionsNorth(), false);
    workspace.write({ "north/north/client.py": "import south.http\n" });
    assert.equal(await mentionsNorth(), true);
    workspace.remove("north/north/client.py");
    assert.equal(await mentionsNorth(), false);
    workspace.remove("north/pyproject.toml");
    workspace.remove("south/pyproject.toml");
    assert.equal(await mentionsNorth(), true);
  });
});

describe("impact through a holder", () => {
  it("goes on from an object only for a method whose callers are not known", async () => {
    const engine = await new Workspace({
      "api.ts":
        "export const api = { list() {}, draw() {} };\nfunction a() { api.list(); }\nfunction b() { return api; }",
    }).open();
    const dependents = async (symbol: string) =>
      JSON.stringify(await engine.callTool("impact_of_symbol", { symbol })).includes("api.ts::b");
    assert.deepEqual([await dependents("api.list"), await dependents("api.draw")], [false, true]);
  });
});
