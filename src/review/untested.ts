import type { Comparison } from "../changes/comparison";
import type { UncoveredLines } from "../changes/uncovered-lines";
import { groupBy } from "../model/collections";
import { counted } from "../model/wording";
import type { GraphFinding } from "./finding";

const MAX_NAMES_SHOWN = 3;

/** One finding for each file. Lines that are only not traced yet, or that a hidden way may lead to, may well run. */
export function untestedLines({ after }: Comparison, uncovered: readonly UncoveredLines[]): GraphFinding[] {
  const certain = uncovered.filter(({ status, doubt }) => status !== "not_traced" && doubt === undefined);
  return [...groupBy(certain, ({ file }) => file)].map(([file, ranges]) => {
    const { startLine, endLine } = ranges[0]!;
    const isTraced = ranges.every(({ status }) => status === "not_run");
    const nameOf = (id: string): string => after.graph.symbol(id)!.qualifiedName;
    const names = [...new Set(ranges.map(({ symbol }) => `\`${nameOf(symbol)}\``))];
    const others = names.length > MAX_NAMES_SHOWN ? ` and ${counted(names.length - MAX_NAMES_SHOWN, "other")}` : "";
    const lines =
      ranges.length > 1 ? "changed lines" : startLine === endLine ? "this changed line" : "these changed lines";
    const note = isTraced ? "the trace shows no test here" : "no call leads here from a test";
    return {
      kind: "untested",
      severity: isTraced ? "warning" : "note",
      file,
      line: startLine,
      endLine,
      message: `No test ${isTraced ? "runs" : "is known to reach"} ${lines} of ${names.slice(0, MAX_NAMES_SHOWN).join(", ")}${others}.`,
      evidence:
        ranges.length === 1
          ? [{ file, line: after.graph.symbol(ranges[0]!.symbol)!.line, note }]
          : ranges.map((range) => ({ file, line: range.startLine, note: `in ${nameOf(range.symbol)}: ${note}` })),
    };
  });
}
