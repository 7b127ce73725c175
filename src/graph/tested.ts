import { isLoadable } from "../languages/registry";
import { compareText } from "../model/collections";
import type { GraphSymbol, SymbolKind } from "../model/graph";
import type { ObservedTest, TracedState, TraceSummary } from "../runtime/observations";
import { familyOfFile } from "../runners/project-files";
import { tracedFiles } from "../runtime/traced-project";
import { withMembers } from "./members";
import type { Project } from "./project";
import { handlersOf, testsOfRoute } from "./route-tests";
import { traceGap } from "./trace-gap";

/** How many tests run a function. With `unknown` more may, and a zero says nothing. */
export interface TestCount {
  count: number;
  /** The trace lacks some of the suite, or is older than the function. */
  unknown?: "partial" | "new";
}

/** Undefined where no trace can say: there is none, or the language is not traced. */
export function testCountOf(project: Project, symbol: GraphSymbol): TestCount | undefined {
  if (!isLoadable(symbol.file) || !project.runtime.hasTraced(familyOfFile(symbol.file)!)) return undefined;
  const count = testsOfSymbol(project, symbol).length;
  if (traceGap(project)) return { count, unknown: "partial" };
  return count === 0 && isNewerThanTrace(project, symbol) ? { count, unknown: "new" } : { count };
}

const newestStates = new WeakMap<TraceSummary, Map<string, TracedState>>();

function isNewerThanTrace({ runtime }: Project, { id, file }: GraphSymbol): boolean {
  const summary = runtime.summary()!;
  if (!newestStates.has(summary)) {
    const states = runtime.startupTraces().map(({ state }) => state);
    states.sort((a, b) => compareText(a.tracedAt, b.tracedAt));
    newestStates.set(summary, new Map(states.map((state) => [state.family, state])));
  }
  const state = newestStates.get(summary)!.get(familyOfFile(file)!);
  return state !== undefined && !runtime.sourceAt(state, file)?.symbols.some((traced) => traced.id === id);
}

/** The tests that ran a function, or any function in a class or file, or that a route served. Ordered by id. */
export function testsOfSymbol(project: Project, symbol: GraphSymbol): ObservedTest[] {
  const ran = runnableParts(project, symbol).flatMap(({ id }) => project.runtime.testsFor(id));
  const tests = new Set(symbol.kind === "route" ? testsOfRoute(project, symbol, ran) : ran);
  return [...tests].sort((a, b) => compareText(a.id, b.id));
}

/** Symbols outside the test files that no test ran. Without a trace nothing is known, so there are none. */
export function untestedSymbols(
  project: Project,
  includesFile: (file: string) => boolean,
  kinds: readonly SymbolKind[],
): GraphSymbol[] {
  const { graph, runtime } = project;
  if (!runtime.summary()) return [];
  const isUntested = (symbol: GraphSymbol): boolean => {
    const parts = runnableParts(project, symbol);
    return parts.length > 0 && parts.every(({ id }) => runtime.testsFor(id).length === 0);
  };
  return tracedFiles(project)
    .filter(({ path, isTest }) => !isTest && includesFile(path))
    .flatMap(({ path }) => graph.symbolsIn(path))
    .filter((symbol) => kinds.includes(symbol.kind) && isUntested(symbol));
}

/** Bodies of modules and classes do not count: they run for whichever test happens to import them first. */
export function runnableParts(project: Project, symbol: GraphSymbol): GraphSymbol[] {
  const { graph } = project;
  if (symbol.kind === "route") return handlersOf(project, symbol).flatMap((handler) => runnableParts(project, handler));
  const isFunction = ({ kind }: GraphSymbol): boolean => kind === "function" || kind === "method";
  return isFunction(symbol) ? [symbol] : withMembers(graph, symbol).filter(isFunction);
}
