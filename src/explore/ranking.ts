import { CallweaveError } from "../model/errors";
import type { GraphSymbol } from "../model/graph";
import { bestFirst, type ScoredSymbol } from "../search/best-first";
import { callEdgesFrom, callEdgesTo } from "../graph/call-edges";
import { lookUpSymbol } from "../graph/lookup";
import type { Project } from "../graph/project";

const MOST_NAMES = 8;
const MOST_PER_AMBIGUOUS_NAME = 3;
/** Plain words are not names, unless the query holds nothing else. */
const LOOKS_LIKE_CODE = /\w[._:/]+\w|^_|\p{Ll}\p{Lu}|\(\)|^`/u;

/** How many of the best matches raise their neighbours, and by what share of their own score. */
const SEEDS = 5;
const NEIGHBOUR_SHARE = 0.4;
/** Below this share of the best score, a match is not worth an agent's reading. */
const LEAST_SHARE_OF_BEST = 0.2;
const MOST_RANKED = 60;

/** The symbols that the query names, in its order. */
export function namedSymbols(project: Project, query: string, matches: readonly ScoredSymbol[]): GraphSymbol[] {
  const words = query.split(/[\s,;]+/).filter(Boolean);
  const lookUp = (word: string): GraphSymbol[] =>
    symbolsCalled(project, word.replace(/^[`'"(]+|(?:\(\)|[`'".?!:])+$/g, ""), matches);
  const all = words.length <= MOST_NAMES ? words.map(lookUp) : [[]];
  const found = all.every((symbols) => symbols.length > 0)
    ? all
    : words
        .filter((word) => LOOKS_LIKE_CODE.test(word))
        .slice(0, MOST_NAMES)
        .map(lookUp);
  return [...new Map(found.flat().map((symbol) => [symbol.id, symbol])).values()];
}

function symbolsCalled(project: Project, name: string, matches: readonly ScoredSymbol[]): GraphSymbol[] {
  try {
    return name === "" ? [] : [lookUpSymbol(project, name)];
  } catch (error) {
    if (!(error instanceof CallweaveError)) throw error;
    if (error.code !== "AMBIGUOUS_SYMBOL") return [];
    const ids = new Set(error.details.candidates as string[]);
    const ranked = bestFirst(
      matches.filter(({ symbol }) => symbol.name === name || ids.has(symbol.id)),
      MOST_PER_AMBIGUOUS_NAME,
    );
    if (ranked.length > 0) return ranked.map(({ symbol }) => symbol);
    return [...ids].slice(0, MOST_PER_AMBIGUOUS_NAME).flatMap((id) => project.graph.symbol(id) ?? []);
  }
}

export function summed(...lists: (readonly ScoredSymbol[])[]): ScoredSymbol[] {
  const sums = new Map<string, ScoredSymbol>();
  for (const { symbol, score } of lists.flat())
    sums.set(symbol.id, { symbol, score: score + (sums.get(symbol.id)?.score ?? 0) });
  return [...sums.values()];
}

/**
 * The best matches, raised where they call or are called by another good one: code that answers a question hangs
 * together, and chance matches do not.
 */
export function rankWithNeighbours(project: Project, matches: readonly ScoredSymbol[]): GraphSymbol[] {
  const support = new Map<string, number>();
  for (const { symbol, score } of bestFirst(matches, SEEDS)) {
    const neighbours = [
      ...callEdgesFrom(project, symbol.id).edges.map(({ to }) => to),
      ...callEdgesTo(project, symbol.id).edges.map(({ from }) => from),
    ];
    for (const id of neighbours) if (id !== symbol.id && !support.has(id)) support.set(id, score);
  }
  const raised = matches.map(({ symbol, score }) => ({
    symbol,
    score: score + NEIGHBOUR_SHARE * (support.get(symbol.id) ?? 0),
  }));
  const ranked = bestFirst(raised, MOST_RANKED);
  return ranked.filter(({ score }) => score >= LEAST_SHARE_OF_BEST * ranked[0]!.score).map(({ symbol }) => symbol);
}
