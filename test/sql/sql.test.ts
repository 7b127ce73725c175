import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Engine } from "../../src/engine/engine-api";
import { assetPath } from "../../src/platform/assets";
import { Workspace } from "../support/workspace";
import { answer, failure, SHOP } from "../search/support";

const COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

describe("run_sql", () => {
  const workspace = new Workspace({ ...SHOP, ".callweave.toml": '[project]\nname = "the shop"\n' });
  let engine: Engine;
  const rows = async (query: string, more = {}) => (await answer(engine, "run_sql", { query, ...more })).data.rows;
  before(async () => void (engine = await workspace.open()));
  after(() => workspace.close());

  it("has the views and columns that describe_schema and the docs name", async () => {
    const { data } = await answer(engine, "describe_schema");
    assert.equal(data.project, "the shop");
    const described = data.views.map(({ name, columns }: any) => [
      name,
      columns.map((column: any) => column.name).join(", "),
    ]);
    const real =
      "SELECT m.name, group_concat(c.name, ', ') FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.name NOT LIKE 'sqlite%' GROUP BY m.rowid";
    assert.deepEqual(await rows(real), described);
    const docs = readFileSync(assetPath("docs", "sql.md"), "utf8").replaceAll("`", "");
    for (const [name, columns] of described) assert.match(docs, new RegExp(`\\| ${name} +\\| ${columns} +\\|`));
  });

  it("binds parameters by name and by position, beside :project", async () => {
    const params = { name: "x'; DROP TABLE symbols; --", flag: true };
    assert.deepEqual(await rows("SELECT :name, @flag, :project, ':name'", { params }), [
      [params.name, 1, "the shop", ":name"],
    ]);
    assert.deepEqual(await rows("SELECT :project, ?, ?, ?1", { params: [1.5, null] }), [["the shop", 1.5, null, 1.5]]);
    assert.match(
      (await failure(engine, "run_sql", { query: "SELECT :constructor" })).message,
      /:constructor has no value/,
    );
    assert.equal(
      (await failure(engine, "run_sql", { query: "SELECT :a", params: { a: [1] } })).code,
      "INVALID_ARGUMENT",
    );
  });

  it("refuses whatever does not only read", async () => {
    for (const query of [
      "DELETE FROM symbols",
      "/* select */ drop table files",
      "WITH x AS (SELECT 1) DELETE FROM symbols",
      "WITH x AS (SELECT 1) UPDATE files SET lines = 0 RETURNING path",
      "ATTACH ':memory:' AS other",
      "PRAGMA query_only = OFF",
      "EXPLAIN PRAGMA hard_heap_limit(0)",
      "SELECT 1; DELETE FROM symbols",
      "VACUUM",
    ]) {
      const { code, message } = await failure(engine, "run_sql", { query });
      assert.equal(code, "QUERY_REJECTED", query);
      assert.match(message, /only reads/);
    }
    assert.deepEqual(await rows("SELECT count(*) FROM files"), [[4]]);
  });

  it("runs a read that merely looks like a write", async () => {
    assert.deepEqual(await rows(`-- drop it;\nSELECT 'delete; it''s' AS "update;", replace('a', 'a', 'b'); -- done`), [
      ["delete; it's", "b"],
    ]);
    assert.equal((await rows("PRAGMA table_info(files)"))[0][1], "path");
    assert.match((await rows("EXPLAIN QUERY PLAN SELECT * FROM calls WHERE callee = 'x'")).join(), /INDEX/);
  });

  it("names a mistake", async () => {
    assert.match(
      (await failure(engine, "run_sql", { query: "SELECT nope FROM files" })).message,
      /no such column: nope/,
    );
    assert.match((await failure(engine, "run_sql", { query: "-- nothing" })).message, /empty/);
  });

  it("returns 1,000 rows, and says whether there were more", async () => {
    const { data, meta } = await answer(engine, "run_sql", { query: `${COUNTING} SELECT i FROM n` });
    assert.deepEqual([data.columns, data.rows.length, meta.truncated, meta.next_offset], [["i"], 1000, true, 1000]);
    const last = await answer(engine, "run_sql", {
      query: `${COUNTING} SELECT i FROM n LIMIT 4`,
      row_limit: 2,
      offset: 2,
    });
    assert.deepEqual([last.data.rows, last.meta.truncated], [[[3], [4]], false]);
  });

  it("gives JSON for every value", async () => {
    const [row] = await rows("SELECT x'00ff', 9007199254740993, 1e999, printf('%.20000c', 'a')");
    assert.deepEqual([...row.slice(0, 3), row[3].length], ["00ff", "9007199254740993", "Infinity", 10_000]);
  });

  it("stops a query at its timeout or when cancelled, and answers others meanwhile", async () => {
    const query = `${COUNTING} SELECT count(*) FROM n`;
    assert.equal((await failure(engine, "run_sql", { query, timeout_seconds: 0.5 })).code, "TIMEOUT");
    const cancelling = new AbortController();
    const endless = failure(engine, "run_sql", { query, timeout_seconds: 600 }, cancelling.signal);
    assert.deepEqual(await rows("SELECT 1"), [[1]]);
    await answer(engine, "search_code", { query: "tax" });
    cancelling.abort();
    assert.equal((await endless).code, "CANCELLED");
  });

  it("stops a query that needs too much memory", async () => {
    for (const query of ["SELECT randomblob(900000000)", `${COUNTING} SELECT zeroblob(100000) FROM n ORDER BY -i`]) {
      assert.match((await failure(engine, "run_sql", { query })).message, /more than 256 MB/);
    }
  });

  it("follows edits, and has no commits outside git", async () => {
    const query = "SELECT caller FROM calls WHERE callee = 'shop/tax.py::round_money' ORDER BY 1";
    assert.deepEqual(await rows(query), [["shop/tax.py::add_vat"]]);
    workspace.write({ "shop/tax.py": `${SHOP["shop/tax.py"]}\ndef tip():\n    return round_money(1)\n` });
    assert.deepEqual(await rows(query), [["shop/tax.py::add_vat"], ["shop/tax.py::tip"]]);
    assert.deepEqual(await rows("SELECT * FROM commits"), []);
  });
});
