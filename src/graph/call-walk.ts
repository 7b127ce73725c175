import type { GraphSymbol } from "../model/graph";
import { type CallEdge, callEdgesFrom, callEdgesTo, type CallFilter } from "./call-edges";
import { callTargetsOf } from "./members";
import type { Project } from "./project";

export type CallDirection = "callers" | "callees";

export interface CallWalkOptions extends CallFilter {
  /** How many calls away to go. The default is 1. */
  depth?: number;
}

export interface WalkedEdge extends CallEdge {
  /** 1 for an edge at the symbol itself. */
  depth: number;
}

export interface CallWalk {
  /** Each edge once, the nearest first. */
  edges: WalkedEdge[];
  guessesLeftOut: number;
}

/** The callers or callees of a symbol, then theirs, and so on. For a class, those of its constructor are included. */
export function walkCalls(
  project: Project,
  symbol: GraphSymbol,
  direction: CallDirection,
  options: CallWalkOptions = {},
): CallWalk {
  return walk(project, callTargetsOf(project.graph, symbol), direction, { ...options, depth: options.depth ?? 1 });
}

/** One of the shortest chains of calls from the source to the target. It has no edges where there is none. */
export function shortestPath(
  project: Project,
  source: GraphSymbol,
  target: GraphSymbol,
  options: CallFilter & { maxDepth?: number } = {},
): CallWalk {
  const goals = new Set(callTargetsOf(project.graph, target));
  const starts = callTargetsOf(project.graph, source);
  const walkOptions = { ...options, depth: options.maxDepth ?? Infinity };
  const { edges, guessesLeftOut } = walk(project, starts, "callees", walkOptions, goals);
  const path: WalkedEdge[] = [];
  // The walk ends on the edge that reached the goal, and each edge before it on the path is one level nearer.
  for (const edge of edges.toReversed()) {
    const next = path.at(-1);
    if (next ? edge.to === next.from && edge.depth === next.depth - 1 : goals.has(edge.to)) path.push(edge);
  }
  return { edges: path.reverse(), guessesLeftOut };
}

function walk(
  project: Project,
  starts: string[],
  direction: CallDirection,
  options: CallFilter & { depth: number },
  goals?: ReadonlySet<string>,
): CallWalk {
  const [edgesAt, farEnd] = direction === "callers" ? [callEdgesTo, "from" as const] : [callEdgesFrom, "to" as const];
  const result: CallWalk = { edges: [], guessesLeftOut: 0 };
  // A Map is iterated in the order of insertion, additions included, which makes it the queue as well.
  const depths = new Map(starts.map((id) => [id, 0]));
  for (const [id, depth] of depths) {
    if (depth >= options.depth) break;
    const { edges, guessesLeftOut } = edgesAt(project, id, options);
    result.guessesLeftOut += guessesLeftOut;
    for (const edge of edges) {
      result.edges.push(Object.assign(edge, { depth: depth + 1 }));
      if (goals?.has(edge[farEnd])) return result;
      if (!depths.has(edge[farEnd])) depths.set(edge[farEnd], depth + 1);
    }
  }
  return result;
}
