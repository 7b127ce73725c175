import type { GraphSymbol } from "../../model/graph";
import { foldCase } from "./line-index";
import { queryWordsOf, termOf } from "./terms";

const EXCERPT_LENGTH = 160;
/** How much of a long line is shown before the match. */
const LEAD_IN = 40;

/** The line, cut down to the part around the text if it is long. */
export function excerptOf(line: string, around: string): string {
  const text = line.trim();
  if (text.length <= EXCERPT_LENGTH) return text;
  const start = Math.max(0, Math.min(foldCase(text).indexOf(foldCase(around)) - LEAD_IN, text.length - EXCERPT_LENGTH));
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}

/** The line of the symbol that holds the most of the query. The line of its name wins a tie. */
export function bestLine(symbol: GraphSymbol, lines: readonly string[], query: string): { line: number; text: string } {
  const phrase = foldCase(query);
  // A stem can end in a letter that its word lacks: "retri" for "retry".
  const stems = queryWordsOf(query).map((word) => (word.startsWith(termOf(word)) ? termOf(word) : termOf(word).slice(0, -1)));
  const weigh = (line: number): number => {
    const text = (lines[line - 1] ?? "").toLowerCase();
    return stems.filter((stem) => text.includes(stem)).length + (text.includes(phrase) ? 1 : 0);
  };
  let best = Math.max(1, symbol.line);
  let bestWeight = weigh(best);
  for (let line = symbol.startLine; line <= symbol.endLine && bestWeight <= stems.length; line++) {
    const weight = weigh(line);
    if (weight > bestWeight) [best, bestWeight] = [line, weight];
  }
  return { line: best, text: lines[best - 1] ?? "" };
}
