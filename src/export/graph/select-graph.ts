import type { CallFilter } from "../../graph/call-edges";
import { lookUpSymbol } from "../../graph/lookup";
import { withMembers } from "../../graph/members";
import { projectName } from "../../graph/overview";
import type { Project } from "../../graph/project";
import { groupBy } from "../../model/collections";
import type { Direction, Relation } from "../formats";
import { type PlainEdge, plainEdges, type PlainGraph, plainNode } from "./plain-graph";

export interface Selection extends CallFilter {
  relations: readonly Relation[];
  /** A symbol, class or file. Without it the whole graph is taken. */
  around?: string;
  depth?: number;
  direction?: Direction;
}

export interface SelectedGraph extends PlainGraph {
  /** The id that `around` stood for. */
  subject?: string;
  /** Around a subject: how many edges each node is away, below 0 for those that lead to it. */
  distances?: ReadonlyMap<string, number>;
  guessesLeftOut: number;
}

export function selectGraph(project: Project, { relations, around, ...options }: Selection): SelectedGraph {
  const { graph } = project;
  const subject = around === undefined ? undefined : lookUpSymbol(project, around);
  const { edges, guesses } = plainEdges(project, relations, options);
  const [name, nodes] = [projectName(project), graph.allSymbols().map(plainNode)];
  if (!subject) return { name, nodes, edges, guessesLeftOut: guesses.length };

  const { depth = 1, direction = "both" } = options;
  const starts = withMembers(graph, subject).map(({ id }) => id);
  const [kept, leftOut] = [new Set<PlainEdge>(), new Set<PlainEdge>()];
  const distances = new Map<string, number>();
  // Each direction is walked by itself, or the other callees of every caller would come along.
  for (const [way, near, far] of [
    ["in", "target", "source"],
    ["out", "source", "target"],
  ] as const) {
    if (direction !== way && direction !== "both") continue;
    const edgesAt = groupBy(edges, (edge) => edge[near]);
    const depths = new Map(starts.map((id) => [id, 0]));
    for (const [id, reached] of depths) {
      if (reached >= depth) break;
      for (const edge of edgesAt.get(id) ?? []) {
        kept.add(edge);
        if (!depths.has(edge[far])) depths.set(edge[far], reached + 1);
      }
    }
    for (const [id, reached] of depths) if (!distances.has(id)) distances.set(id, way === "in" ? -reached : reached);
    for (const guess of guesses) if ((depths.get(guess[near]) ?? depth) < depth) leftOut.add(guess);
  }
  return {
    ...{ name, subject: subject.id, distances, guessesLeftOut: leftOut.size },
    nodes: nodes.filter(({ id }) => distances.has(id)),
    edges: edges.filter((edge) => kept.has(edge)),
  };
}

/** For a picture, where a symbol without an edge is only clutter. */
export function withoutLoneNodes(graph: SelectedGraph): SelectedGraph {
  const ids = new Set([graph.subject, ...graph.edges.flatMap(({ source, target }) => [source, target])]);
  return { ...graph, nodes: graph.nodes.filter(({ id }) => ids.has(id)) };
}
