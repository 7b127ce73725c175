import type { Channel } from "../model/channels";
import { groupBy } from "../model/collections";
import type { EdgeKind, Evidence, GraphSymbol, StaticEdge } from "../model/graph";
import type { SymbolId } from "../model/ids";
import type { GraphReader } from "../store/graph-reader";
import { type CallEdge, type CallFilter, DEFAULT_EVIDENCE, fuseCalls } from "./call-edges";
import { Dispatches } from "./dispatchers";
import { withMembers } from "./members";
import type { Project } from "./project";
import { wideCallsOf } from "./wide-calls";

export interface ImpactOptions extends CallFilter {
  /** The default is no limit. */
  depth?: number;
}

/** A symbol that depends on the subject, with the first link of its shortest chain to it. */
export interface Dependent {
  id: SymbolId;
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
  const ids = subjectsOf(project, symbol).map((subject) => subject.id);
  return dependentsOf(project, ids, options);
}

export function subjectsOf({ graph }: Project, symbol: GraphSymbol): GraphSymbol[] {
  if (symbol.kind !== "class" && symbol.kind !== "module") return [symbol];
  const members = withMembers(graph, symbol);
  const ids = new Set<string | undefined>(members.map(({ id }) => id));
  return [...members, ...graph.fieldsIn(symbol.file).filter(({ parent }) => ids.has(parent))];
}

/** Follows calls, references, subclasses and overrides backwards. With `runtime` provenance, observed calls alone. */
export function dependentsOf(project: Project, ids: readonly string[], options: ImpactOptions = {}): Impact {
  if (options.provenance === "static" || !project.runtime.summary()) return walk(project, ids, options, () => true);
  const dispatches = new Dispatches(project);
  const sure = walk(project, ids, options, (call) => !dispatches.note(call));
  if (dispatches.count === 0) return sure;
  const before = new Set([...ids, ...sure.dependents.map(({ id }) => id)]);
  return walk(project, ids, options, (call) => before.has(call.to) || dispatches.leadsOn(call, before));
}

function walk(
  project: Project,
  ids: readonly string[],
  options: ImpactOptions,
  follows: (call: CallEdge) => boolean,
): Impact {
  const { graph, runtime } = project;
  const { depth: maxDepth = Infinity, evidence: wanted = DEFAULT_EVIDENCE, provenance } = options;
  const impact: Impact = { dependents: [], guessesLeftOut: 0 };
  const listed = new Set(ids);
  const depths = new Map(ids.map((id) => [id, 0]));
  const reach = (dependent: Dependent, goesOn = true): void => {
    if (goesOn && !depths.has(dependent.id)) depths.set(dependent.id, dependent.depth);
    if (listed.size < listed.add(dependent.id).size) impact.dependents.push(dependent);
  };

  for (const [on, nearer] of depths) {
    if (nearer >= maxDepth) break;
    const depth = nearer + 1;
    const incoming = groupBy(edgesInto(graph, on, nearer === 0), (edge: StaticEdge) => edge.kind === "calls");
    const wide = provenance === "runtime" ? [] : wideCallsOf(graph, on);
    const predicted = [
      ...(incoming.get(true) ?? []),
      ...wide.map(({ from, line, column }): StaticEdge => ({
        kind: "calls",
        from,
        to: on,
        line,
        column,
        evidence: "possible",
      })),
    ];
    const calls = fuseCalls(predicted, runtime.callsTo(on), options);
    impact.guessesLeftOut += calls.guessesLeftOut;
    const isCalledByName = calls.edges.some((call) => call.static && call.channel === undefined);
    for (const call of calls.edges.filter(follows)) {
      const { from: id, sites, evidence, channel } = call;
      const dependent: Dependent = { id, depth, on, via: "calls", line: sites[0]?.line, evidence, channel, call };
      reach(dependent, !(isCalledByName && onlyHolds(project, call)));
    }
    if (provenance === "runtime") continue;
    for (const { from, kind, line, evidence, channel } of incoming.get(false) ?? []) {
      if (wanted.includes(evidence)) reach({ id: from, depth, on, via: kind, line, evidence, channel });
      else if (evidence === "guess") impact.guessesLeftOut++;
    }
  }
  return impact;
}

/** A field holds no code, so only a subject can be one. */
function edgesInto(graph: GraphReader, id: SymbolId, mayBeField: boolean): StaticEdge[] {
  if (!mayBeField || graph.symbol(id)?.kind !== "field") return graph.edgesTo(id);
  return graph.usagesOf(id).map((usage) => ({ ...usage, kind: "references" }));
}

/** Those who use a class or an object for another member do not depend on one whose callers are known. */
function onlyHolds({ graph }: Project, { from, channel }: CallEdge): boolean {
  if (channel !== "nested" && channel !== "decorator") return false;
  const { kind } = graph.symbol(from)!;
  return kind === "class" || kind === "variable";
}
