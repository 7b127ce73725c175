import { foldCase, type LineMatch } from "./line-index";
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

/** Chooses, of a symbol's lines, the one that holds the most of the query. The line of its name wins a tie. */
export function lineChooser(query: string): (lines: readonly LineMatch[]) => LineMatch | undefined {
  const phrase = query.toLowerCase();
  // A stem can end in a letter that its word lacks: "retri" for "retry".
  const stems = queryWordsOf(query).map((word) =>
    word.startsWith(termOf(word)) ? termOf(word) : termOf(word).slice(0, -1),
  );
  return (lines) => {
    let best: LineMatch | undefined;
    let bestWeight = -1;
    for (const candidate of lines) {
      const text = candidate.text.toLowerCase();
      let weight = (text.includes(phrase) ? 1 : 0) + (candidate.line === candidate.symbol.line ? 0.5 : 0);
      for (const stem of stems) if (text.includes(stem)) weight++;
      if (weight > bestWeight) [best, bestWeight] = [candidate, weight];
    }
    return best;
  };
}
