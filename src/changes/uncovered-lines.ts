import { diffArrays } from "diff";
import type { GraphSymbol } from "../model/graph";
import { familyOfFile } from "../runners/project-files";
import { ownersOfLines } from "../runtime/line-layout";
import { traceGap } from "../graph/trace-gap";
import type { Comparison } from "./comparison";
import type { FileChange } from "./input/change-set";
import { hiddenWayInto, wayBackFrom } from "./test-reach";

export interface UncoveredLines {
  file: string;
  /** Lines of the file after the change. */
  startLine: number;
  endLine: number;
  symbol: string;
  /**
   * `not_run`: a trace of the whole suite shows that no test runs them. `not_reached`: there is no such trace, and the
   * source leads from no test to them. `not_traced`: tests may reach them, and none has been traced doing so.
   */
  status: "not_run" | "not_reached" | "not_traced";
  /** With `not_reached`: why a test may get there all the same. */
  doubt?: string;
}

type Verdict = Pick<UncoveredLines, "status" | "doubt">;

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
export function uncoveredLines(comparison: Comparison): UncoveredLines[] {
  const { files, symbols, after } = comparison;
  const changed = new Set(
    symbols.flatMap((each) => (each.before?.hash === each.after?.hash ? [] : (each.after?.id ?? []))),
  );
  const ranges: UncoveredLines[] = [];
  for (const file of files) {
    const inGraph = after.graph.file(file.path);
    if (!inGraph || inGraph.isTest || file.after === undefined || file.problem) continue;
    const inFile = after.graph.symbolsIn(file.path);
    const [owners, text] = [ownersOfLines(inFile), file.after.split("\n")];
    const isTraced = after.runtime.hasTraced(familyOfFile(file.path) ?? "");
    const coverage = isTraced && file.applied ? after.runtime.coverageOf(file.path) : undefined;
    const [executable, covered] = [new Set(coverage?.executable), new Set(coverage?.covered)];
    const withLines = new Set(coverage?.executable.map((line) => inFile[owners[line] ?? 0]));
    const ofLineNotRun: Verdict = { status: isTraced && traceGap(after) ? "not_traced" : "not_run" };
    const verdicts = new Map<GraphSymbol, Verdict | undefined>();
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
      const isFresh = withLines.has(symbol);
      if (!isFresh && !verdicts.has(symbol)) verdicts.set(symbol, verdictWithoutLines(comparison, symbol, isTraced));
      const hasNotRun = executable.has(line) && !covered.has(line);
      const verdict = isFresh ? hasNotRun && ofLineNotRun : verdicts.get(symbol);
      if (!verdict) continue;
      const last = ranges.at(-1);
      const continues =
        last?.symbol === symbol.id && text.slice(last.endLine, line - 1).every((between) => NO_CODE.test(between));
      if (continues) last.endLine = line;
      else ranges.push({ file: file.path, startLine: line, endLine: line, symbol: symbol.id, ...verdict });
    }
  }
  return ranges;
}

function verdictWithoutLines(
  { before, after, files }: Comparison,
  symbol: GraphSymbol,
  isTraced: boolean,
): Verdict | undefined {
  const { isReached, passed } = wayBackFrom(after, symbol, isTraced);
  if (isReached) return isTraced ? { status: "not_traced" } : undefined;
  const isWhole = isTraced && !traceGap(after);
  // The trace has shown the hidden ways too, but only those of the code and the tests as they were.
  const isAsTraced = (): boolean =>
    passed.every(({ id }) => before.graph.symbol(id)) && !files.some(({ path }) => after.graph.file(path)?.isTest);
  if (isWhole && isAsTraced()) return { status: "not_run" };
  const doubt = hiddenWayInto(after, passed);
  if (doubt === undefined) return { status: isWhole ? "not_run" : "not_reached" };
  return isTraced ? { status: "not_traced" } : { status: "not_reached", doubt };
}
