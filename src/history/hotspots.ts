import { compareText } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import type { Project } from "../graph/project";
import { testCountOf } from "../graph/tested";
import { gapWarnings, traceGap } from "../graph/trace-gap";
import { topChurn } from "./churn";

export interface Hotspot {
  symbol: GraphSymbol;
  /** The product of the factors. */
  score: number;
  commits: number;
  complexity: number;
  callers: number;
  /** How many tests ran it. Null unless a trace of the whole suite can say. */
  tests: number | null;
  factors: { churn: number; complexity: number; callers: number; untested: number | null };
}

/** Functions and methods outside the tests that changed within the window, the riskiest first. */
export async function findHotspots(
  project: Project,
  windowDays: number,
  options?: TaskOptions,
): Promise<{ hotspots: Hotspot[]; warnings: string[] }> {
  const { symbols, warnings } = await topChurn(project, windowDays, undefined, options);
  const { graph, runtime } = project;
  const hasTrace = runtime.summary() !== undefined;
  const hotspots = symbols
    .filter(({ symbol }) => !symbol.isTest && !graph.file(symbol.file)?.isTest)
    .map(({ symbol, changes }): Hotspot => {
      const tested = testCountOf(project, symbol);
      const tests = tested && !tested.unknown ? tested.count : null;
      const [commits, complexity, callers] = [changes.length, symbol.complexity ?? 1, countCallers(project, symbol)];
      // Logarithms keep one huge function or one much-used helper from outranking all that really keeps changing.
      const factors = {
        churn: commits,
        complexity: rounded(1 + Math.log2(complexity)),
        callers: rounded(1 + Math.log2(1 + callers) / 2),
        untested: tests === null ? null : rounded(1 + 2 / (1 + tests)),
      };
      const score = rounded(factors.churn * factors.complexity * factors.callers * (factors.untested ?? 1));
      return { symbol, score, commits, complexity, callers, tests, factors };
    })
    .sort((a, b) => b.score - a.score || compareText(a.symbol.id, b.symbol.id));
  if (!hasTrace) {
    warnings.push(
      'There is no trace, so scores leave out how well the code is tested. For Python, run "callweave trace".',
    );
  } else if (traceGap(project)) {
    warnings.push(`Scores leave out how well the code is tested. ${gapWarnings(project).join(" ")}`);
  } else if (hotspots.some(({ symbol }) => !testCountOf(project, symbol))) {
    warnings.push("Only Python is traced, so the scores of other code leave out how well it is tested.");
  }
  return { hotspots, warnings };
}

/** Tests are left out: being called by them must not make code look riskier. */
function countCallers({ graph, runtime }: Project, { id }: GraphSymbol): number {
  const predicted = graph.edgesTo(id, "calls").filter(({ evidence, channel }) => evidence !== "guess" && !channel);
  const calls = [...predicted, ...runtime.callsTo(id)];
  const isProductCode = (caller: string): boolean => graph.file(graph.symbol(caller)?.file ?? "")?.isTest === false;
  return [...new Set(calls.map(({ from }) => from))].filter((caller) => caller !== id && isProductCode(caller)).length;
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
