import type { Channel } from "../model/channels";
import { groupBy } from "../model/collections";
import type { EdgeKind, Evidence, GraphSymbol, StaticEdge } from "../model/graph";
import { type CallEdge, type CallFilter, DEFAULT_EVIDENCE, fuseCalls } from "./call-edges";
import { withMembers } from "./members";
import type { Project } from "./project";

export interface ImpactOptions extends CallFilter {
  /** The default is no limit. */
  depth?: number;
}

/** A symbol that depends on the subject, with the first link of its shortest chain to it. */
export interface Dependent {
  id: string;
  depth: number;
  /** The symbol that it uses: the subject, one of its members, or a nearer dependent. */
  on: string;
  via: EdgeKind;
  /** Where it does so. */
  line?: number;
  evidence?: Evidence;
  channel?: Channel;
  /** Where `via` is a call. */
  call?: CallEdge;
}

export interface Impact {
  /** The nearest first. */
  dependents: Dependent[];
  guessesLeftOut: number;
}

/** All that depends on a symbol. For a class or a module, that is all outside it that depends on any member. */
export function impactOf(project: Project, symbol: GraphSymbol, options: ImpactOptions = {}): Impact {
  const subjects = symbol.kind === "class" || symbol.kind === "module" ? withMembers(project.graph, symbol) : [symbol];
  return dependentsOf(
    project,
    subjects.map((subject) => subject.id),
    options,
  );
}

/** Follows calls, references, subclasses and overrides backwards. With `runtime` provenance, observed calls alone. */
export function dependentsOf(project: Project, ids: readonly string[], options: ImpactOptions = {}): Impact {
  const { depth: maxDepth = Infinity, evidence: wanted = DEFAULT_EVIDENCE, provenance } = options;
  const impact: Impact = { dependents: [], guessesLeftOut: 0 };
  const depths = new Map(ids.map((id) => [id, 0]));
  const reach = (dependent: Dependent): void => {
    if (depths.has(dependent.id)) return;
    depths.set(dependent.id, dependent.depth);
    impact.dependents.push(dependent);
  };

  for (const [on, nearer] of depths) {
    if (nearer >= maxDepth) break;
    const depth = nearer + 1;
    const incoming = groupBy(project.graph.edgesTo(on), (edge: StaticEdge) => edge.kind === "calls");
    const calls = fuseCalls(incoming.get(true) ?? [], project.runtime.callsTo(on), options);
    impact.guessesLeftOut += calls.guessesLeftOut;
    for (const call of calls.edges) {
      const { from: id, sites, evidence, channel } = call;
      reach({ id, depth, on, via: "calls", line: sites[0]?.line, evidence, channel, call });
    }
    if (provenance === "runtime") continue;
    for (const { from, kind, line, evidence, channel } of incoming.get(false) ?? []) {
      if (wanted.includes(evidence)) reach({ id: from, depth, on, via: kind, line, evidence, channel });
      else if (evidence === "guess") impact.guessesLeftOut++;
    }
  }
  return impact;
}
