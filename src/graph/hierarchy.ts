import { posix } from "node:path";
import { languageOf } from "../languages/registry";
import { groupBy } from "../model/collections";
import { CallweaveError } from "../model/errors";
import type { EdgeKind, GraphSymbol, StaticEdge } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import type { SymbolId } from "../model/ids";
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
  const silent = silentEdges(graph, symbol);
  const edgesAt = (id: SymbolId, end: "from" | "to", wanted: EdgeKind): StaticEdge[] => [
    ...(end === "from" ? graph.edgesFrom(id, wanted) : graph.edgesTo(id, wanted)),
    ...silent.filter((edge) => edge[end] === id && edge.kind === wanted),
  ];
  const edges = methods.flatMap(({ id }) => [...graph.edgesFrom(id, "overrides"), ...graph.edgesTo(id, "overrides")]);
  const takesPart = (id: SymbolId): boolean => `${nameInFolder(id)}.`.startsWith(`${nameInFolder(symbol.id)}.`);
  edges.push(...silent.filter((edge) => edge.kind === "overrides" && (takesPart(edge.from) || takesPart(edge.to))));
  return {
    parents: relatives(graph, symbol, "to", (id) => edgesAt(id, "from", kind)),
    children: relatives(graph, symbol, "from", (id) => edgesAt(id, "to", kind)),
    overrides: edges.filter((edge) => edge.evidence !== "guess"),
  };
}

/** A type's methods may lie in any file of its folder. */
function nameInFolder(id: SymbolId): string {
  return posix.join(posix.dirname(fileOfSymbol(id)), id.split("::").at(-1)!);
}

/** Where a type implements an interface by having its methods, these are the edges that a declaration would have made. */
function silentEdges(graph: GraphReader, symbol: GraphSymbol): StaticEdge[] {
  if (!languageOf(symbol.file)?.family.traits.implementsSilently) return [];
  const symbols = graph.symbolNames();
  const methods = groupBy(
    symbols.filter(({ kind }) => kind === "method"),
    ({ id, name }) => nameInFolder(id).slice(0, -name.length - 1),
  );
  return symbols
    .flatMap(({ id, kind }) => (kind === "class" ? graph.usagesOf(id) : []))
    .filter(({ kind }) => kind === "definition")
    .flatMap((usage): StaticEdge[] => [
      { ...usage, kind: "inherits" },
      ...(methods.get(nameInFolder(usage.from)) ?? []).flatMap(({ id: from, name }): StaticEdge[] =>
        graph.symbol(`${usage.to}.${name}`) ? [{ ...usage, kind: "overrides", from, to: `${usage.to}.${name}` }] : [],
      ),
    ]);
}

function relatives(
  graph: GraphReader,
  start: GraphSymbol,
  farEnd: "from" | "to",
  edgesAt: (id: SymbolId) => StaticEdge[],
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
