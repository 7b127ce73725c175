import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { installTestPython } from "../../scripts/python-tools.mjs";
import type { Engine } from "../../src/engine/engine-api";
import { connect, disconnectAll } from "../mcp/connect";
import { TestRepository } from "../support/git";
import { answer, failure } from "../support/shop";
import { contentOf, cypher, named } from "./support";

describe("run_cypher", () => {
  const workspace = named("shop");
  let engine: Engine;
  const rows = async (query: string, more: object = {}) =>
    (await answer(engine, "run_cypher", { query, ...more })).data.rows;

  before(async () => {
    await cypher("MATCH (n) DETACH DELETE n");
    new TestRepository(workspace.root).commit("Add the shop");
    const till = named("till", { "till.py": "from shop.money import with_tax\n" });
    for (const [where, ...args] of [
      [workspace, "trace", "--python", installTestPython().python],
      [workspace, "push"],
      [till, "push"],
    ] as const) {
      const { status, stdout, stderr } = await where.cli(args);
      assert.equal(status, 0, stdout + stderr);
    }
    engine = await workspace.open();
  });
  after(disconnectAll);

  it("is listed over MCP, and answers the six examples of describe_schema", async () => {
    const { client, ask } = await connect(workspace);
    assert.ok((await client.listTools()).tools.some(({ name }) => name === "run_cypher"));
    const answers = [];
    for (const { query, params } of (await ask("describe_schema")).data.neo4j.examples) {
      const { data, meta, error } = await ask("run_cypher", { query, params });
      assert.deepEqual([error, meta.warnings], [undefined, []]);
      answers.push(data.rows);
    }
    assert.deepEqual(answers, [
      [["shop/cart.py::Cart.total", "both", [15]]],
      [["shop/money.py::announce", "shop/views.py::Badge.refresh", 2]],
      [["tests/test_views.py::test_checkout", "passed"]],
      [
        [
          [
            "shop/views.py::checkout",
            "shop/views.py::render",
            "shop/cart.py::Cart.total",
            "shop/money.py::with_tax",
            "shop/money.py::rounded",
          ],
        ],
      ],
      [["Author A", 1]],
      [["till", "till.py", "shop/money.py::with_tax"]],
    ]);
  });

  it("describes every label, relationship and property that a push writes", async () => {
    const { labels, relationships } = (await answer(engine, "describe_schema")).data.neo4j;
    const written = await cypher(`MATCH (n) UNWIND keys(n) AS key RETURN labels(n)[0] AS owner, key
      UNION MATCH ()-[r]->() UNWIND keys(r) + 'to' AS key RETURN type(r) AS owner, key`);
    const described = { ...labels, ...relationships };
    assert.ok(written.length > 50);
    assert.deepEqual(
      written.filter(([owner, key]) => !/^_|^project$/.test(key) && !new RegExp(`\\b${key}\\b`).test(described[owner])),
      [],
    );
  });

  it("refuses writes, LOAD CSV, procedures and administration, however they are spelled", async () => {
    let requests = 0;
    const files = createServer((_, response) => response.end(`${++requests}\n`)).listen(0, "127.0.0.1");
    await once(files, "listening");
    const url = `'http://127.0.0.1:${(files.address() as AddressInfo).port}/a.csv'`;
    const before = await contentOf("shop");
    try {
      for (const query of [
        "MATCH (n) DETACH DELETE n",
        "match (s:Symbol) sEt s.name = 'x' return s",
        "CALL { CREATE (:File) } RETURN 1",
        "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
        "DROP CONSTRAINT callweave_File",
        `LOAD CSV FROM ${url} AS row RETURN row`,
        `RETURN COLLECT { load /* ' */ // "\n csv FROM ${url} AS row RETURN row }`,
        `RETURN COLLECT { \\u004cOAD CSV FROM ${url} AS row RETURN row }`,
        "CALL db.labels",
        "RETURN COLLECT { CALL `db` . labels() YIELD label RETURN label }",
        "RETURN apoc.version()",
        "SHOW TRANSACTIONS",
        "SHOW USERS",
      ]) {
        const { code, message } = await failure(engine, "run_cypher", { query });
        assert.equal(code, "QUERY_REJECTED", `${query}: ${message}`);
        assert.match(message, /only reads/);
      }
    } finally {
      files.close();
    }
    assert.deepEqual([requests, await contentOf("shop")], [0, before]);
  });

  it("lets such words through as text, names and subqueries", async () => {
    const query = `MATCH (set:Symbol {project: $project, name: 'with_tax'})-[call:CALLS]->() // DELETE
      CALL (set) { RETURN 'LOAD CSV; CALL db.labels()' AS create } WITH call, create WHERE call.count > 0 AND (true)
      RETURN call.count, create, duration.between(date('2020-01-01'), date('2020-01-03'));`;
    assert.deepEqual(await rows(query), [[1, "LOAD CSV; CALL db.labels()", "P0M2DT0S"]]);
  });

  it("limits and pages rows as run_sql does", async () => {
    const query = "UNWIND range(1, $n) AS i RETURN i LIMIT $n";
    const { data, meta } = await answer(engine, "run_cypher", { query, params: { n: 1e9 } });
    assert.deepEqual([data.columns, data.rows.length, meta.truncated, meta.next_offset], [["i"], 1000, true, 1000]);
    const last = await answer(engine, "run_cypher", { query, params: { n: 5 }, offset: 3, row_limit: 2 });
    assert.deepEqual([last.data.rows, last.meta.truncated], [[[4], [5]], false]);
  });

  it("gives nodes, paths and large numbers as JSON", async () => {
    const [[path, large]] = await rows(
      "MATCH p = (:Commit {project: $project})-[:AUTHORED_BY]->() RETURN p, 9007199254740993",
    );
    const author = { labels: ["Author"], properties: { id: "a@example.com", name: "Author A", project: "shop" } };
    assert.deepEqual([path.slice(1), large], [[{ type: "AUTHORED_BY", properties: {} }, author], "9007199254740993"]);
  });

  it("stops a query that runs too long, on the server too", async () => {
    const query =
      "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b MATCH (p:Project) RETURN sum(a + b) AS endless";
    assert.equal((await failure(engine, "run_cypher", { query, timeout_seconds: 1 })).code, "TIMEOUT");
    const running = "SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery ENDS WITH 'AS endless' RETURN 1";
    while ((await cypher(running)).length > 0) await new Promise((resolve) => setTimeout(resolve, 300));
  });

  it("explains a mistake, a misspelt label and a project that was never pushed", async () => {
    assert.match(
      (await failure(engine, "run_cypher", { query: "RETURN nobody" })).message,
      /Variable `nobody` not defined/,
    );
    assert.match((await failure(engine, "run_cypher", { query: "RETURN $lost" })).message, /lost/);
    const { meta } = await answer(await named("new", {}).open(), "run_cypher", { query: "MATCH (s:Symbl) RETURN s" });
    assert.match(meta.warnings.join("\n"), /Symbl[^]*has not been pushed/);
  });

  it("names a refused login and a missing database, and shows no password", async () => {
    const refused = await workspace.cli(["push"], { env: { NEO4J_PASSWORD: "not-this-one" } });
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, /refused the login of "neo4j"/);
    assert.doesNotMatch(refused.stderr, /not-this-one/);
    assert.match((await workspace.cli(["push"], { env: { NEO4J_DATABASE: "absent" } })).stderr, /Check NEO4J_DATABASE/);
    assert.match((await workspace.cli(["doctor"])).stdout, /ok +Neo4j +Neo4j\/5\.26/);
  });
});
