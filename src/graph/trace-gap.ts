import { counted } from "../model/wording";
import { collectsByName } from "../runners/conventions";
import { familyOfFile } from "../runners/project-files";
import { RUNNERS } from "../runners/registry";
import { detectSuites } from "../runners/suites";
import { Collection } from "../runners/pytest/collection";
import type { TraceSummary } from "../runtime/observations";
import { tracedFiles as filesInTracedLanguages } from "../runtime/traced-project";
import type { Project } from "./project";

/** What the trace lacks of the whole suite. While there is such a gap, its counts are lower bounds and its zeros say nothing. */
export interface TraceGap {
  /** Known to the runner, or written since it last looked. */
  tests: number;
  /** Test files that no traced run has collected. */
  files: number;
}

/** There is a new summary whenever the graph or the traces change. */
const gaps = new WeakMap<TraceSummary, TraceGap>();

/** Undefined for a trace of the whole suite, and for no trace. */
export function traceGap(project: Project): TraceGap | undefined {
  const summary = project.runtime.summary();
  if (!summary) return undefined;
  if (!gaps.has(summary)) gaps.set(summary, findGap(project));
  const gap = gaps.get(summary)!;
  return gap.tests + gap.files > 0 ? gap : undefined;
}

export function describeGap({ tests, files }: TraceGap): string {
  const missing = [tests > 0 && counted(tests, "test"), files > 0 && counted(files, "test file")].filter(Boolean);
  return `The trace is partial: it lacks ${missing.join(" and ")}.`;
}

/** For an answer that rests on the trace. */
export function gapWarnings(project: Project): string[] {
  const gap = traceGap(project);
  return gap ? [`${describeGap(gap)} Run \`callweave trace\` on the whole suite.`] : [];
}

function findGap({ root, graph, runtime }: Project): TraceGap {
  const [traced, untraced] = [runtime.tests(), runtime.untracedTests()];
  const tracedSymbols = new Set(traced.map(({ symbol }) => symbol));
  const tracedFiles = new Set(traced.map(({ file }) => file));
  const collections = new Map(
    runtime.startupTraces().flatMap(({ kind, name, state }) => (kind === "collection" ? [[name, state] as const] : [])),
  );
  const collection = new Collection(root);
  const suites = detectSuites({ root, graph });
  const collects = (file: string): boolean =>
    collectsByName(familyOfFile(file))
      ? collection.collects(file)
      : suites.some(({ runner, folder }) => file.startsWith(folder) && RUNNERS[runner].family === familyOfFile(file));
  // Where tests are named on the command line, the configuration does not tell what the suite is.
  const isConfigured = [...tracedFiles].every((file) => collects(file) || !graph.file(file)?.isTest);
  const gap = { tests: untraced.length, files: 0 };
  for (const { path, isTest, hash } of filesInTracedLanguages({ graph, runtime })) {
    if (!isTest || runtime.wasPassedOver(path)) continue;
    const state = collections.get(path);
    const seen = state && runtime.sourceAt(state, path);
    if (seen ? seen.hash === hash : state || tracedFiles.has(path) || (isConfigured && !collects(path))) continue;
    const known = new Set(seen?.symbols.map(({ id }) => id));
    const unseen = graph
      .symbolsIn(path)
      .filter(
        ({ id, isTest, kind }) => isTest && !(seen && kind === "class") && !known.has(id) && !tracedSymbols.has(id),
      );
    if (seen) gap.tests += unseen.length;
    else if (unseen.length > 0) gap.files++;
  }
  return gap;
}
