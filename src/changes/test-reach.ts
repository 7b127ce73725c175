import type { Project } from "../graph/project";
import { unsureAboutEach } from "../graph/unsure/unsure";
import type { GraphSymbol } from "../model/graph";

export interface WayBack {
  /** A test, or code that ran and has been edited since, leads to the symbol. */
  isReached: boolean;
  /** The symbol and all that leads to it, as far as a test or code that the trace speaks for. */
  passed: GraphSymbol[];
}

/** Walks from a symbol to its users. */
export function wayBackFrom({ graph, runtime }: Project, symbol: GraphSymbol, isTraced: boolean): WayBack {
  const passed: GraphSymbol[] = [];
  const seen = new Set([symbol.id]);
  for (const id of seen) {
    if (isTraced && (id === symbol.id ? runtime.hasRun(id) : runtime.isStale(id))) return { isReached: true, passed };
    const edges = graph.edgesTo(id);
    // A caller that ran and is unchanged would have run the symbol already.
    if (isTraced && runtime.hasRun(id)) continue;
    const each = graph.symbol(id)!;
    if (each.isTest || graph.file(each.file)!.isTest) return { isReached: true, passed };
    passed.push(each);
    for (const { from, evidence, kind } of edges) if (evidence !== "guess" && kind !== "overrides") seen.add(from);
  }
  return { isReached: false, passed };
}

/** Why a test may get to one of the symbols all the same, by a way that no edge shows. */
export function hiddenWayInto(project: Project, passed: readonly GraphSymbol[]): string | undefined {
  const { graph } = project;
  const handlers = new Set(graph.entryPoints().map(({ handler }) => handler));
  for (const { id, kind } of passed) {
    if (kind === "module") return `importing ${id} may run it`;
    if (kind === "route" || handlers.has(id)) return `${id} is an entry point`;
    const edges = graph.edgesTo(id);
    if (edges.some(({ channel }) => channel === "hook" || channel === "decorator")) return `outside code calls ${id}`;
    if (edges.some(({ evidence }) => evidence === "guess")) return `some calls may mean ${id}`;
  }
  const [place] = [...unsureAboutEach(project, passed).values()].flatMap(({ places }) => places);
  return place && `${place.file}:${place.line} ${place.why}`;
}
