import { getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { Metric } from "../model/module-map";
import type { TaskOptions } from "../model/progress";
import type { FileCoverage } from "../runtime/observations";
import { historyOf } from "../history/project-history";
import { changesSince, DEFAULT_WINDOW_DAYS, startOfWindow } from "../history/windows";
import { gapWarnings } from "../graph/trace-gap";
import type { Project } from "../graph/project";

export interface Measure {
  /** Of a symbol, a file or a folder. Undefined where nothing is known. */
  valueOf(target: string): number | undefined;
  warnings: string[];
}

export async function measure(project: Project, metric: Metric, task: TaskOptions = {}): Promise<Measure> {
  const { graph, runtime } = project;
  const paths = graph.files().map(({ path }) => path);
  const partsOf = (target: string): GraphSymbol[] =>
    (target.endsWith("/") ? paths.filter((path) => path.startsWith(target)) : [target]).flatMap(
      (id) => graph.symbol(id) ?? [],
    );
  const holds = ({ kind, startLine, endLine }: GraphSymbol, line: number): boolean =>
    kind === "module" || (startLine <= line && line <= endLine);

  if (metric === "complexity") {
    const symbols = new Map<string, GraphSymbol[]>();
    const within = (part: GraphSymbol): GraphSymbol[] =>
      part.kind === "class" || part.kind === "module"
        ? getOrCreate(symbols, part.file, () => graph.symbolsIn(part.file)).filter(({ line }) => holds(part, line))
        : [part];
    const valueOf = (target: string): number | undefined =>
      partsOf(target)
        .flatMap(within)
        .reduce((most, { complexity = 0 }) => Math.max(most, complexity), 0) || undefined;
    return { valueOf, warnings: [] };
  }
  if (metric === "coverage") {
    const files = new Map<string, FileCoverage>();
    const nothing = { executable: [], covered: [] };
    const linesOf = (part: GraphSymbol, which: keyof FileCoverage): number[] => {
      const lines = getOrCreate(files, part.file, () => runtime.coverageOf(part.file) ?? nothing)[which];
      // A function's first line runs when it is defined, which says nothing of whether it was called.
      const isFunction = part.kind === "function" || part.kind === "method";
      return lines.filter((line) => holds(part, line) && (!isFunction || line > part.line));
    };
    const valueOf = (target: string): number | undefined => {
      const count = (which: keyof FileCoverage): number =>
        partsOf(target).flatMap((part) => linesOf(part, which)).length;
      const [covered, executable] = [count("covered"), count("executable")];
      return executable === 0 ? undefined : Math.max(Math.sign(covered), Math.floor((100 * covered) / executable));
    };
    // Under a partial trace, code that did not run is not known to be uncovered.
    const warnings = gapWarnings(project);
    return { valueOf: warnings.length > 0 ? (target) => valueOf(target) || undefined : valueOf, warnings };
  }
  const { index, commits, warnings, failure } = await historyOf(project, "symbols", task);
  const since = startOfWindow(DEFAULT_WINDOW_DAYS);
  const commitsOf = ({ file, qualifiedName }: GraphSymbol): string[] =>
    changesSince(index.changesOf(file, qualifiedName || undefined), since).map(({ commit }) => commit.id);
  return {
    valueOf: (target) => (commits.length === 0 ? undefined : new Set(partsOf(target).flatMap(commitsOf)).size),
    warnings: failure ? [] : warnings,
  };
}
