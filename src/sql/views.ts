import { CHANNELS } from "../model/channels";
import type { GraphSymbol } from "../model/graph";
import { USAGE_KINDS } from "../model/usages";
import type { ObservedTest } from "../runtime/observations";
import { allCallEdges } from "../graph/call-edges";
import { projectName } from "../graph/overview";
import type { Project } from "../graph/project";
import { view, type View } from "./view";

/** Raised only when a view or a column is removed or changes its meaning. */
export const SCHEMA_VERSION = 1;

const CHANNEL_NOTE = `${CHANNELS.join(", ")}; NULL if direct`;

function isoTime(milliseconds: number): string | undefined {
  return new Date(milliseconds).toJSON() ?? undefined;
}

function observedTests({ graph, runtime }: Project): { symbol: GraphSymbol; tests: readonly ObservedTest[] }[] {
  return runtime.summary() ? graph.allSymbols().map((symbol) => ({ symbol, tests: runtime.testsFor(symbol.id) })) : [];
}

function allTests(
  project: Project,
): { id: string; file: string; symbol?: string; outcome?: string; durationMs?: number }[] {
  const traced = new Map(observedTests(project).flatMap(({ tests }) => tests.map((test) => [test.id, test] as const)));
  const tracedSymbols = new Set([...traced.values()].map(({ symbol }) => symbol));
  const untraced = project.graph.allSymbols().filter(({ isTest, id }) => isTest && !tracedSymbols.has(id));
  return [...traced.values(), ...untraced.map(({ id, file }) => ({ id, file, symbol: id }))];
}

/** What open queries see. The store's own tables may change with any release; these do not. */
export const VIEWS: readonly View[] = [
  view(
    "projects",
    "The one project that the other views describe.",
    { rows: (project) => [project] },
    {
      name: ["TEXT", projectName, "the value of :project"],
      root: ["TEXT", (project) => project.root],
      traced_at: ["TEXT", (project) => project.runtime.summary()?.tracedAt, "NULL until tests have been traced"],
    },
  ),
  view(
    "files",
    "Source files.",
    { rows: ({ graph }) => graph.files(), indexed: ["path"] },
    {
      path: ["TEXT", (file) => file.path, "relative to the root"],
      language: ["TEXT", (file) => file.language],
      lines: ["INTEGER", (file) => file.lines],
      is_test: ["INTEGER", (file) => file.isTest],
      status: ["TEXT", (file) => file.status, "indexed, partial or skipped"],
      problem: ["TEXT", (file) => file.problem, "why it is partial or skipped"],
    },
  ),
  view(
    "symbols",
    "Modules, classes, functions, methods and variables.",
    {
      rows: ({ graph, runtime }) => graph.allSymbols().map((symbol) => ({ symbol, hasRun: runtime.hasRun(symbol.id) })),
      indexed: ["id", "name", "file", "parent"],
    },
    {
      id: ["TEXT", ({ symbol }) => symbol.id, "path::Dotted.name, or the path for a module"],
      name: ["TEXT", ({ symbol }) => symbol.name],
      qualified_name: ["TEXT", ({ symbol }) => symbol.qualifiedName],
      kind: ["TEXT", ({ symbol }) => symbol.kind, "module, class, function, method or variable"],
      file: ["TEXT", ({ symbol }) => symbol.file],
      parent: ["TEXT", ({ symbol }) => symbol.parent, "the id of the symbol around it"],
      line: ["INTEGER", ({ symbol }) => symbol.line, "of the name"],
      start_line: ["INTEGER", ({ symbol }) => symbol.startLine],
      end_line: ["INTEGER", ({ symbol }) => symbol.endLine],
      signature: ["TEXT", ({ symbol }) => symbol.signature],
      doc: ["TEXT", ({ symbol }) => symbol.doc],
      complexity: ["INTEGER", ({ symbol }) => symbol.complexity, "cyclomatic"],
      is_test: ["INTEGER", ({ symbol }) => symbol.isTest],
      has_run: ["INTEGER", ({ hasRun }) => hasRun, "a trace saw it run"],
    },
  ),
  view(
    "calls",
    "One row for each caller and callee, static and runtime fused, without guesses.",
    { rows: (project) => allCallEdges(project).edges, indexed: ["caller", "callee"] },
    {
      caller: ["TEXT", (call) => call.from],
      callee: ["TEXT", (call) => call.to],
      provenance: [
        "TEXT",
        (call) => (call.static ? (call.runtime ? "both" : "static") : "runtime"),
        "static, runtime or both",
      ],
      evidence: ["TEXT", (call) => call.evidence, "exact or possible; NULL if only seen at run time"],
      line: ["INTEGER", (call) => call.sites[0]?.line, "of the first call site"],
      sites: ["INTEGER", (call) => call.sites.length, "how many lines call it"],
      count: ["INTEGER", (call) => call.count, "how often traces saw it"],
      stale: ["INTEGER", (call) => call.stale, "seen only before an edit to one of its ends"],
      indirect: ["INTEGER", (call) => call.indirect, "seen only through library frames"],
      channel: ["TEXT", (call) => call.channel, CHANNEL_NOTE],
    },
  ),
  view(
    "edges",
    "Every static edge at every site. Guesses are here: filter on evidence.",
    {
      rows: ({ graph }) =>
        (["calls", "references", "inherits", "overrides"] as const).flatMap((kind) => graph.allEdges(kind)),
      indexed: ["source", "target"],
    },
    {
      kind: ["TEXT", (edge) => edge.kind, "calls, references, inherits or overrides"],
      source: ["TEXT", (edge) => edge.from],
      target: ["TEXT", (edge) => edge.to],
      line: ["INTEGER", (edge) => edge.line],
      evidence: ["TEXT", (edge) => edge.evidence, "exact, possible or guess"],
      channel: ["TEXT", (edge) => edge.channel, CHANNEL_NOTE],
    },
  ),
  view(
    "fields",
    "Properties of types, enum members, keys of objects, and attributes that methods assign.",
    { rows: ({ graph }) => graph.allSymbols("field"), indexed: ["id", "name"] },
    {
      id: ["TEXT", (field) => field.id],
      name: ["TEXT", (field) => field.name],
      file: ["TEXT", (field) => field.file],
      parent: ["TEXT", (field) => field.parent, "the id of the symbol around it"],
      line: ["INTEGER", (field) => field.line],
    },
  ),
  view(
    "usages",
    "Each place that names a field, or a variable of a class.",
    {
      rows: ({ graph }) => graph.symbolNames().flatMap(({ id }) => graph.usagesOf(id)),
      indexed: ["source", "target"],
    },
    {
      kind: ["TEXT", (usage) => usage.kind, USAGE_KINDS.join(", ")],
      source: ["TEXT", (usage) => usage.from],
      target: ["TEXT", (usage) => usage.to],
      line: ["INTEGER", (usage) => usage.line],
      evidence: ["TEXT", (usage) => usage.evidence, "exact or possible"],
    },
  ),
  view(
    "imports",
    "One row for each imported name.",
    { rows: ({ graph }) => graph.allImports(), indexed: ["file", "target"] },
    {
      file: ["TEXT", (edge) => edge.file],
      line: ["INTEGER", (edge) => edge.line],
      module: ["TEXT", (edge) => edge.specifier, "as written"],
      name: ["TEXT", (edge) => edge.name, "NULL for the whole module"],
      alias: ["TEXT", (edge) => edge.alias],
      target: ["TEXT", (edge) => edge.target, "the project's file; NULL if third-party or missing"],
      broken: ["INTEGER", (edge) => edge.broken],
      type_only: ["INTEGER", (edge) => edge.typeOnly],
      deferred: ["INTEGER", (edge) => edge.deferred, "inside a function, or dynamic"],
    },
  ),
  view(
    "tests",
    "Traced tests, and test functions that no trace has seen.",
    { rows: allTests, indexed: ["id"] },
    {
      id: ["TEXT", (test) => test.id, "the file and names, such as a pytest node id; the symbol's id if untraced"],
      file: ["TEXT", (test) => test.file],
      symbol: ["TEXT", (test) => test.symbol],
      outcome: ["TEXT", (test) => test.outcome, "passed, failed or skipped; NULL if untraced"],
      duration_ms: ["REAL", (test) => test.durationMs],
    },
  ),
  view(
    "coverage",
    "Which test ran which symbol.",
    {
      rows: (project) => observedTests(project).flatMap(({ symbol, tests }) => tests.map((test) => ({ symbol, test }))),
      indexed: ["test", "symbol"],
    },
    { test: ["TEXT", ({ test }) => test.id], symbol: ["TEXT", ({ symbol }) => symbol.id] },
  ),
  view(
    "commits",
    "Commits that lead to HEAD, without merges. Empty outside git.",
    { rows: (_, history) => history?.commits ?? [], indexed: ["id"], needsHistory: true },
    {
      id: ["TEXT", (commit) => commit.id],
      author: ["TEXT", (commit) => commit.author],
      email: ["TEXT", (commit) => commit.email],
      authored_at: ["TEXT", (commit) => isoTime(commit.authoredAt), "ISO 8601, UTC"],
      committed_at: ["TEXT", (commit) => isoTime(commit.committedAt), "ISO 8601, UTC"],
      subject: ["TEXT", (commit) => commit.subject],
    },
  ),
  view(
    "changes",
    "What each commit did to today's symbols, through renames. A module's rows are those of its whole file.",
    {
      rows: ({ graph }, history) =>
        graph
          .allSymbols()
          .flatMap(
            (symbol) =>
              history?.index.changesOf(symbol.file, symbol.qualifiedName).map((change) => ({ symbol, change })) ?? [],
          ),
      indexed: ["commit_id", "symbol"],
      needsHistory: true,
    },
    {
      commit_id: ["TEXT", ({ change }) => change.commit.id],
      symbol: ["TEXT", ({ symbol }) => symbol.id],
      type: ["TEXT", ({ change }) => change.type, "added, modified, renamed or deleted"],
      lines_added: ["INTEGER", ({ change }) => change.lines?.added],
      lines_removed: ["INTEGER", ({ change }) => change.lines?.removed],
    },
  ),
];
