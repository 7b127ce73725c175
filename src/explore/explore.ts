/**
 * One answer to a question in words. What the question points at comes first, since a route or a stack trace says more
 * than any ranking can. Only where it points at nothing are its words matched.
 */
import { literalGlob } from "../config/globs";
import { entriesReached, type ReachedEntry } from "../graph/entry-points";
import { type Flow, flowFrom, type FlowStep } from "../graph/flow/flow";
import { dependentsOf } from "../graph/impact";
import { type Scope, scopeFilter } from "../graph/scope";
import type { EntryPoint } from "../model/wiring";
import { textIndexOf } from "../search/text/text-index";
import { framesIn, messageIn, packageIn, routesIn, type Spot, withoutTaskVerb } from "./subject";
import { getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import { type CallEdge, callEdgesFrom } from "../graph/call-edges";
import { shortestPath, walkCalls } from "../graph/call-walk";
import { callTargetsOf } from "../graph/members";
import type { Project } from "../graph/project";
import { spelledCode } from "./spelled-code";
import { namedSymbols, rankWithNeighbours, summed } from "./ranking";
import { matchByMeaning, type MeaningMatches } from "../search/semantic-search";
import { type RelatedTest, testsOf } from "../graph/symbol-tests";

export interface Relevance extends Omit<MeaningMatches, "matches"> {
  /** The routes that the query names, or else the nearest that lead to its best symbol. */
  entries: ReachedEntry[];
  /** What runs for the first route that it names. */
  flow?: Flow;
  /** The most relevant first: those that the query points at, those on the calls between them, then the best matches. */
  symbols: GraphSymbol[];
  /** The lines that it points at. */
  spots: Spot[];
  /** The calls that lead from one named symbol to another, however far. */
  namedPaths: CallEdge[][];
}

/** Each costs a search of the call graph. */
const MOST_PATH_STARTS = 5;
/** Between symbols that merely match the same question, a longer path is chance. */
const LONGEST_PATH = 3;
const MOST_TESTED_SYMBOLS = 4;
const MOST_ENTRIES = 3;
const FLOW = { depth: 8, maxSteps: 150 };
const ABOUT_TESTS = /\b(?:tests?|tested|specs?|fixtures?)\b/i;
const MINIFIED = /[.-]min\.\w+$/;

export async function relevantTo(
  project: Project,
  query: string,
  { tests, path, ...task }: Scope & TaskOptions = {},
): Promise<Relevance> {
  const { graph } = project;
  const folder = path === undefined ? packageIn(project, query) : undefined;
  const isInPath = scopeFilter(project, { tests, path: folder === undefined ? path : literalGlob(folder) });
  const isWanted = (file: string): boolean =>
    isInPath(file) &&
    !MINIFIED.test(file) &&
    (tests !== undefined || ABOUT_TESTS.test(query) || !graph.file(file)!.isTest);
  const frames = framesIn(project, query);
  const routes = frames.length > 0 ? [] : routesIn(project, query, isInPath);
  if (routes.length > 0) return aboutRoutes(project, routes);

  const { matches: all, ...rest } = await matchByMeaning(project, withoutTaskVerb(query), task);
  const { lines } = await textIndexOf(project, task);
  const spelled = spelledCode(lines, query, isWanted);
  const wanted = summed(
    all.filter(({ symbol }) => isWanted(symbol.file)),
    spelled.scores,
  );
  const matches = wanted.length > 0 ? wanted : all.filter(({ symbol }) => isInPath(symbol.file));
  const spots = frames.length > 0 ? frames : messageIn(lines, query, isWanted);
  const named = frames.length > 0 ? [] : namedSymbols(project, query, matches).filter(({ file }) => isInPath(file));
  const ends = named.slice(0, MOST_PATH_STARTS);
  const namedPaths = ends
    .flatMap((source) => ends.map((target) => (source === target ? [] : shortestPath(project, source, target).edges)))
    .filter((edges) => edges.length > 0)
    .sort((a, b) => a.length - b.length);
  const between = namedPaths.flat().flatMap(({ to }) => graph.symbol(to) ?? []);
  const symbols = distinct([
    ...spots.map(({ symbol }) => symbol),
    ...named,
    ...between,
    ...(frames.length > 0 ? [] : rankWithNeighbours(project, matches)),
  ]);
  const best = symbols.slice(0, 1).map(({ id }) => id);
  const above =
    graph.entryPoints().length === 0
      ? []
      : dependentsOf(project, best, { depth: LONGEST_PATH + 1, provenance: "static" }).dependents;
  const entries = entriesReached(graph, best, above)
    .sort((a, b) => a.depth - b.depth)
    .slice(0, MOST_ENTRIES);
  return { ...rest, entries, spots: [...spots, ...spelled.spots], namedPaths, symbols };
}

function aboutRoutes(project: Project, routes: EntryPoint[]): Relevance {
  const { graph } = project;
  const flow = flowFrom(project, graph.symbol(routes[0]!.id)!, FLOW);
  const handlers = routes.map(({ handler }) => graph.symbol(handler)!);
  const below = (step: FlowStep): FlowStep[] => [step, ...step.steps.flatMap(below)];
  const around = new Set(flow.root.steps.filter(({ edge }) => edge!.channel === "middleware").flatMap(below));
  const own = flow.steps
    .slice(1)
    .filter((step) => !around.has(step))
    .map(({ symbol }) => symbol);
  const entries = routes.map((route) => ({ ...route, depth: 0 }));
  return {
    entries,
    flow,
    symbols: distinct([...handlers, ...own]),
    spots: [],
    namedPaths: [],
    ranking: "text",
    warnings: [],
  };
}

function distinct(symbols: readonly GraphSymbol[]): GraphSymbol[] {
  return [...new Map(symbols.map((symbol) => [symbol.id, symbol])).values()];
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
