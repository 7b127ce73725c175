import { getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import { type CallEdge, callEdgesFrom } from "../graph/call-edges";
import { shortestPath, walkCalls } from "../graph/call-walk";
import { callTargetsOf } from "../graph/members";
import type { Project } from "../graph/project";
import { namedSymbols, rankWithNeighbours, requestedSymbols } from "./ranking";
import { matchByMeaning, type MeaningMatches } from "../search/semantic-search";
import { type RelatedTest, testsOf } from "../graph/symbol-tests";

export interface Relevance extends Omit<MeaningMatches, "matches"> {
  /** The most relevant first: those that the query names, those on the calls between them, then the best matches. */
  symbols: GraphSymbol[];
  /** The calls that lead from one named symbol to another, however far. */
  namedPaths: CallEdge[][];
}

/** Each costs a search of the call graph. */
const MOST_PATH_STARTS = 5;
/** Between symbols that merely match the same question, a longer path is chance. */
const LONGEST_PATH = 3;
const MOST_TESTED_SYMBOLS = 4;

export async function relevantTo(project: Project, query: string, task?: TaskOptions): Promise<Relevance> {
  const { matches, ...rest } = await matchByMeaning(project, query, task);
  const named = namedSymbols(project, query, matches);
  const ends = named.slice(0, MOST_PATH_STARTS);
  const namedPaths = ends
    .flatMap((source) => ends.map((target) => (source === target ? [] : shortestPath(project, source, target).edges)))
    .filter((path) => path.length > 0)
    .sort((a, b) => a.length - b.length);
  const between = namedPaths.flat().flatMap(({ to }) => project.graph.symbol(to) ?? []);
  const all = [...requestedSymbols(project, query), ...named, ...between, ...rankWithNeighbours(project, matches)];
  return { ...rest, namedPaths, symbols: [...new Map(all.map((symbol) => [symbol.id, symbol])).values()] };
}

/** The paths that join the symbols, after the given ones. Each has a call that no earlier one has. */
export function pathsAmong(project: Project, symbols: readonly GraphSymbol[], given: CallEdge[][]): CallEdge[][] {
  const goals = symbols.flatMap((symbol) => callTargetsOf(project.graph, symbol));
  const found = symbols.flatMap((symbol, rank) => {
    const { edges } =
      rank < MOST_PATH_STARTS
        ? walkCalls(project, symbol, "callees", { depth: LONGEST_PATH })
        : callEdgesFrom(project, symbol.id);
    // The nearest edges come first, so the first path to reach a symbol is a shortest one.
    const paths = new Map<string, CallEdge[]>(callTargetsOf(project.graph, symbol).map((id) => [id, []]));
    for (const edge of edges) if (!paths.has(edge.to)) paths.set(edge.to, [...paths.get(edge.from)!, edge]);
    return goals
      .map((id) => paths.get(id) ?? [])
      .filter((path) => path.length > 0 && !path.slice(1).some(({ from }) => goals.includes(from)));
  });
  const seen = new Set<string>();
  return [...given, ...found.sort((a, b) => a.length - b.length)].filter((path) => {
    const before = seen.size;
    for (const { from, to } of path) seen.add(`${from}\n${to}`);
    return seen.size > before;
  });
}

/** The tests of the leading symbols. A test counts for more when few others reach the same symbol. */
export function testsAmong(project: Project, symbols: readonly GraphSymbol[]): RelatedTest[] {
  if (!project.runtime.summary() && !project.graph.files().some(({ isTest }) => isTest)) return [];
  const weighed = new Map<string, { test: RelatedTest; weight: number }>();
  symbols.slice(0, MOST_TESTED_SYMBOLS).forEach((symbol, rank) => {
    const tests = testsOf(project, symbol);
    for (const test of tests)
      getOrCreate(weighed, test.id, () => ({ test, weight: 0 })).weight += 1 / (tests.length * (rank + 1));
  });
  return [...weighed.values()].sort((a, b) => b.weight - a.weight).map(({ test }) => test);
}
