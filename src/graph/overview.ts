import { basename } from "node:path";
import { type CallTally, SYMBOL_KINDS, type DeclaredKind } from "../model/graph";
import type { GraphCounts } from "../store/graph-reader";
import type { Project } from "./project";

export function projectName({ root, config }: Project): string {
  return config.config.project.name ?? basename(root);
}

export function totalCounts(parts: readonly GraphCounts[]): GraphCounts {
  const sum = (of: (counts: GraphCounts) => number): number => parts.reduce((total, part) => total + of(part), 0);
  const symbols = Object.fromEntries(SYMBOL_KINDS.map((kind) => [kind, sum((part) => part.symbols[kind])]));
  return {
    files: sum((part) => part.files),
    lines: sum((part) => part.lines),
    symbols: symbols as Record<DeclaredKind, number>,
    calls: {
      resolved: sum((part) => part.calls.resolved),
      external: sum((part) => part.calls.external),
      unresolved: sum((part) => part.calls.unresolved),
    },
  };
}

/** The share of each ending among all call sites, from 0 to 1. */
export function callShares({ resolved, external, unresolved }: CallTally): CallTally {
  const share = (count: number): number => Math.round((1000 * count) / (resolved + external + unresolved || 1)) / 1000;
  return { resolved: share(resolved), external: share(external), unresolved: share(unresolved) };
}
