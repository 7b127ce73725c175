import assert from "node:assert/strict";
import type { Engine } from "../../src/engine/engine-api";
import { Workspace } from "../support/workspace";
import { answer, namesOf, SHOP } from "../search/support";

const LONG = `def reconcile_ledger(rows):
    """Reconciles the ledger.
${"\n    More about it.".repeat(30)}
    """
    query = """
${"    select\n".repeat(8)}    """
${'    rows.append("a \\"quoted\\" entry")\n'.repeat(40)}    return rows
`;

describe("explore and semantic_neighborhood", () => {
  const workspace = new Workspace({ ...SHOP, "ledger.py": LONG });
  let engine: Engine;
  before(async () => void (engine = await workspace.open()));
  after(() => workspace.close());

  it("answers a question with source, the calls between it and its tests", async () => {
    const { data } = await answer(engine, "explore", { query: "How is tax added and the money rounded?" });
    assert.deepEqual(namesOf(data.symbols).slice(0, 2).sort(), ["add_vat", "round_money"]);
    assert.ok(
      data.symbols.some(({ source }: any) => source === "def round_money(amount):\n    return round(amount, 2)"),
    );
    const hop = {
      from: "shop/tax.py::add_vat",
      to: "shop/tax.py::round_money",
      line: 3,
      provenance: "static",
      evidence: "exact",
    };
    assert.deepEqual(JSON.parse(JSON.stringify(data.paths[0])), [hop]);
    assert.deepEqual(data.tests, [{ id: "tests/test_cart.py::test_vat", provenance: "static" }]);
  });

  it("joins names by the code between them, in either order", async () => {
    for (const query of ["main round_money", "How does `round_money()` get called by cart.main?"]) {
      const { data } = await answer(engine, "explore", { query });
      assert.deepEqual(
        data.paths[0].map(({ to }: any) => to.split("::")[1]),
        ["Cart.total", "add_vat", "round_money"],
      );
      assert.deepEqual(namesOf(data.symbols).slice(0, 4).sort(), ["Cart.total", "add_vat", "main", "round_money"]);
    }
  });

  it("folds a long docstring and a class's methods, but no other string", async () => {
    const [ledger] = (await answer(engine, "explore", { query: "reconcile_ledger" })).data.symbols;
    assert.match(ledger.source, /More about it.\n… lines 5-33\n {4}"""\n {4}query = """\n( {4}select\n){8}/);
    assert.ok(!ledger.cut && ledger.source.endsWith("return rows"));
    const [cart] = (await answer(engine, "explore", { query: "Cart" })).data.symbols;
    assert.match(cart.source, /def subtotal\(self\):\n… lines 15-19\n/);
  });

  it("stays within any budget, and says what it cut", async () => {
    for (const budget of [500, 700, 1100, 1900, 4000]) {
      const { data, meta } = await answer(engine, "explore", { query: "reconcile_ledger main round_money", budget });
      assert.ok(JSON.stringify(data).length <= budget);
      assert.equal(namesOf(data.symbols)[0], "reconcile_ledger");
      if (budget < 2000) assert.ok(meta.truncated && data.symbols[0].cut);
    }
  });

  it("answers an unknown subject with empty lists", async () => {
    const { data } = await answer(engine, "explore", { query: "quaternion ..." });
    assert.deepEqual(data, { symbols: [], paths: [], tests: [], more: [] });
  });

  it("gives each match its neighbours, from full text until there are embeddings", async () => {
    const { data, meta } = await answer(engine, "semantic_neighborhood", {
      query: "value added tax",
      per_seed_limit: 1,
    });
    assert.deepEqual(
      [data[0].name, namesOf(data[0].callers), namesOf(data[0].callees), namesOf(data[0].tests)],
      ["add_vat", ["Cart.total"], ["round_money"], ["test_vat"]],
    );
    assert.deepEqual(data[0].totals, { callers: 2, callees: 1, tests: 1 });
    assert.equal(meta.ranking, "text");
    assert.match(meta.warnings[0], /run `callweave embed`/);

    const narrowed = await answer(engine, "semantic_neighborhood", {
      query: "value added tax",
      include: ["callees"],
      min_score: data[0].score - 0.001,
    });
    assert.deepEqual(
      narrowed.data.map(({ totals }: any) => totals),
      [{ callees: 1 }],
    );
    assert.deepEqual(namesOf((await answer(engine, "semantic_search", { query: "cart", kind: "class" })).data), [
      "Cart",
    ]);
  });
});
