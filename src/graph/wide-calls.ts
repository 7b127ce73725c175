import type { Doubt, StaticEdge } from "../model/graph";
import type { SymbolId } from "../model/ids";
import type { GraphReader } from "../store/graph-reader";

/** The calls that may run this override, and whose edge goes only to a method that it overrides, since that has so many. */
export function wideCallsOf(graph: GraphReader, id: SymbolId): Doubt[] {
  const wide = graph.wideCalls();
  const calls = wide.size === 0 ? undefined : wide.get(graph.symbol(id)?.name ?? "");
  if (!calls) return [];
  const line = new Set([id]);
  for (const each of line) for (const { to } of graph.edgesFrom(each, "overrides")) line.add(to);
  const siteOf = ({ from, line, column }: Doubt | StaticEdge): string => `${line} ${column} ${from}`;
  const edges = [...line].flatMap((each) => graph.edgesTo(each, "calls"));
  const reaching = new Set(edges.filter(({ to, evidence }) => (to === id) === (evidence === "guess")).map(siteOf));
  return calls.filter((call) => reaching.has(siteOf(call)));
}
