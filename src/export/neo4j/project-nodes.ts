import { createHash } from "node:crypto";
import type { HistoryView } from "../../history/project-history";
import type { Project } from "../../graph/project";
import { linkOf, packageFinder } from "../../languages/published";
import { getOrCreate, groupBy } from "../../model/collections";
import { plainEdges, plainNode } from "../graph/plain-graph";
import type { Label, RelationshipType } from "./schema";

/** Neo4j indexes no key past 8 kB, and a parametrised test's id can be longer. */
const LONGEST_ID = 1500;

export interface OutgoingRelationship {
  type: RelationshipType;
  label: Label;
  id: string;
  properties: object;
}

/** The unit that is compared and sent: a node with the relationships that start at it. */
export interface PushedNode {
  label: Label;
  id: string;
  properties: object;
  outgoing: OutgoingRelationship[];
}

export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 16);
}

export function keyOf({ label, id }: { label: Label; id: string }): string {
  return `${label} ${id}`;
}

class Nodes {
  readonly byKey = new Map<string, PushedNode>();

  /** The first properties given for an id stay. */
  add(label: Label, id: string, properties: object): PushedNode {
    const short = id.length > LONGEST_ID ? `${id.slice(0, LONGEST_ID).replace(/\p{Cs}$/u, "")}…${digestOf(id)}` : id;
    return getOrCreate(this.byKey, keyOf({ label, id }), () => ({ label, id: short, properties, outgoing: [] }));
  }

  get(label: Label, id: string | undefined): PushedNode | undefined {
    return id === undefined ? undefined : this.byKey.get(keyOf({ label, id }));
  }

  link(
    from: PushedNode | undefined,
    type: RelationshipType,
    to: PushedNode | undefined,
    properties: object = {},
  ): void {
    if (to) from?.outgoing.push({ type, label: to.label, id: to.id, properties });
  }
}

/** All that the server should hold of the project. */
export function projectNodes(project: Project, history: HistoryView): PushedNode[] {
  const nodes = new Nodes();
  addFiles(nodes, project);
  addImports(nodes, project);
  addSymbols(nodes, project);
  addTests(nodes, project);
  addHistory(nodes, project, history);
  return [...nodes.byKey.values()];
}

function addFiles(nodes: Nodes, project: Project): void {
  const packageOf = packageFinder(project.root, (path) => project.graph.file(path) !== undefined);
  for (const file of project.graph.files()) {
    const { path, language, lines, isTest, status } = file;
    const { ecosystem, package: name, module } = packageOf(file) ?? {};
    const node = nodes.add("File", path, { language, lines, is_test: isTest, status, module });
    if (name) nodes.link(node, "IN_PACKAGE", nodes.add("Package", `${ecosystem}:${name}`, { name, ecosystem }));
  }
}

function addImports(nodes: Nodes, { graph }: Project): void {
  for (const { path, language } of graph.files()) {
    const imports = graph.importsIn(path).filter(({ target, broken }) => target !== undefined || !broken);
    const byTarget = groupBy(imports, (edge) => {
      const { target, specifier: module, name } = edge;
      if (target !== undefined) return nodes.get("File", target);
      const link = linkOf(edge, language);
      return nodes.add("External", `${link?.split(":")[0] ?? language}:${module}${name ? `::${name}` : ""}`, {
        module,
        name,
        link,
      });
    });
    for (const [target, edges] of byTarget) {
      nodes.link(nodes.get("File", path), "IMPORTS", target, { lines: [...new Set(edges.map(({ line }) => line))] });
    }
  }
}

function addSymbols(nodes: Nodes, project: Project): void {
  for (const { id, ...properties } of project.graph.allSymbols().map(plainNode)) {
    const node = nodes.add("Symbol", id, { ...properties, has_run: project.runtime.hasRun(id) });
    nodes.link(node, "DEFINED_IN", nodes.get("File", properties.file));
  }
  const { edges } = plainEdges(project, ["calls", "references", "inherits", "overrides"]);
  for (const { source, target, kind, ...properties } of edges) {
    nodes.link(
      nodes.get("Symbol", source),
      kind.toUpperCase() as RelationshipType,
      nodes.get("Symbol", target),
      properties,
    );
  }
}

/** Durations are left out: they differ on every run, which would make every test a difference. */
function addTests(nodes: Nodes, { graph, runtime }: Project): void {
  const traced = new Set<string | undefined>();
  for (const { id, file, outcome, symbol } of runtime.tests()) {
    traced.add(symbol);
    nodes.link(nodes.add("Test", id, { file, outcome }), "DEFINED_BY", nodes.get("Symbol", symbol));
  }
  for (const { id, file, isTest } of graph.allSymbols()) {
    const symbol = nodes.get("Symbol", id);
    if (isTest && !traced.has(id)) nodes.link(nodes.add("Test", id, { file }), "DEFINED_BY", symbol);
    for (const test of runtime.testsFor(id)) nodes.link(nodes.get("Test", test.id), "RAN", symbol);
  }
}

function addHistory(nodes: Nodes, { graph }: Project, { commits, index }: HistoryView): void {
  for (const { id, subject, author, email, authoredAt, committedAt } of commits) {
    const times = { authored_at: new Date(authoredAt).toJSON(), committed_at: new Date(committedAt).toJSON() };
    nodes.link(
      nodes.add("Commit", id, { subject, ...times }),
      "AUTHORED_BY",
      nodes.add("Author", email, { name: author }),
    );
  }
  for (const { id, kind, file, qualifiedName } of graph.allSymbols()) {
    const changed = nodes.get(kind === "module" ? "File" : "Symbol", id);
    for (const { commit, type, lines } of index.changesOf(file, qualifiedName)) {
      const properties = { type, lines_added: lines?.added, lines_removed: lines?.removed };
      nodes.link(nodes.get("Commit", commit.id), "CHANGED", changed, properties);
    }
  }
}
