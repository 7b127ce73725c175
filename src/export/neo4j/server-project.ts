import { randomUUID } from "node:crypto";
import type { ManagedTransaction, Session } from "neo4j-driver-lite";
import { groupBy } from "../../model/collections";
import { CallweaveError } from "../../model/errors";
import { keyOf, type PushedNode } from "./project-nodes";
import { type Label, LABELS, NEO4J_FORMAT_VERSION, RELATIONSHIPS, SCHEMA_STATEMENTS } from "./schema";
import { withIntegers } from "./server";

export interface StoredNode {
  label: Label;
  id: string;
  /** Null until both its properties and its relationships have been written. */
  digest: string | null;
}

type Statement = [query: string, rows?: object[]];

const UNLINK = [
  "MATCH (:External {project: $project})-[r:PROVIDED_BY|RESOLVES_TO]->() DELETE r",
  "MATCH (:External)-[r:PROVIDED_BY|RESOLVES_TO]->({project: $project}) DELETE r",
];

/** `pairs` matches each External `e` and Package `p` to consider. */
function linkQuery(pairs: string): string {
  return `${pairs}
    WHERE e.project <> p.project AND (e.link = p.id OR (p.ecosystem = 'python' AND e.link STARTS WITH p.id + '.'))
    MERGE (e)-[:PROVIDED_BY]->(p)
    WITH e, p WHERE p.ecosystem = 'python'
    OPTIONAL MATCH (submodule:File {project: p.project, module: e.module + '.' + e.name})
    OPTIONAL MATCH (module:File {project: p.project, module: e.module})
    OPTIONAL MATCH (symbol:Symbol {project: p.project, id: module.id + '::' + e.name})
    WITH e, coalesce(symbol, submodule, module) AS target WHERE target IS NOT NULL
    MERGE (e)-[:RESOLVES_TO]->(target)`;
}

const LINK = [
  linkQuery("MATCH (e:External {project: $project}), (p:Package)"),
  linkQuery("MATCH (e:External), (p:Package {project: $project})"),
];

/** One project on the server. Labels and types come from the schema; all that comes from a repository is a parameter. */
export class ServerProject {
  private readonly pushId = randomUUID();

  constructor(
    private readonly session: Session,
    readonly name: string,
  ) {}

  async read(labels = Object.keys(LABELS) as Label[]): Promise<Map<string, StoredNode>> {
    // A write transaction goes to a cluster's leader, whose answer is never behind.
    return this.session.executeWrite(async (transaction) => {
      const stored = new Map<string, StoredNode>();
      for (const label of labels) {
        const query = `MATCH (n:${label} {project: $project}) WHERE n.id IS NOT NULL RETURN n.id, n._digest`;
        for await (const record of this.run(transaction, [query])) {
          const node = { label, id: record.get(0) as string, digest: record.get(1) as string | null };
          stored.set(keyOf(node), node);
        }
      }
      return stored;
    });
  }

  /** From here on, a push of the same project that started earlier fails at its next write. */
  async claim(): Promise<void> {
    const { records } = await this.session.run("SHOW INDEXES YIELD name WHERE name STARTS WITH 'callweave_'");
    if (records.length < SCHEMA_STATEMENTS.length) {
      for (const statement of SCHEMA_STATEMENTS) await this.session.executeWrite((each) => each.run(statement));
    }
    const query = `MERGE (p:Project {name: $project}) WITH p WHERE coalesce(p.format, 0) <= ${NEO4J_FORMAT_VERSION}
      SET p._push = $push, p.complete = false, p.format = ${NEO4J_FORMAT_VERSION} RETURN p.name`;
    const claimed = await this.session.executeWrite((transaction) => this.run(transaction, [query]));
    if (claimed.records.length === 0) {
      throw new CallweaveError("ENVIRONMENT", `A newer Callweave pushed "${this.name}". Update this one.`);
    }
  }

  /** This clears each node's digest. */
  writeProperties(nodes: PushedNode[]): Promise<void> {
    return this.write(
      byLabel(nodes, (label, group) => [
        `UNWIND $rows AS row MERGE (n:${label} {project: $project, id: row.id}) SET n = row`,
        group.map(({ id, properties }) => ({ ...properties, id, project: this.name })),
      ]),
    );
  }

  /** Replaces what starts at the nodes, and sets their digests, all or nothing. Relationships of other types stay. */
  writeRelationships(nodes: (PushedNode & { digest: string })[]): Promise<void> {
    const all = nodes.flatMap((from) => from.outgoing.map((to) => ({ from, to })));
    const kinds = groupBy(all, ({ from, to }) => `${from.label} ${to.type} ${to.label}`);
    return this.write([
      ...byLabel(nodes, (label, group) => [
        `UNWIND $rows AS row MATCH (n:${label} {project: $project, id: row.id}) SET n._digest = row.digest
         WITH n MATCH (n)-[r:${Object.keys(RELATIONSHIPS).join("|")}]->({project: $project}) DELETE r`,
        group.map(({ id, digest }) => ({ id, digest })),
      ]),
      ...[...kinds.values()].map((group): Statement => {
        const { from, to } = group[0]!;
        return [
          `UNWIND $rows AS row MATCH (a:${from.label} {project: $project, id: row.a})
           MATCH (b:${to.label} {project: $project, id: row.b}) CREATE (a)-[r:${to.type}]->(b) SET r = row.set`,
          group.map((each) => ({ a: each.from.id, b: each.to.id, set: each.to.properties })),
        ];
      }),
    ]);
  }

  /** Whatever still points at them is then no longer what its digest says. */
  remove(nodes: StoredNode[]): Promise<void> {
    return this.write(
      byLabel(nodes, (label, group) => [
        `UNWIND $rows AS row MATCH (n:${label} {project: $project, id: row.id})
         FOREACH (other IN [(n)<--(other {project: $project}) | other] | REMOVE other._digest) DETACH DELETE n`,
        group.map(({ id }) => ({ id })),
      ]),
    );
  }

  /** Links it with the other projects, both ways, so that the order of pushes does not matter. Returns their names. */
  async finish(): Promise<string[]> {
    const done =
      "MATCH (p:Project {name: $project}) SET p.complete = true, p.pushed_at = toString(datetime({timezone: 'UTC'}))";
    await this.write([...UNLINK, ...LINK, done].map((query) => [query]));
    const linked = `MATCH (e:External)-[:PROVIDED_BY]->(p:Package) WHERE $project IN [e.project, p.project]
      RETURN DISTINCT CASE e.project WHEN $project THEN p.project ELSE e.project END AS name ORDER BY name`;
    const { records } = await this.session.executeRead((transaction) => this.run(transaction, [linked]));
    return records.map((record) => record.get(0) as string);
  }

  forget(): Promise<void> {
    return this.write([["MATCH (p:Project {name: $project}) DETACH DELETE p"]]);
  }

  private write(statements: Statement[]): Promise<void> {
    return this.session.executeWrite(async (transaction) => {
      // Setting a property takes the node's lock, so no claim can come between this check and the commit.
      const lock = "MATCH (p:Project {name: $project}) SET p._lock = true REMOVE p._lock RETURN p._push";
      if ((await this.run(transaction, [lock])).records[0]?.get(0) !== this.pushId) {
        throw new CallweaveError("ENVIRONMENT", `A later push of "${this.name}" took over, so this one stopped.`);
      }
      for (const statement of statements) await this.run(transaction, statement);
    });
  }

  private run(transaction: ManagedTransaction, [query, rows = []]: Statement): ReturnType<ManagedTransaction["run"]> {
    return transaction.run(query, { project: this.name, push: this.pushId, rows: withIntegers(rows) });
  }
}

function byLabel<Node extends { label: Label }>(
  nodes: Node[],
  make: (label: Label, group: Node[]) => Statement,
): Statement[] {
  return [...groupBy(nodes, ({ label }) => label)].map(([label, group]) => make(label, group));
}
