import { compareText } from "../model/collections";
import type { GraphSymbol, SymbolKind } from "../model/graph";
import type { ObservedTest } from "../runtime/observations";
import { pythonFiles } from "../runtime/traced-project";
import { withMembers } from "./members";
import type { Project } from "./project";

/** The tests that ran a function, or any function in a class or file. Ordered by id. */
export function testsOfSymbol(project: Project, symbol: GraphSymbol): ObservedTest[] {
  const tests = new Set(runnableParts(project, symbol).flatMap(({ id }) => project.runtime.testsFor(id)));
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
  return pythonFiles(graph)
    .filter(({ path, isTest }) => !isTest && includesFile(path))
    .flatMap(({ path }) => graph.symbolsIn(path))
    .filter((symbol) => kinds.includes(symbol.kind) && isUntested(symbol));
}

/** Bodies of modules and classes do not count: they run for whichever test happens to import them first. */
export function runnableParts({ graph }: Project, symbol: GraphSymbol): GraphSymbol[] {
  const isFunction = ({ kind }: GraphSymbol): boolean => kind === "function" || kind === "method";
  return isFunction(symbol) ? [symbol] : withMembers(graph, symbol).filter(isFunction);
}
