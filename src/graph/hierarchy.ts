import { CallweaveError } from "../model/errors";
import type { GraphSymbol, StaticEdge } from "../model/graph";
import type { GraphReader } from "../store/graph-reader";

export interface Relative {
  symbol: GraphSymbol;
  /** 1 for a direct parent or child. */
  depth: number;
  /** The nearer class or method through which it is related. */
  through: string;
}

export interface Hierarchy {
  /** Of a class, its ancestors. Of a method, those that it overrides. The nearest first. */
  parents: Relative[];
  /** Of a class, its descendants. Of a method, those that override it. */
  children: Relative[];
  /** From the overriding method to the overridden one, for each override in which the class or method takes part. */
  overrides: StaticEdge[];
}

/** Only the project's own classes are known: a base class from a library shows in the signature alone. */
export function hierarchyOf(graph: GraphReader, symbol: GraphSymbol): Hierarchy {
  if (symbol.kind !== "class" && symbol.kind !== "method") {
    throw new CallweaveError("INVALID_ARGUMENT", `${symbol.id} is a ${symbol.kind}. Pass a class or a method.`);
  }
  const kind = symbol.kind === "class" ? "inherits" : "overrides";
  const methods = kind === "overrides" ? [symbol] : graph.symbolsIn(symbol.file).filter((m) => m.parent === symbol.id);
  const edges = methods.flatMap(({ id }) => [...graph.edgesFrom(id, "overrides"), ...graph.edgesTo(id, "overrides")]);
  return {
    parents: relatives(graph, symbol, "to", (id) => graph.edgesFrom(id, kind)),
    children: relatives(graph, symbol, "from", (id) => graph.edgesTo(id, kind)),
    overrides: edges.filter((edge) => edge.evidence !== "guess"),
  };
}

function relatives(
  graph: GraphReader,
  start: GraphSymbol,
  farEnd: "from" | "to",
  edgesAt: (id: string) => StaticEdge[],
): Relative[] {
  const found: Relative[] = [];
  const depths = new Map([[start.id, 0]]);
  for (const [through, depth] of depths) {
    for (const edge of edgesAt(through)) {
      const symbol = edge.evidence === "guess" || depths.has(edge[farEnd]) ? undefined : graph.symbol(edge[farEnd]);
      if (!symbol) continue;
      depths.set(symbol.id, depth + 1);
      found.push({ symbol, depth: depth + 1, through });
    }
  }
  return found;
}
