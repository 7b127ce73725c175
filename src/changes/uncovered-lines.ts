import { diffArrays } from "diff";
import type { GraphSymbol } from "../model/graph";
import { ownersOfLines } from "../runtime/line-layout";
import type { Project } from "../graph/project";
import type { Comparison } from "./comparison";
import type { FileChange } from "./input/change-set";

export interface UncoveredLines {
  file: string;
  /** Lines of the file after the change. */
  startLine: number;
  endLine: number;
  symbol: string;
  /**
   * `not_run`: the trace shows that no test runs them. `not_reached`: there is no trace, and the source leads from no
   * test to them. `not_traced`: tests reach the symbol, but none has been traced since the edit.
   */
  status: "not_run" | "not_reached" | "not_traced";
}

/** Past this many differing lines, all of a changed symbol counts as changed. */
const MAX_EDIT_LENGTH = 4000;
const NO_CODE = /^\s*($|#|\/\/|\/\*|\*|[)\]}]+[;,]?\s*$)/;

/** The numbers of the lines that the change added or rewrote. */
export function changedLinesOf({ before = "", after = "" }: FileChange): number[] {
  const [old, next] = [before, after].map((text) => text.split("\n").map((line) => line.trimEnd())) as [
    string[],
    string[],
  ];
  const parts = diffArrays(old, next, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
    { added: true, removed: false, count: next.length },
  ];
  const lines: number[] = [];
  let line = 1;
  for (const { added, removed, count } of parts) {
    if (added) for (let offset = 0; offset < count; offset++) lines.push(line + offset);
    if (!removed) line += count;
  }
  return lines;
}

/** The changed lines of functions, outside test code, that no test is known to run. */
export function uncoveredLines({ files, symbols, after }: Comparison): UncoveredLines[] {
  const changed = new Set(
    symbols.flatMap((each) => (each.before?.hash === each.after?.hash ? [] : (each.after?.id ?? []))),
  );
  const ranges: UncoveredLines[] = [];
  for (const file of files) {
    const inGraph = after.graph.file(file.path);
    if (!inGraph || inGraph.isTest || file.after === undefined || file.problem) continue;
    const inFile = after.graph.symbolsIn(file.path);
    const [owners, text] = [ownersOfLines(inFile), file.after.split("\n")];
    const isTraced = inGraph.language === "python" && after.runtime.summary() !== undefined;
    const coverage = isTraced && file.applied ? after.runtime.coverageOf(file.path) : undefined;
    const [executable, covered] = [new Set(coverage?.executable), new Set(coverage?.covered)];
    const statuses = new Map<GraphSymbol, UncoveredLines["status"] | undefined>();
    for (const line of changedLinesOf(file)) {
      const symbol = inFile[owners[line] ?? 0];
      if (
        !symbol ||
        symbol.isTest ||
        !changed.has(symbol.id) ||
        !["function", "method"].includes(symbol.kind) ||
        NO_CODE.test(text[line - 1]!)
      )
        continue;
      const isFresh = executable.has(symbol.line) || executable.has(symbol.startLine);
      if (!isFresh && !statuses.has(symbol)) statuses.set(symbol, statusWithoutLines(after, symbol, isTraced));
      const status = isFresh
        ? executable.has(line) && !covered.has(line)
          ? "not_run"
          : undefined
        : statuses.get(symbol);
      if (!status) continue;
      const last = ranges.at(-1);
      const continues =
        last?.symbol === symbol.id && text.slice(last.endLine, line - 1).every((between) => NO_CODE.test(between));
      if (continues) last.endLine = line;
      else ranges.push({ file: file.path, startLine: line, endLine: line, symbol: symbol.id, status });
    }
  }
  return ranges;
}

function statusWithoutLines(
  { graph, runtime }: Project,
  symbol: GraphSymbol,
  isTraced: boolean,
): UncoveredLines["status"] | undefined {
  const reached = new Set([symbol.id]);
  for (const id of reached) {
    // A caller that ran and is unchanged would have run the symbol already.
    if (isTraced && (id === symbol.id ? runtime.hasRun(id) : runtime.isStale(id))) return "not_traced";
    if (isTraced && runtime.hasRun(id)) continue;
    const { file, isTest } = graph.symbol(id)!;
    if (isTest || graph.file(file)!.isTest) return isTraced ? "not_traced" : undefined;
    for (const { from, evidence, kind } of graph.edgesTo(id))
      if (evidence !== "guess" && kind !== "overrides") reached.add(from);
  }
  return isTraced ? "not_run" : "not_reached";
}
