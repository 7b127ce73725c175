import type { CYCLE_SCOPES } from "../../config/config";
import { compareText, getOrCreate } from "../../model/collections";
import type { ImportEdge, Provenance } from "../../model/graph";
import { allCallEdges, type CallEdge } from "../../graph/call-edges";
import type { Project } from "../../graph/project";
import { edgesToCut, shortestLoop } from "./breaking";
import { stronglyConnected } from "./components";

export interface CycleOptions {
  scope: (typeof CYCLE_SCOPES)[number];
  /** Of calls. Imports are always static. */
  provenance?: Provenance;
  /** The default is 2. With 1, a function that calls itself is a cycle. */
  minSize?: number;
  includeTypeOnly?: boolean;
  /** Imports inside a function, and dynamic ones. */
  includeDeferred?: boolean;
}

/** One call or import between two members: symbol ids, which for modules are paths. */
export interface CycleEdge {
  from: string;
  to: string;
  line?: number;
  column?: number;
  call?: CallEdge;
  import?: ImportEdge;
}

/** A strongly connected component: each member reaches all the others. */
export interface Cycle {
  members: string[];
  /** One for each pair of members that has any. */
  edges: CycleEdge[];
}

export interface CycleExplanation {
  /** A shortest loop, edge by edge. */
  loop: CycleEdge[];
  /** A small set of edges whose removal leaves no loop. */
  breakAt: CycleEdge[];
}

/** The largest first. Observations that an edit has made stale close no cycle. */
export function findCycles(project: Project, options: CycleOptions): { cycles: Cycle[]; guessesLeftOut: number } {
  if (options.scope === "module")
    return { cycles: cyclesIn(importEdges(project, options), options), guessesLeftOut: 0 };
  const { provenance } = options;
  const { channels } = project.config.config.checks.cycles;
  const { edges, guessesLeftOut } = allCallEdges(project, { provenance, channels, withoutStale: true });
  const calls = edges.map((call) => {
    const [site] = call.sites;
    return { from: call.from, to: call.to, line: site?.line, column: site?.column, call };
  });
  return { cycles: cyclesIn(calls, options), guessesLeftOut };
}

export function explainCycle({ members, edges }: Cycle): CycleExplanation {
  const { successors, edgeBetween } = numbered(members, edges);
  const cut = edgesToCut(successors);
  const nodes = shortestLoop(successors, cut);
  const loop = nodes.map((node, index) => edgeBetween(nodes.at(index - 1)!, node));
  return { loop, breakAt: cut.map(([from, to]) => edgeBetween(from, to)) };
}

/** One edge for each pair of files: the import that binds them most tightly. */
export function importEdges(
  project: Project,
  { includeTypeOnly, includeDeferred }: Pick<CycleOptions, "includeTypeOnly" | "includeDeferred">,
): CycleEdge[] {
  const looseness = (edge: ImportEdge): number => (edge.typeOnly ? 2 : edge.deferred ? 1 : 0);
  const pairs = new Map<string, CycleEdge>();
  for (const edge of project.graph.allImports()) {
    const { file, target, line, column } = edge;
    if (target === undefined || target === file) continue;
    if (edge.typeOnly ? !includeTypeOnly : edge.deferred && !includeDeferred) continue;
    const earlier = pairs.get(`${file}\0${target}`)?.import;
    if (earlier && looseness(earlier) <= looseness(edge)) continue;
    pairs.set(`${file}\0${target}`, { from: file, to: target, line, column, import: edge });
  }
  return [...pairs.values()];
}

function cyclesIn(edges: CycleEdge[], { minSize = 2 }: CycleOptions): Cycle[] {
  const ids = [...new Set(edges.flatMap(({ from, to }) => [from, to]))].sort(compareText);
  const cycleOf = new Map<string, Cycle>();
  const cycles = stronglyConnected(numbered(ids, edges).successors)
    .filter((component) => component.length >= minSize)
    .map((component) => {
      const cycle: Cycle = { members: component.sort((a, b) => a - b).map((node) => ids[node]!), edges: [] };
      for (const member of cycle.members) cycleOf.set(member, cycle);
      return cycle;
    });
  for (const edge of edges) {
    const cycle = cycleOf.get(edge.from);
    // A member that also calls itself has nothing to do with what ties it to the others.
    const belongs = cycle && cycle === cycleOf.get(edge.to) && (edge.from !== edge.to || cycle.members.length === 1);
    if (belongs) cycle.edges.push(edge);
  }
  return cycles
    .filter((cycle) => cycle.edges.length > 0)
    .sort((a, b) => b.members.length - a.members.length || compareText(a.members[0]!, b.members[0]!));
}

function numbered(
  ids: string[],
  edges: CycleEdge[],
): { successors: number[][]; edgeBetween: (from: number, to: number) => CycleEdge } {
  const numbers = new Map(ids.map((id, index) => [id, index]));
  const outgoing = new Map<number, Map<number, CycleEdge>>();
  for (const edge of edges) {
    getOrCreate(outgoing, numbers.get(edge.from)!, () => new Map()).set(numbers.get(edge.to)!, edge);
  }
  return {
    successors: ids.map((_, node) => [...(outgoing.get(node)?.keys() ?? [])]),
    edgeBetween: (from, to) => outgoing.get(from)!.get(to)!,
  };
}
