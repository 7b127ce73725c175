/** Raised when a label, a relationship or a property is removed or changes its meaning. */
export const NEO4J_FORMAT_VERSION = 1;

/** Each of these nodes also has `project`, and an `id` that is unique within its project and label. */
export const LABELS = {
  File: "id (the path), language, lines, is_test, status, module (a Python file's dotted name)",
  Symbol:
    "id, name, qualified_name, kind (module, class, function, method, variable), file, parent, line, end_line, " +
    "signature, complexity, is_test, has_run",
  Test: "id (the pytest node id; the symbol's id if untraced), file, outcome",
  Commit: "id, subject, authored_at, committed_at (ISO 8601 text, UTC)",
  Author: "id (the email), name",
  Package: "id, name, ecosystem (python, npm): what the project offers to others",
  External: "id, module, name, link (the id of the Package that would provide it): an import from outside the project",
} as const;

export type Label = keyof typeof LABELS;

export const PROJECT_PROPERTIES = "name, pushed_at, complete (false during a push, or after a broken one), format";

export const RELATIONSHIPS = {
  CALLS:
    "Symbol to Symbol: provenance (static, runtime, both), evidence (exact, possible), " +
    "channel (callback, hook and so on; absent on a direct call), lines, count, stale, indirect",
  REFERENCES: "Symbol to Symbol: provenance, evidence, channel, lines",
  INHERITS: "Symbol to Symbol: provenance, evidence, lines",
  OVERRIDES: "Symbol to Symbol: provenance, evidence, lines",
  DEFINED_IN: "Symbol to File",
  IMPORTS: "File to File or External: lines",
  IN_PACKAGE: "File to Package",
  DEFINED_BY: "Test to its own Symbol",
  RAN: "Test to each Symbol that it ran",
  CHANGED: "Commit to File or Symbol: type (added, modified, renamed, deleted), lines_added, lines_removed",
  AUTHORED_BY: "Commit to Author",
  PROVIDED_BY: "External to the Package of another project",
  RESOLVES_TO: "External to the Symbol or File of another Python project",
} as const;

export type RelationshipType = keyof typeof RELATIONSHIPS;

export const SCHEMA_STATEMENTS = [
  "CREATE CONSTRAINT callweave_Project IF NOT EXISTS FOR (n:Project) REQUIRE n.name IS UNIQUE",
  ...Object.keys(LABELS).map(
    (label) =>
      `CREATE CONSTRAINT callweave_${label} IF NOT EXISTS FOR (n:${label}) REQUIRE (n.project, n.id) IS UNIQUE`,
  ),
  "CREATE INDEX callweave_File_module IF NOT EXISTS FOR (n:File) ON (n.project, n.module)",
  "CREATE TEXT INDEX callweave_Symbol_name IF NOT EXISTS FOR (n:Symbol) ON (n.name)",
];

export const CYPHER_EXAMPLES: readonly { question: string; query: string; params?: Record<string, string> }[] = [
  {
    question: "Who calls a function, and how is that known?",
    query:
      "MATCH (caller:Symbol)-[c:CALLS]->(:Symbol {project: $project, name: $name}) " +
      "RETURN caller.id, c.provenance, c.lines ORDER BY caller.id",
    params: { name: "with_tax" },
  },
  {
    question: "Which calls did the tests make that the source does not show?",
    query:
      "MATCH (a:Symbol {project: $project})-[c:CALLS {provenance: 'runtime'}]->(b) " +
      "RETURN a.id, b.id, c.count ORDER BY c.count DESC",
  },
  {
    question: "Which tests ran a function?",
    query: "MATCH (t:Test)-[:RAN]->(:Symbol {project: $project, name: $name}) RETURN t.id, t.outcome ORDER BY t.id",
    params: { name: "with_tax" },
  },
  {
    question: "What is the shortest chain of calls from one function to another?",
    query:
      "MATCH (a:Symbol {project: $project, name: $from}), (b:Symbol {project: $project, name: $to}) " +
      "MATCH p = shortestPath((a)-[:CALLS*..12]->(b)) RETURN [s IN nodes(p) | s.id] AS chain",
    params: { from: "checkout", to: "rounded" },
  },
  {
    question: "Who has changed a file most often?",
    query:
      "MATCH (:File {project: $project, id: $path})<-[:CHANGED]-(c:Commit)-[:AUTHORED_BY]->(a:Author) " +
      "RETURN a.name, count(c) AS commits ORDER BY commits DESC",
    params: { path: "shop/money.py" },
  },
  {
    question: "Which files of other projects import from this one, and what?",
    query:
      "MATCH (f:File)-[:IMPORTS]->(e:External)-[:PROVIDED_BY]->(:Package {project: $project}) " +
      "OPTIONAL MATCH (e)-[:RESOLVES_TO]->(target {project: $project}) " +
      "RETURN f.project, f.id, coalesce(target.id, e.module) AS imported ORDER BY f.project, f.id, imported",
  },
];
