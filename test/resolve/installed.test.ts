import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import type { Engine } from "../../src/engine/engine-api";
import { outline } from "../../src/languages/python/outline";
import { assertEqualsFreshIndex } from "../engine/fresh-index";
import { dedent } from "../support/resolve-files";
import { type Files, Workspace } from "../support/workspace";

const SITE = ".venv/lib/python3.12/site-packages";

const PYTHON_PACKAGES = {
  ".venv/pyvenv.cfg": "version = 3.12.1\n",
  [`${SITE}/wiring/py.typed`]: "",
  [`${SITE}/wiring/__init__.py`]: "raise SystemExit('it was run')\nfrom .core import *\nfrom . import models\n",
  [`${SITE}/wiring/core.py`]: dedent(`
    from typing import Any, Generator, Generic, TypeVar
    T = TypeVar("T")
    class Context:
        """Has ( one bracket."""
        def ensure(self, kind: type[T]) -> T:
            return kind()
        def untyped(self, kind):
            return None
    class Shelf(Generic[T]):
        def first(self) -> "T": ...
        def __await__(self) -> Generator[Any, None, list[T]]: ...`),
  [`${SITE}/wiring/models.py`]: dedent(`
    from typing import Self
    from wiring.core import Shelf
    class Model:
        @classmethod
        def every(cls) -> Shelf[Self]: ...`),
  [`${SITE}/plain/__init__.py`]: "def make[T](kind: type[T]) -> T: ...\n",
  [`${SITE}/stubbed-stubs/__init__.pyi`]: "def first[T](items: list[T]) -> T: ...\n",
};

const PYTHON_APP = {
  "app.py": dedent(`
    import plain, stubbed, wiring
    from wiring.models import Model
    class Boat:
        def moor(self): pass
    class Raft(Model):
        def moor(self): pass
    class Yard(wiring.Shelf[Boat]):
        def inherited(self): self.first().moor()
    def given(context: wiring.Context): context.ensure(Boat).moor()
    def typed(shelf: wiring.Shelf[Boat]): shelf.first().moor()
    def by_stub(): stubbed.first([Boat()]).moor()
    async def as_self(): (await Raft.every())[0].moor()
    def without_marker(): plain.make(Boat).moor()
    def without_type(context: wiring.Context): context.untyped(Boat).moor()`),
};

const KIT = {
  "node_modules/kit/package.json": '{"exports": {".": {"types": "./out/index.d.ts", "default": "./out/index.js"}}}',
  "node_modules/kit/out/index.d.ts": 'export * from "./broken.js";\nexport * from "./box.js";',
  "node_modules/kit/out/broken.d.ts": 'import { container } from "./index.js";\nexport class {{{',
  "node_modules/kit/out/box.d.ts": dedent(`
    type Made<T> = { new (...args: any[]): T };
    interface Type<T> extends Function { new (): T }
    export interface Container { /** Don't. */ get<T>(kind: Made<T>): T; load<T, R = T>(kind: Type<T>): Promise<R> }
    export declare function any<T>(kind: unknown): T | T[];
    export declare const container: Container;
    export declare class Box<T> { each(visit: (item: T) => void): void }`),
  "node_modules/@types/lists/package.json": "{}",
  "node_modules/@types/lists/index.d.ts":
    "export = lists;\ndeclare namespace lists { function each<T>(all: T[], visit: (item: T) => void): void }",
};

const SCRIPT_APP = {
  "app.ts": dedent(`
    import { any, Box, type Container, container } from "kit";
    import lists from "lists";
    class Boat { moor() {} }
    class Raft { moor() {} }
    function given() { container.get(Boat).moor(); }
    async function later(from: Container) { (await from.load(Raft)).moor(); }
    function typed(box: Box<Boat>) { box.each((item) => item.moor()); }
    function made() { new Box<Raft>().each((item) => item.moor()); }
    function untold() { any(Boat).moor(); }
    function listed(all: Boat[]) { lists.each(all, (item) => item.moor()); }`),
};

function moorings({ project }: Engine): string[] {
  return project.graph
    .allEdges("calls")
    .filter(({ to, evidence }) => to.endsWith(".moor") && evidence !== "guess")
    .map(({ from, to, evidence }) => `${from.split("::")[1]} ${to.split("::")[1]} ${evidence}`)
    .sort();
}

describe("Files that the index does not list", () => {
  let workspace: Workspace;
  const open = (files: Files) => (workspace = new Workspace(files)).open();
  afterEach(() => workspace?.close());

  it("give the types of a virtual environment's typed packages, and no symbol", async () => {
    const engine = await open({ ...PYTHON_PACKAGES, ...PYTHON_APP });
    assert.deepEqual(moorings(engine), [
      "Yard.inherited Boat.moor possible",
      "as_self Raft.moor exact",
      "by_stub Boat.moor possible",
      "given Boat.moor exact",
      "typed Boat.moor exact",
    ]);
    const { graph } = engine.project;
    assert.ok(graph.doubtsFrom("app.py::without_type").some(({ name }) => name === "moor"));
    const ids = [...graph.allSymbols().map(({ id }) => id), ...graph.allEdges("calls").map(({ to }) => to)];
    assert.deepEqual([...new Set(ids.map((id) => id.split("::")[0]))], ["app.py"]);
  });

  it("give the types of node_modules", async () => {
    const engine = await open({ ...KIT, ...SCRIPT_APP });
    assert.ok(engine.project.graph.doubtsFrom("app.ts::untold").some(({ name }) => name === "moor"));
    assert.deepEqual(moorings(engine), [
      "given Boat.moor exact",
      "later Raft.moor exact",
      "listed Boat.moor exact",
      "made Raft.moor exact",
      "typed Boat.moor exact",
    ]);
  });

  it("are followed through links, as pnpm installs them", async () => {
    const home = "node_modules/.pnpm/front@1/node_modules";
    const moved = Object.entries(KIT).map(([path, text]) => [path.replace("node_modules", home), text] as const);
    workspace = new Workspace({
      ...Object.fromEntries(moved),
      [`${home}/front/package.json`]: "{}",
      [`${home}/front/index.d.ts`]: 'export { container } from "kit";',
      "app.ts":
        'import { container } from "front";\nclass Boat { moor() {} }\nfunction f() { container.get(Boat).moor(); }',
    });
    symlinkSync(workspace.path(`${home}/front`), workspace.path("node_modules/front"), "junction");
    assert.deepEqual(moorings(await workspace.open()), ["f Boat.moor exact"]);
  });

  it("keep an update equal to a rebuild as packages come, change and go", async () => {
    let engine = await open(SCRIPT_APP);
    const box = "node_modules/kit/out/box.d.ts";
    const steps: [change: () => void, calls: number][] = [
      [() => workspace.write(KIT), 5],
      [() => workspace.write({ [box]: KIT[box].replace("Made<T>): T", "Made<T>): unknown") }), 4],
      [() => workspace.write({ "app.ts": SCRIPT_APP["app.ts"].replace("Box<Boat>", "Box<Raft>") }), 4],
      [() => workspace.remove("node_modules/kit"), 1],
      [() => workspace.write(KIT), 5],
      [() => workspace.remove("node_modules"), 0],
    ];
    for (const [index, [change, calls]] of steps.entries()) {
      if (index % 2 === 1) await workspace.close();
      change();
      if (index % 2 === 1) engine = await workspace.open();
      else await engine.refresh();
      assert.equal(moorings(engine).length, calls);
      await assertEqualsFreshIndex(engine);
    }
    assert.equal((await engine.refresh()).resolved, 0);
  });

  it("keep what other files depend on when a new process reads them for one edit", async () => {
    const maker = "import stubbed\nfrom boats import *\ndef make():\n    return stubbed.first([Boat()])\n";
    const other = "import stubbed\nfrom boats import *\ndef other():\n    stubbed.first([Boat()]).sink()\n";
    workspace = new Workspace({
      ...PYTHON_PACKAGES,
      "boats.py": "class Boat:\n    def moor(self): pass\nclass Raft:\n    def moor(self): pass\n",
      "user.py": "from maker import make\ndef use():\n    make().moor()\n",
    });
    const edits = [
      { "maker.py": maker, "other.py": other },
      { "other.py": `${other}    other()\n` },
      { "maker.py": maker.replace("Boat", "Raft") },
    ];
    for (const edit of edits) {
      workspace.write(edit);
      assert.equal((await workspace.cli(["update"])).status, 0);
    }
    assert.deepEqual(moorings(await workspace.open()), ["use Raft.moor possible"]);
  });

  it("give a shared tsconfig of any name, from a package of the workspace or an installed one", async () => {
    const paths = (from: string, to: string) => JSON.stringify({ compilerOptions: { paths: { [from]: [to] } } });
    const user = (specifier: string) =>
      `import { Boat } from "${specifier}/boat";\nfunction f() { new Boat().moor(); }`;
    const boat = "export class Boat { moor() {} }";
    const engine = await open({
      "config/package.json": '{"name": "@fair/config", "exports": {"./plain": "./plain.json"}}',
      "config/plain.json": paths("~common/*", "../common/*"),
      "config/each.json": paths("@/*", "${configDir}/src/*"),
      "node_modules/rules/package.json": "{}",
      "node_modules/rules/tsconfig.json": paths("own/*", "${configDir}/*"),
      "common/boat.ts": boat,
      "a/tsconfig.json": '{"extends": "@fair/config/plain"}',
      "a/main.ts": user("~common"),
      "b/tsconfig.json": '{"extends": "../config/each.json"}',
      "b/main.ts": user("@"),
      "b/src/boat.ts": boat,
      "c/tsconfig.json": '{"extends": "rules"}',
      "c/main.ts": user("own"),
      "c/boat.ts": boat,
    });
    assert.equal(moorings(engine).length, 3);
    workspace.write({ "config/each.json": "{}" });
    await engine.refresh();
    assert.equal(moorings(engine).length, 2);
    await assertEqualsFreshIndex(engine);
  });
});

describe("The outline of installed Python", () => {
  it("keeps the declarations alone", () => {
    const source = dedent(`
      class A:  # (
          def f(self, mark="(",
                b: "list[B]" = None) -> int:
              """Text
      at the margin."""
              self.x: int = g(
      1)
              yield 1
          def g(self): return 1`);
    const expected = dedent(`
      class A:${"  "}
          def f(self, mark="",
                b: "list[B]" = None) -> int:
           ...
           self.x: int
           yield
          def g(self): return 1
      `);
    assert.equal(outline(source).trim(), expected.trim());
  });
});
