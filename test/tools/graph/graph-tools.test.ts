import assert from "node:assert/strict";
import type { Engine } from "../../../src/engine/engine-api";
import { TestRepository } from "../../support/git";
import { answer, failure, SHOP } from "../../support/shop";
import { Workspace } from "../../support/workspace";

const nameOf = (id: string) => id.split("::").at(-1);

describe("the graph tools", () => {
  const workspace = new Workspace({
    ...SHOP,
    "vague.py": "def poke(thing):\n    thing.receipt()\n",
    "broken.py": "def fine():\n    pass\n\ndef (:\n",
  });
  let engine: Engine;
  before(async () => (engine = await workspace.open()));
  after(() => workspace.close());
  const data = async (name: string, args: object = {}) => (await answer(engine, name, args)).data;

  it("graph_status counts, and lists what was only partly parsed", async () => {
    const status = await data("graph_status");
    assert.deepEqual([status.project, status.files, status.symbols.class, status.trace], ["shop", 7, 3, null]);
    assert.deepEqual(
      status.file_problems.map((each: any) => [each.file, each.status]),
      [["broken.py", "partial"]],
    );
    const { resolved, external, unresolved } = status.call_shares;
    assert.ok(unresolved > 0 && Math.abs(resolved + external + unresolved - 1) < 0.002);
  });

  it("find_symbol matches loosely, the closest first", async () => {
    const names = async (args: object) => (await data("find_symbol", args)).map((symbol: any) => nameOf(symbol.id));
    assert.deepEqual(await names({ query: "Cart" }), ["Cart", "shop/cart.py", "GiftCart"]);
    assert.deepEqual(await names({ query: "withTax" }), ["with_tax"]);
    assert.deepEqual(await names({ query: "Cart", exact: true }), ["Cart"]);
    assert.deepEqual(await names({ query: "cart", kind: "module" }), ["shop/cart.py"]);
    assert.deepEqual(await names({ query: "%" }), []);
  });

  it("get_source gives a symbol or a window, and nothing outside the project's own text", async () => {
    const symbol = await data("get_source", { symbol: "GiftCart.total" });
    assert.deepEqual([symbol.start_line, symbol.source], [24, "    def total(self):\n        return 0"]);
    assert.equal(
      (await data("get_source", { file: "shop/money.py", line: 2, before: 5, after: 1 })).source,
      "import decimal as dec\n\nTAX = 0.25",
    );
    assert.match((await data("get_source", { file: "pytest.ini" })).source, /^\[pytest\]/);
    workspace.write({ ".env": "SECRET=1\n", "../outside.ini": "[secret]\n" });
    for (const file of [".env", "../outside.ini", workspace.store]) {
      assert.equal((await failure(engine, "get_source", { file })).code, "FILE_NOT_FOUND");
    }
    for (const args of [{}, { file: "shop/money.py", line: 99 }]) {
      assert.equal((await failure(engine, "get_source", args)).code, "INVALID_ARGUMENT");
    }
  });

  it("find_callers and find_callees go as deep as asked", async () => {
    const callers = await data("find_callers", { symbol: "rounded", depth: 2 });
    assert.deepEqual(
      callers.map((call: any) => [nameOf(call.from.id), call.sites, call.depth, call.evidence]),
      [
        ["with_tax", [14], 1, "exact"],
        ["Cart.total", [15], 2, "exact"],
      ],
    );
    const callees = await data("find_callees", { symbol: "Cart.total", depth: 9 });
    assert.deepEqual(
      callees.map((call: any) => nameOf(call.to.id)),
      ["with_tax", "rounded"],
    );
  });

  it("find_callers of a class gives the calls of its constructor, or says where they are", async () => {
    const [call] = await data("find_callers", { symbol: "Cart" });
    assert.deepEqual([nameOf(call.from.id), nameOf(call.to.id)], ["checkout", "Cart.__init__"]);
    assert.match(
      (await answer(engine, "find_callers", { symbol: "GiftCart" })).meta.warnings.join(),
      /inherits: .*Cart.__init__/,
    );
  });

  it("find_callers leaves guesses out unless asked, and says what it does not know", async () => {
    const { data: calls, meta } = await answer(engine, "find_callers", { symbol: "receipt" });
    assert.deepEqual([calls, meta.guesses_left_out, meta.unresolved_sites], [[], 1, 1]);
    assert.match(meta.warnings.join(), /vague\.py:2/);
    assert.equal((await data("find_callers", { symbol: "receipt", evidence: "exact,guess" }))[0].evidence, "guess");
    assert.match(
      (await answer(engine, "find_callers", { symbol: "render", provenance: "runtime" })).meta.warnings[0],
      /callweave trace/,
    );
  });

  it("path_between gives the fewest calls, or nothing", async () => {
    const hops = await data("path_between", { source: "checkout", target: "rounded" });
    assert.deepEqual(
      hops.map((call: any) => nameOf(call.to.id)),
      ["render", "Cart.total", "with_tax", "rounded"],
    );
    assert.deepEqual(await data("path_between", { source: "checkout", target: "rounded", max_depth: 3 }), []);
    const backwards = await answer(engine, "path_between", { source: "rounded", target: "checkout" });
    assert.deepEqual(backwards.data, []);
    assert.match(backwards.meta.warnings.join(), /other way/);
  });

  it("impact_of_symbol follows references, calls and overrides, by container", async () => {
    const { groups, totals } = await data("impact_of_symbol", { symbol: "TAX" });
    const shown = groups.map((group: any) => [
      nameOf(group.container),
      ...group.dependents.map((each: any) => `${nameOf(each.id)} ${each.via} ${each.depth}`),
    ]);
    assert.deepEqual(shown.slice(0, 3), [
      ["shop/money.py", "with_tax references 1"],
      ["Cart", "Cart.total calls 2", "Cart.receipt calls 4"],
      shown[2][0] === "GiftCart"
        ? ["GiftCart", "GiftCart.total overrides 3"]
        : ["shop/views.py", "render calls 3", "checkout calls 4"],
    ]);
    assert.deepEqual(totals, { dependents: 7, direct: 1, files: 4, tests: 1 });
  });

  it("impact_of_symbol on a file gives what uses any member from outside", async () => {
    const { groups } = await data("impact_of_symbol", { symbol: "shop/money.py", depth: 1 });
    const dependents = groups.flatMap((group: any) => group.dependents).filter((each: any) => each.via === "calls");
    assert.deepEqual(dependents.map((each: any) => nameOf(each.id)).sort(), ["Cart.add", "Cart.total"]);
  });

  it("class_hierarchy gives parents, children and overrides", async () => {
    const { parents, children, overrides } = await data("class_hierarchy", { symbol: "Cart" });
    assert.deepEqual([parents, children.map((child: any) => nameOf(child.id))], [[], ["GiftCart"]]);
    assert.deepEqual(overrides, [{ method: "shop/cart.py::GiftCart.total", overrides: "shop/cart.py::Cart.total" }]);
    assert.equal(
      (await data("class_hierarchy", { symbol: "GiftCart.total" })).parents[0].id,
      "shop/cart.py::Cart.total",
    );
    assert.equal((await failure(engine, "class_hierarchy", { symbol: "render" })).code, "INVALID_ARGUMENT");
  });

  it("imports answers for a file, for a module of the project and for a third party's", async () => {
    assert.deepEqual(await data("imports", { module: "decimal" }), [
      { file: "shop/money.py", line: 1, module: "decimal", alias: "dec", external: true },
    ]);
    const places = async (args: object) =>
      (await data("imports", args)).map((edge: any) => `${edge.file}:${edge.line}`);
    assert.deepEqual(await places({ module: "shop.views" }), ["shop/cart.py:18", "tests/test_views.py:1"]);
    assert.deepEqual(await places({ file: "shop/views.py", direction: "both" }), [
      "shop/views.py:1",
      "shop/cart.py:18",
      "tests/test_views.py:1",
    ]);
    assert.deepEqual(await places({ module: "deci" }), []);
  });

  it("related_files joins imports, calls and shared commits", async () => {
    const repository = new TestRepository(workspace.root);
    repository.commit("Start");
    for (const note of ["# One\n", "# Two\n"]) {
      repository.commit("Edit", {
        "shop/money.py": SHOP["shop/money.py"] + note,
        "vague.py": workspace.read("vague.py") + note,
      });
    }
    const related = await data("related_files", { file: "shop/money.py" });
    assert.deepEqual(
      related.map((each: any) => [each.file, each.relations]),
      [
        ["shop/cart.py", { imported_by: 1, called_by: 2 }],
        ["vague.py", { co_changed: 3 }],
      ],
    );
    assert.equal((await data("related_files", { file: "shop/money.py", depth: 2 })).at(-1).file, "shop/views.py");
  });
});
