import { groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { fuseCalls } from "./call-edges";
import type { Project } from "./project";

export interface Lens {
  symbol: GraphSymbol;
  /** Distinct callers that the source predicts, without guesses. */
  staticCallers: number;
  /** Left out until something has been traced. */
  runtime?: {
    callers: number;
    calls: number;
    tests: number;
    /** Some of these calls were seen before an edit. */
    stale: boolean;
  };
}

/** The figures to show over each function and method of a file, in the file's order. */
export function lensesFor(project: Project, file: string): Lens[] {
  const { graph, runtime } = project;
  const isTraced = runtime.summary() !== undefined;
  const incoming = groupBy(graph.edgesIntoFile(file, "calls"), (edge) => edge.to);
  return graph
    .symbolsIn(file)
    .filter(({ kind }) => kind === "function" || kind === "method")
    .map((symbol) => {
      const { edges } = fuseCalls(incoming.get(symbol.id) ?? [], runtime.callsTo(symbol.id), {});
      const staticCallers = edges.filter((edge) => edge.static).length;
      if (!isTraced) return { symbol, staticCallers };
      const observed = edges.filter((edge) => edge.runtime);
      const calls = observed.reduce((sum, edge) => sum + edge.count, 0);
      const tests = runtime.testsFor(symbol.id).length;
      const stale = observed.some((edge) => edge.stale);
      return { symbol, staticCallers, runtime: { callers: observed.length, calls, tests, stale } };
    });
}
