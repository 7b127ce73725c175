import { compareText } from "../model/collections";
import type { GraphSymbol } from "../model/graph";

export interface ScoredSymbol {
  symbol: GraphSymbol;
  score: number;
}

/** The `count` best, with ties in the order of their ids. Only those that can make it are sorted as objects. */
export function bestFirst<Item extends ScoredSymbol>(items: readonly Item[], count: number): Item[] {
  const scores = new Float64Array(items.length);
  items.forEach(({ score }, index) => (scores[index] = score));
  const lowest = scores.sort()[items.length - count] ?? -Infinity;
  return items
    .filter(({ score }) => score >= lowest)
    .sort((a, b) => b.score - a.score || compareText(a.symbol.id, b.symbol.id))
    .slice(0, count);
}
