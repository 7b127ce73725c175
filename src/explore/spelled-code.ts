/** Code that a question spells and that is no symbol of the project: a library's name, an attribute, a quoted snippet. */
import { getOrCreate } from "../model/collections";
import type { ScoredSymbol } from "../search/best-first";
import type { LineIndex } from "../search/text/line-index";
import type { Spot } from "./subject";

const QUOTED = /`([^`\n]{3,80})`|"([^"\n]{3,80})"|(?<!\w)'([^'\n]{3,80})'(?!\w)/g;
const CODE_WORD = /[\w$]+(?:\.[\w$]+)+|\w*(?:[a-z\d]_|[a-z][A-Z]|[A-Z]_[A-Z])\w*|\w{3,}(?=\()|--\w[\w-]+/g;
const MOST_PIECES = 8;
/** What stands on more lines than this points at none of them. */
const MOST_LINES = 60;
const LONGEST_LINE = 400;
/** What a piece that one symbol alone holds adds to its score, which is from 0 to 1. */
const WEIGHT = 0.5;

export function spelledCode(
  lines: LineIndex,
  query: string,
  includes: (file: string) => boolean,
): { spots: Spot[]; scores: ScoredSymbol[] } {
  const quoted = [...query.matchAll(QUOTED)].flatMap((match) =>
    match
      .slice(1)
      .join("")
      .split(/\s*(?:\.{3}|\u2026)\s*/),
  );
  const pieces = new Set([...quoted, ...(query.match(CODE_WORD) ?? [])].filter(({ length }) => length >= 3));
  const spots: Spot[] = [];
  const scores = new Map<string, ScoredSymbol>();
  for (const piece of [...pieces].slice(0, MOST_PIECES)) {
    const found = lines.find(piece, includes);
    if (found.total > 4 * MOST_LINES) continue;
    const exact = found.slice(0, found.total).filter(({ text }) => text.length <= LONGEST_LINE && text.includes(piece));
    const holders = new Map(exact.flatMap(({ symbol }) => (symbol.kind === "module" ? [] : [[symbol.id, symbol]])));
    if (exact.length > MOST_LINES) continue;
    spots.push(...exact.filter(({ symbol }) => holders.has(symbol.id)));
    for (const [id, symbol] of holders)
      getOrCreate(scores, id, () => ({ symbol, score: 0 })).score += WEIGHT / holders.size ** 0.25;
  }
  return { spots, scores: [...scores.values()] };
}
