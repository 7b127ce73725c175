import assert from "node:assert/strict";
import { withSession } from "../../src/export/neo4j/server";
import { SHOP } from "../support/shop";
import { type Files, Workspace } from "../support/workspace";

assert.ok(process.env.CALLWEAVE_TEST_NEO4J, "Run these with `npm run test:neo4j`, which starts their server.");
Object.assign(process.env, JSON.parse(process.env.CALLWEAVE_TEST_NEO4J), { NEO4J_DATABASE: "" });

/** Asks the server directly, without the guards of run_cypher. */
export function cypher(query: string, params: object = {}): Promise<any[][]> {
  return withSession("WRITE", async (session) => {
    const { records } = await session.run(query, params);
    const rows = JSON.stringify(
      records.map((record) => [...record.values()]),
      (_, value) => (typeof value === "bigint" ? Number(value) : value),
    );
    return JSON.parse(rows);
  });
}

export function named(name: string, files: Files = SHOP): Workspace {
  return new Workspace({ ...files, ".callweave.toml": `project.name = ${JSON.stringify(name)}` });
}

/** All that the server holds of a project, in a form that does not depend on its name or on the order of writes. */
export async function contentOf(project: string): Promise<string[]> {
  const rows = await cypher(
    `MATCH (n {project: $project}) OPTIONAL MATCH (n)-[r]->(m {project: $project})
     RETURN labels(n), properties(n), type(r), properties(r), labels(m), m.id`,
    { project },
  );
  const sorted = (_: string, value: any) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries({ ...value, project: "" }).sort()) : value;
  return rows.map((row) => JSON.stringify(row, sorted)).sort();
}
