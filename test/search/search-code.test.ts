import assert from "node:assert/strict";
import fc from "fast-check";
import type { Engine } from "../../src/engine/engine-api";
import { Workspace } from "../support/workspace";
import { answer, failure, namesOf, SHOP } from "./support";

describe("search_code", () => {
  const workspace = new Workspace(SHOP);
  let engine: Engine;
  const search = async (query: string, more = {}, on = engine) =>
    (await answer(on, "search_code", { query, ...more })).data;
  before(async () => void (engine = await workspace.open()));
  after(() => workspace.close());

  it("finds a name in any spelling, symbols before lines", async () => {
    for (const query of ["make_default_short_help", "makeDefaultShortHelp", "short help"]) {
      assert.equal((await search(query))[0].id, "shop/cart.py::make_default_short_help");
    }
    assert.equal((await search("retry_http_request"))[0].id, "web/client.ts::retryHTTPRequest");
    const found = await search("add_vat");
    assert.deepEqual(found[0], {
      match: "symbol",
      id: "shop/tax.py::add_vat",
      kind: "function",
      file: "shop/tax.py",
      line: 1,
      excerpt: "def add_vat(amount):",
    });
    assert.match(found.map(({ match }: any) => match).join(" "), /^(symbol )+(line ?){5}$/);
  });

  it("finds text with punctuation, and the symbol that holds it", async () => {
    const found = await search("Try '{command}");
    assert.deepEqual(namesOf(found), ["usage", "usage"]);
    assert.deepEqual(
      [found[1].match, found[1].line, found[1].excerpt],
      ["line", 30, `return f"Try '{command} --help' for help."`],
    );
  });

  it("searches docs, in either language", async () => {
    assert.deepEqual(namesOf(await search("customer buy")), ["Cart"]);
    assert.equal(namesOf(await search("failures wait"))[0], "retryHTTPRequest");
  });

  it("narrows to names, bodies or lines", async () => {
    assert.deepEqual(namesOf(await search("money", { mode: "names" })), ["round_money"]);
    assert.deepEqual(namesOf(await search("dumps", { mode: "names" })), []);
    assert.deepEqual(namesOf(await search("dumps", { mode: "bodies" })), ["Cart.to_json"]);
    assert.deepEqual(
      (await search("ound_mon", { mode: "lines" })).map(({ line }: any) => line),
      [3, 6],
    );
  });

  it("gives exactly the lines that hold any text", async () => {
    const lines = Object.entries(SHOP).flatMap(([file, text]) =>
      String(text)
        .split("\n")
        .map((line, at) => ({ at: `${file}:${at + 1}`, line })),
    );
    const piece = fc
      .tuple(fc.constantFrom(...lines), fc.nat(30), fc.integer({ min: 1, max: 12 }))
      .map(([{ line }, from, length]) => line.slice(from, from + length));
    const text = fc
      .oneof(piece, fc.string(), fc.constantFrom('"', "*", "a OR b", "(", "\\", "%", ".*", "["))
      .filter((query) => query.trim() !== "");
    const property = fc.asyncProperty(text, async (query) => {
      const found = (await search(query, { limit: 500 })).filter(({ match }: any) => match === "line");
      const expected = lines.filter(({ line }) => line.toLowerCase().includes(query.toLowerCase()));
      assert.deepEqual(
        found.map(({ file, line }: any) => `${file}:${line}`).sort(),
        expected.map(({ at }) => at).sort(),
      );
    });
    await fc.assert(property, { seed: 8, numRuns: 150 });
  });

  it("pages across the symbols and the lines", async () => {
    const all = await search("amount");
    const paged = [];
    for (let offset = 0; offset !== undefined;) {
      const { data, meta } = await answer(engine, "search_code", { query: "amount", limit: 3, offset });
      paged.push(...data);
      offset = meta.next_offset;
    }
    assert.ok(all.length > 6);
    assert.deepEqual(paged, all);
  });

  it("answers nothing with an empty list, and refuses a blank query", async () => {
    assert.deepEqual(await search("no_such_amount"), []);
    assert.equal((await failure(engine, "search_code", { query: " " })).code, "INVALID_ARGUMENT");
  });

  it("keeps line numbers through CRLF and letters that change length, and cuts a long line around the match", async () => {
    const odd = new Workspace({
      "a.py": `\uFEFF# ${"İ".repeat(40)}\r\nx = 1\r\ny = "${"z".repeat(900)} NEEDLE ${"z".repeat(900)}"\r\n`,
    });
    const [found] = await search("needle", { mode: "lines" }, await odd.open());
    assert.equal(found.line, 3);
    assert.match(found.excerpt, /^…z+ NEEDLE z{1,160}…$/);
    await odd.close();
  });

  it("answers after edits as a fresh index does", async () => {
    const edited = new Workspace(SHOP);
    const live = await edited.open();
    await search("amount", {}, live);
    edited.write({
      "shop/tax.py": "\n\ndef add_duty(amount):\n    return amount\n",
      "shop/new.py": "def amount_due(): pass\n",
    });
    edited.remove("web");
    edited.rename("shop/cart.py", "shop/basket.py");
    await live.refresh();
    const fresh = await edited.open({ rebuild: true });
    for (const query of ["amount", "round money", "retry", "duty", "cart total"]) {
      for (const tool of ["search_code", "semantic_search"]) {
        assert.deepEqual((await answer(live, tool, { query })).data, (await answer(fresh, tool, { query })).data);
      }
    }
    assert.deepEqual(namesOf(await search("duty", { mode: "names" }, live)), ["add_duty"]);
    await edited.close();
  });

  it("is the search command", async () => {
    const { status, stdout } = await workspace.cli(["search", "--mode", "lines", "--", "--help'"]);
    assert.deepEqual([status, stdout], [0, `shop/cart.py:30  return f"Try '{command} --help' for help."\n`]);
    const byMeaning = await workspace.cli(["search", "--semantic", "value", "added", "tax"]);
    assert.match(byMeaning.stdout, /^0\.\d\d +shop\/tax.py:1 +add_vat/);
    assert.match(byMeaning.stderr, /callweave embed/);
  });
});
