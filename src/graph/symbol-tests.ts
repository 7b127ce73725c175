import type { GraphSymbol } from "../model/graph";
import { walkCalls } from "./call-walk";
import { callTargetsOf } from "./members";
import type { Project } from "./project";
import { testsOfSymbol } from "./tested";

export interface RelatedTest {
  id: string;
  /** A trace saw it run the symbol, or else the source shows calls that lead there. */
  provenance: "runtime" | "static";
}

/** A test further away than a helper or two says little about the symbol. */
const STATIC_DEPTH = 3;

/** The tests that ran the symbol. Where none is known to have, those that call it, the nearest first. */
export function testsOf(project: Project, symbol: GraphSymbol): RelatedTest[] {
  const { graph, runtime } = project;
  const ran =
    symbol.kind === "route"
      ? testsOfSymbol(project, symbol)
      : callTargetsOf(graph, symbol).flatMap((id) => runtime.testsFor(id));
  const observed = new Set(ran.map(({ id }) => id));
  if (observed.size > 0) return [...observed].map((id) => ({ id, provenance: "runtime" }));
  const { edges } = walkCalls(project, symbol, "callers", { depth: STATIC_DEPTH, provenance: "static" });
  const callers = [...new Set(edges.map(({ from }) => from))];
  return callers.filter((id) => graph.symbol(id)?.isTest).map((id) => ({ id, provenance: "static" }));
}
