import { setTimeout as delay } from "node:timers/promises";
import { type ComplexityBand, complexityBand } from "../architecture/complexity";
import { type HistorySummary, summarizeHistory } from "../history/symbol-history";
import type { Project } from "../graph/project";
import { type TestCount, testCountOf } from "../graph/tested";
import { unsureAbout } from "../graph/unsure/unsure";
import type { GraphSymbol } from "../model/graph";
import { neighboursOf } from "./calls";
import type { QueryContext } from "./protocol";
import { type Cursor, symbolsAt } from "./symbols-at";
import { labelOf } from "./wording";

/** The editor shows "Loading..." for as long as one provider is out. */
const HISTORY_WAIT_MS = 700;

export interface HoverRequest {
  onUses: boolean;
  withHistory: boolean;
}

export interface HoverFacts {
  symbol: string;
  label: string;
  callers: number;
  runtimeOnlyCallers: number;
  /** How many places may call it too. */
  unsure: number;
  callees: number;
  /** Left out where no trace can say. */
  tests?: TestCount;
  isStale: boolean;
  complexity?: { value: number; band: ComplexityBand };
  /** Left out where no commit holds the symbol. */
  history?: HistorySummary | "reading";
}

async function historyFor(project: Project, symbol: GraphSymbol): Promise<HoverFacts["history"]> {
  const summary = await Promise.race([
    summarizeHistory(project, symbol),
    delay(HISTORY_WAIT_MS, undefined, { ref: false }),
  ]);
  if (!summary) return "reading";
  return summary.lastChange && summary;
}

/** Undefined unless the cursor is on the name of one function, method or class. */
export async function hover(
  context: QueryContext,
  cursor: Cursor,
  { onUses, withHistory }: HoverRequest,
): Promise<HoverFacts | undefined> {
  const { project } = context;
  const { symbols, on } = await symbolsAt(context, cursor);
  const [symbol] = symbols;
  if (!symbol || symbols.length > 1 || symbol.kind === "variable" || symbol.kind === "module") return undefined;
  if (on !== "definition" && !(on === "use" && onUses)) return undefined;
  const callers = neighboursOf(project, symbol, "callers").neighbours;
  const { id, complexity, kind } = symbol;
  return {
    symbol: id,
    label: labelOf(symbol),
    callers: callers.length,
    runtimeOnlyCallers: callers.filter(({ edge }) => !edge.static).length,
    unsure: unsureAbout(project, symbol).total,
    callees: neighboursOf(project, symbol, "callees").neighbours.length,
    tests: kind === "class" ? undefined : testCountOf(project, symbol),
    isStale: project.runtime.isStale(id) || callers.some(({ edge }) => edge.stale),
    complexity: complexity && kind !== "class" ? { value: complexity, band: complexityBand(complexity) } : undefined,
    history: withHistory ? await historyFor(project, symbol) : undefined,
  };
}
