import assert from "node:assert/strict";
import { pushProject, type PushOptions, removeProject } from "../../src/export/neo4j/push";
import { withSession } from "../../src/export/neo4j/server";
import { ServerProject } from "../../src/export/neo4j/server-project";
import { SHOP } from "../support/shop";
import type { Workspace } from "../support/workspace";
import { contentOf, cypher, named } from "./support";

const EDITED = {
  ...SHOP,
  "shop/money.py": SHOP["shop/money.py"].replaceAll("rounded", "to_cents"),
  "shop/views.py": "import json\n\n\ndef render(cart):\n    return json.dumps(cart)\n",
};

async function push(workspace: Workspace, options?: PushOptions) {
  try {
    return await pushProject((await workspace.open()).project, options);
  } finally {
    await workspace.close();
  }
}

describe("pushing to Neo4j", () => {
  let original: string[], edited: string[];

  before(async () => {
    await cypher("MATCH (n) DETACH DELETE n");
    await push(named("original"));
    await push(named("edited", EDITED));
    [original, edited] = [await contentOf("original"), await contentOf("edited")];
  });

  it("writes the calls that export prints, under constraints, and counts them truly", async () => {
    const workspace = named("shop");
    const summary = JSON.parse((await workspace.cli(["push", "--json"])).stdout);
    const printed = (await workspace.cli(["export"])).stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const calls = await cypher(
      "MATCH (a {project: 'shop'})-[c:CALLS]->(b) UNWIND c.lines AS line RETURN a.id, b.id, line, c.evidence",
    );
    assert.deepEqual(
      calls.sort(),
      printed.map(({ from, to, line, evidence }) => [from.id, to.id, line, evidence]).sort(),
    );
    assert.deepEqual(await cypher("RETURN COUNT { ({project: 'shop'}) }, COUNT { ({project: 'shop'})-->() }"), [
      [summary.nodes, summary.relationships],
    ]);
    assert.deepEqual(await cypher("MATCH (s:Symbol {project: 'shop', name: 'rounded'}) RETURN valueType(s.line)"), [
      ["INTEGER NOT NULL"],
    ]);
    await assert.rejects(cypher("CREATE (:File {project: 'shop', id: 'shop/cart.py'})"), /already exists/);
    assert.match((await workspace.cli(["push"])).stdout, /Nothing had changed/);
  });

  it("sends only the difference, and ends as a first push would", async () => {
    const workspace = named("difference");
    await push(workspace);
    workspace.write({ "shop/cart.py": SHOP["shop/cart.py"].replace("return 0", "return with_tax(0)") });
    const { sent, removed } = await push(workspace);
    assert.deepEqual([sent.nodes, removed], [1, 0]);
    assert.equal((await push(named("difference", EDITED))).removed, 4);
    assert.deepEqual(await contentOf("difference"), edited);
  });

  it("mends a push that broke off after any batch, whichever way the code has gone since", async () => {
    const [before, after] = [(await named("broken").open()).project, (await named("broken", EDITED).open()).project];
    await pushProject(before);
    const phases = new Set<string>();
    for (let batches = 1, isDone = false; !isDone; batches++) {
      for (const [next, expected] of [
        [after, edited],
        [before, original],
      ] as const) {
        const stop = new AbortController();
        let started = 0;
        const onProgress = ({ phase, total }: any) => total && ++started > batches && (phases.add(phase), stop.abort());
        isDone = await pushProject(after, { batchSize: 12, signal: stop.signal, onProgress }).then(
          () => true,
          (error) => (assert.equal(error.code, "CANCELLED"), false),
        );
        assert.deepEqual(await cypher("MATCH (p:Project {name: 'broken'}) RETURN p.complete"), [[isDone]]);
        await pushProject(next);
        assert.deepEqual(await contentOf("broken"), expected);
        await pushProject(before);
      }
    }
    assert.deepEqual([...phases].slice(-2), ["Connecting nodes", "Removing nodes"]);
  });

  it("stops an earlier push when a later one starts", () =>
    withSession("WRITE", async (session) => {
      const earlier = new ServerProject(session, "race");
      await earlier.claim();
      await push(named("race"));
      await assert.rejects(
        earlier.writeProperties([{ label: "File", id: "late.py", properties: {}, outgoing: [] }]),
        /took over/,
      );
      assert.deepEqual(await contentOf("race"), original);
    }));

  it("does not overwrite another project of the same name, or a newer format", async () => {
    await push(named("api"));
    const other = named("api", { "server.py": "def serve(): pass\n" });
    await assert.rejects(push(other), /looks like another project/);
    assert.deepEqual(await contentOf("api"), original);
    assert.equal((await push(other, { replace: true })).nodes, 3);
    await cypher("MATCH (p:Project {name: 'api'}) SET p.format = 99");
    await assert.rejects(push(other), /A newer Callweave/);
  });

  it("keeps odd and very long names as text", async () => {
    const name = "o'`}) DETACH DELETE n //$x";
    const long = "f".repeat(9000);
    await push(named(name, { "it's `[a]{b}`.py": `def ${long}a(): pass\ndef ${long}b(): ${long}a()\n` }));
    const rows = await cypher(
      "MATCH (a {project: $name})-[:CALLS]->(b) RETURN a.file, right(a.name, 2), right(b.name, 2)",
      { name },
    );
    assert.deepEqual(rows, [["it's `[a]{b}`.py", "fb", "fa"]]);
  });

  it("links imports of another project's packages, in whichever order they are pushed", async () => {
    const library = {
      "src/acme/money/__init__.py": "",
      "src/acme/money/tax.py": "def add(): pass\n",
      "web/package.json": '{"name": "@acme/ui"}',
      "web/index.ts": "export function button() {}\n",
    };
    const user = {
      "app.py": "import acme.moneybags\nfrom acme.money import tax\nfrom acme.money.tax import add\n",
      "page.ts": 'import { button } from "@acme/ui/forms";\nimport "@acme/ui-kit";\nbutton();\n',
    };
    const links = (from: string) =>
      cypher(
        "MATCH (f:File {project: $from})-[:IMPORTS]->()-[r]->(to {project: 'library'}) RETURN f.id + ' ' + type(r) + ' ' + to.id AS link ORDER BY link",
        { from },
      ).then((rows) => rows.flat());
    await push(named("early", user));
    assert.deepEqual((await push(named("library", library))).linked, ["early"]);
    assert.deepEqual((await push(named("late", user))).linked, ["library"]);
    const expected = [
      "app.py PROVIDED_BY python:acme.money",
      "app.py PROVIDED_BY python:acme.money",
      "app.py RESOLVES_TO src/acme/money/tax.py",
      "app.py RESOLVES_TO src/acme/money/tax.py::add",
      "page.ts PROVIDED_BY npm:@acme/ui",
    ];
    assert.deepEqual([await links("early"), await links("late")], [expected, expected]);

    const untouched = await contentOf("early");
    await push(named("library", { ...library, "web/package.json": '{"name": "renamed"}' }));
    assert.deepEqual(await links("early"), expected.slice(0, -1));
    assert.ok((await removeProject("library")) > 0);
    assert.deepEqual([await contentOf("library"), await links("early"), await contentOf("early")], [[], [], untouched]);
  });

  it("has left the first projects alone through all of this", async () => {
    assert.notDeepEqual(original, edited);
    assert.deepEqual([await contentOf("original"), await contentOf("edited")], [original, edited]);
  });
});
