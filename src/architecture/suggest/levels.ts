import { groupBy } from "../../model/collections";
import { edgesToCut } from "../cycles/breaking";
import { stronglyConnected } from "../cycles/components";
import type { CycleEdge } from "../cycles/find-cycles";

export interface Part {
  /** A file, or a folder. */
  path: string;
  files: string[];
}

/** From the top. Each part goes just above the highest that it imports. */
export function levelsOf(parts: readonly Part[], imports: readonly CycleEdge[]): Part[][] {
  const partOf = new Map(parts.flatMap((part, index) => part.files.map((file) => [file, index] as const)));
  const weights = parts.map(() => new Map<number, number>());
  for (const edge of imports) {
    const [from, to] = [partOf.get(edge.from), partOf.get(edge.to)];
    if (from === undefined || to === undefined || from === to) continue;
    // An import that is put off is often the one that its author knew to go the wrong way.
    const weight = edge.import!.typeOnly || edge.import!.deferred ? 1 : 4;
    weights[from]!.set(to, (weights[from]!.get(to) ?? 0) + weight);
  }
  const heights = heightsOf(weights);
  const levels = groupBy(parts.keys(), (index) => heights[index]!);
  return [...levels].sort(([a], [b]) => b - a).map(([, level]) => level.map((index) => parts[index]!));
}

/** Of two parts that import each other, the one that does so less goes below. */
function heightsOf(weights: Map<number, number>[]): number[] {
  const successors = weights.map((targets, from) =>
    [...targets].flatMap(([to, weight]) => (weight >= (weights[to]!.get(from) ?? 0) ? to : [])),
  );
  for (const [from, to] of edgesToCut(successors)) successors[from] = successors[from]!.filter((other) => other !== to);
  const heights = weights.map(() => 0);
  for (const part of stronglyConnected(successors).flat()) {
    heights[part] = successors[part]!.reduce((highest, below) => Math.max(highest, heights[below]! + 1), 0);
  }
  return heights;
}
