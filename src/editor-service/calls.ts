import { type CallEdge, callEdgesFrom, callEdgesTo } from "../graph/call-edges";
import { callTargetsOf } from "../graph/members";
import type { Project } from "../graph/project";
import type { GraphSymbol } from "../model/graph";

export type Direction = "callers" | "callees";

export interface Neighbour {
  /** The far end of the edge. */
  symbol: GraphSymbol;
  edge: CallEdge;
}

/** Static and runtime calls alike, with product code before tests. A class stands for its constructors too. */
export function neighboursOf(
  project: Project,
  subject: GraphSymbol,
  direction: Direction,
): { neighbours: Neighbour[]; guessesLeftOut: number } {
  const { graph } = project;
  const [edgesAt, farEnd] = direction === "callers" ? [callEdgesTo, "from" as const] : [callEdgesFrom, "to" as const];
  const found = callTargetsOf(graph, subject).map((id) => edgesAt(project, id));
  const isInTests = ({ symbol }: Neighbour): number => Number(graph.file(symbol.file)!.isTest);
  const firstLine = ({ edge }: Neighbour): number => (direction === "callees" && edge.sites[0]?.line) || 0;
  const neighbours = found
    .flatMap(({ edges }) => edges.map((edge) => ({ symbol: graph.symbol(edge[farEnd])!, edge })))
    .sort((a, b) => isInTests(a) - isInTests(b) || firstLine(a) - firstLine(b));
  return { neighbours, guessesLeftOut: found.reduce((sum, { guessesLeftOut }) => sum + guessesLeftOut, 0) };
}
