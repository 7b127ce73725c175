import assert from "node:assert/strict";
import { complexityBand } from "../../../src/architecture/complexity";
import type { Engine } from "../../../src/engine/engine-api";
import { answer, SHOP } from "../../support/shop";
import { Workspace } from "../../support/workspace";

describe("the architecture tools", () => {
  const workspace = new Workspace({
    ...SHOP,
    "loops.py": "def a():\n    b()\ndef b():\n    c()\n    a()\ndef c():\n    a()\ndef again():\n    again()\n",
    "one.ts": 'import type { Two } from "./two";\nexport class One { two?: Two }\n',
    "two.ts": 'import { One } from "./one";\nexport class Two extends One {}\n',
  });
  let engine: Engine;
  before(async () => (engine = await workspace.open()));
  after(() => workspace.close());
  const data = async (name: string, args: object = {}) => (await answer(engine, name, args)).data;
  const members = async (args: object) => (await data("find_cycles", args)).map((cycle: any) => cycle.members.join());

  it("find_cycles gives a shortest loop with its lines, and the edge that breaks them all", async () => {
    const [cycle, ...others] = await data("find_cycles");
    assert.deepEqual([cycle.size, others], [3, []]);
    const edges = (list: any[]) => list.map(({ from, to, line }) => `${from.at(-1)}→${to.at(-1)}:${line}`);
    assert.deepEqual([edges(cycle.loop), edges(cycle.break_at)], [["a→b:2", "b→a:5"], ["a→b:2"]]);
    assert.equal((await members({ min_size: 1 }))[1], "loops.py::again");
    assert.deepEqual(await members({ min_size: 4 }), []);
  });

  it("find_cycles takes type-only and function-local imports only when asked", async () => {
    assert.deepEqual(await members({ scope: "module" }), []);
    assert.deepEqual(await members({ scope: "module", include_type_only: true }), ["one.ts,two.ts"]);
    assert.deepEqual(await members({ scope: "module", include_deferred: true }), ["shop/cart.py,shop/views.py"]);
  });

  it("layering_violations takes the configured layers, or those that are passed", async () => {
    const kinds = async (args: object) =>
      (await data("layering_violations", args)).map((each: any) => `${each.kind} ${each.file}:${each.line}`);
    assert.deepEqual(await kinds({}), ["import shop/cart.py:18", "call shop/cart.py:20"]);
    assert.deepEqual(await kinds({ edge_kind: "calls" }), ["call shop/cart.py:20"]);
    const layers = [
      { name: "top", patterns: ["one.ts", "none/**"] },
      { name: "bottom", patterns: ["*.ts"] },
    ];
    assert.deepEqual(await kinds({ layers }), ["import two.ts:1"]);
    assert.match((await answer(engine, "layering_violations", { layers })).meta.warnings[0], /none\/\*\*/);
  });

  it("hubs counts distinct users, of a function or of a whole class or module", async () => {
    const hubs = async (args: object) =>
      (await data("hubs", { min_fanin: 2, ...args })).map((hub: any) => `${hub.id} ${hub.fanin}`);
    assert.deepEqual(await hubs({}), ["loops.py::a 2", "shop/views.py::render 2"]);
    assert.deepEqual(await hubs({ kind: "class" }), ["shop/cart.py::Cart 2"]);
    assert.deepEqual(await hubs({ kind: "module" }), ["shop/views.py 2"]);
  });

  it("complexity gives one function's, or the highest first", async () => {
    const figures = async (args: object) => (await data("complexity", args)).map((each: any) => each.complexity);
    assert.deepEqual(
      [await figures({ symbol: "with_tax" }), await figures({ file: "shop/money.py" })],
      [[2], [2, 2, 1]],
    );
    assert.equal(
      [5, 6, 10, 11, 20, 21].map(complexityBand).join(),
      "simple,moderate,moderate,complex,complex,high risk",
    );
  });
});
