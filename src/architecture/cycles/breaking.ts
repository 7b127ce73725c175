import { appendTo } from "../../model/collections";
import type { Successors } from "./components";

export type Arc = readonly [from: number, to: number];

/**
 * How many edges each refinement below may visit. Components of thousands of nodes stay within it. Past it the loop is
 * still a loop and the cut still a cut, though neither may be the smallest.
 */
const MAX_EDGE_VISITS = 5_000_000;

/** An order in which few edges point backwards: the greedy heuristic of Eades, Lin and Smyth. */
export function orderAlongEdges(successors: Successors): number[] {
  const predecessors = successors.map((): number[] => []);
  successors.forEach((targets, node) => targets.forEach((target) => predecessors[target]!.push(node)));
  const outgoing = successors.map((targets) => targets.length);
  const incoming = predecessors.map((sources) => sources.length);
  const placed = new Uint8Array(successors.length);
  const [front, back, ends]: [number[], number[], number[]] = [[], [], []];
  const bySurplus = new Map<number, number[]>();
  let highest = -Infinity;

  const file = (node: number): void => {
    const surplus = outgoing[node]! - incoming[node]!;
    if (outgoing[node] === 0 || incoming[node] === 0) ends.push(node);
    else appendTo(bySurplus, surplus, node);
    highest = Math.max(highest, surplus);
  };
  const takeNext = (): number => {
    while (ends.length === 0) {
      const node = bySurplus.get(highest)?.pop();
      if (node === undefined) highest--;
      else if (outgoing[node]! - incoming[node]! === highest) return node;
    }
    return ends.pop()!;
  };

  for (let node = successors.length - 1; node >= 0; node--) file(node);
  while (front.length + back.length < successors.length) {
    const node = takeNext();
    if (placed[node]) continue;
    placed[node] = 1;
    (outgoing[node] === 0 ? back : front).push(node);
    for (const [neighbours, degrees] of [
      [successors[node]!, incoming],
      [predecessors[node]!, outgoing],
    ] as const) {
      for (const neighbour of neighbours) {
        if (placed[neighbour]) continue;
        degrees[neighbour]!--;
        file(neighbour);
      }
    }
  }
  return [...front, ...back.reverse()];
}

/** A few edges without which no loop is left. None of them can be spared. */
export function edgesToCut(successors: Successors): Arc[] {
  const position: number[] = Array.from(successors, () => 0);
  orderAlongEdges(successors).forEach((node, index) => (position[node] = index));
  const kept = successors.map((targets, node) => targets.filter((target) => position[target]! > position[node]!));
  const budget = { visits: MAX_EDGE_VISITS };
  const cut: Arc[] = [];
  successors.forEach((targets, from) => {
    for (const to of targets.filter((target) => position[target]! <= position[from]!)) {
      if (budget.visits > 0 && !shortestWay(kept, to, from, Infinity, budget)) kept[from]!.push(to);
      else cut.push([from, to]);
    }
  });
  return cut;
}

/** The nodes of a shortest loop, in order. Every loop holds an edge of the cut, so only those need to be tried. */
export function shortestLoop(successors: Successors, cut: readonly Arc[]): number[] {
  const budget = { visits: MAX_EDGE_VISITS };
  let shortest: number[] | undefined;
  for (const [from, to] of cut) {
    if (budget.visits <= 0) break;
    shortest = shortestWay(successors, to, from, (shortest?.length ?? Infinity) - 1, budget) ?? shortest;
  }
  return shortest ?? [];
}

function shortestWay(
  successors: Successors,
  start: number,
  goal: number,
  maxNodes: number,
  budget: { visits: number },
): number[] | undefined {
  const reached = new Map([[start, { previous: -1, nodes: 1 }]]);
  for (const [node, { nodes }] of reached) {
    if (node === goal) {
      const way = [];
      for (let at = goal; at >= 0; at = reached.get(at)!.previous) way.push(at);
      return way.reverse();
    }
    if (nodes >= maxNodes) continue;
    budget.visits -= successors[node]!.length;
    for (const next of successors[node]!)
      if (!reached.has(next)) reached.set(next, { previous: node, nodes: nodes + 1 });
  }
  return undefined;
}
