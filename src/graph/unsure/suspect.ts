import { compareText } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { MOST_UNSURE_PLACES, type Unsure, type UnsurePlace } from "../../model/unsure";

/** How often a place of each kind turns out to mean the symbol. Lower is likelier. */
export const enum Odds {
  Likely = 0,
  Fair = 2,
  Slim = 4,
  Remote = 6,
}

/** A place that may use a symbol. */
export interface Suspect extends UnsurePlace {
  of: GraphSymbol;
  /** The symbol that holds the place. Left out for an unread file. */
  holder?(): string | undefined;
  odds: number;
}

/** Each line once, for its likeliest reason. */
export function likeliestOf(suspects: readonly Suspect[], most = MOST_UNSURE_PLACES): Unsure {
  const byLine = new Map<string, Suspect>();
  for (const suspect of suspects) {
    const key = `${suspect.line} ${suspect.file}`;
    if (suspect.odds < (byLine.get(key)?.odds ?? Infinity)) byLine.set(key, suspect);
  }
  const places = [...byLine.values()]
    .sort((a, b) => a.odds - b.odds || compareText(a.file, b.file) || a.line - b.line)
    .slice(0, most)
    .map(({ file, line, why }) => ({ file, line, why }));
  return { places, total: byLine.size };
}
