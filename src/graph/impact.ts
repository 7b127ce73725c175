import type { Channel } from "../model/channels";
import { groupBy } from "../model/collections";
import type { EdgeKind, Evidence, GraphSymbol, StaticEdge } from "../model/graph";
import type { SymbolId } from "../model/ids";
import type { GraphReader } from "../store/graph-reader";
import { type CallEdge, type CallEdges, type CallFilter, DEFAULT_EVIDENCE, fuseCalls } from "./call-edges";
import { Dispatches } from "./dispatchers";
import { withMembers } from "./members";
import type { Project } from "./project";
import { wideCallsOf } from "./wide-calls";
import { Wrappers } from "./wrappers";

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

type Link = CallEdge | StaticEdge;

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
  const sure = walk(project, ids, options, (edge) => !(isCall(edge) && dispatches.note(edge)));
  if (dispatches.count === 0) return sure;
  const before = new Set([...ids, ...sure.dependents.map(({ id }) => id)]);
  const wrappers = new Wrappers(project.graph);
  const leadsOn = (edge: Link): boolean =>
    !wrappers.isHeld(edge) && (!isCall(edge) || dispatches.leadsOn(edge, before));
  return walk(project, ids, options, (edge) => before.has(edge.to) || leadsOn(edge));
}

function walk(
  project: Project,
  ids: readonly string[],
  options: ImpactOptions,
  follows: (edge: Link) => boolean,
): Impact {
  const { graph } = project;
  const { depth: maxDepth = Infinity, evidence: wanted = DEFAULT_EVIDENCE, provenance } = options;
  const impact: Impact = { dependents: [], guessesLeftOut: 0 };
  const listed = new Set(ids);
  const depths = new Map(ids.map((id) => [id, 0]));
  const throughMembers = new Set<string>();
  const reach = (dependent: Dependent, goesOn = true): void => {
    if (goesOn && !depths.has(dependent.id)) {
      depths.set(dependent.id, dependent.depth);
      if (dependent.on.startsWith(`${dependent.id}.`)) throughMembers.add(dependent.id);
    }
    if (listed.size < listed.add(dependent.id).size) impact.dependents.push(dependent);
  };

  const wrappers = new Wrappers(graph);
  const passed = new Set<string>();
  /** The wrapper is a dependent only where it is the way to one. Says whether it is. */
  const passThrough = (call: CallEdge, depth: number): boolean => {
    if (passed.size === passed.add(call.from).size || depths.has(call.from) || depth >= maxDepth) return false;
    let leadsOn = false;
    for (const outer of callsInto(project, call.from, graph.edgesTo(call.from, "calls"), options).edges.filter(
      follows,
    )) {
      if (wrappers.passesOn(outer)) leadsOn = passThrough(outer, depth + 1) || leadsOn;
      else if (wrappers.isForAny(outer)) {
        reach(callerOf(outer, depth + 1));
        leadsOn = true;
      }
    }
    if (leadsOn) reach(callerOf(call, depth), false);
    return leadsOn;
  };

  for (const [on, nearer] of depths) {
    if (nearer >= maxDepth) continue;
    const depth = nearer + 1;
    const incoming = groupBy(edgesInto(graph, on, nearer === 0), (edge: StaticEdge) => edge.kind === "calls");
    const calls = callsInto(project, on, incoming.get(true) ?? [], options);
    impact.guessesLeftOut += calls.guessesLeftOut;
    const isCalledByName = calls.edges.some((call) => call.static && call.channel === undefined);
    for (const call of calls.edges.filter(follows)) {
      // A trace has no call that goes past a wrapper.
      if (provenance !== "runtime" && depth < maxDepth && wrappers.passesOn(call)) passThrough(call, depth);
      else reach(callerOf(call, depth), !(isCalledByName && onlyHolds(project, call)));
    }
    if (provenance === "runtime") continue;
    for (const edge of incoming.get(false) ?? []) {
      if (!follows(edge) || (throughMembers.has(on) && onlyQualifies(graph, edge))) continue;
      const { from, kind, line, evidence, channel } = edge;
      if (wanted.includes(evidence))
        reach({ id: from, depth, on, via: kind, line, evidence, channel }, nearer === 0 || !onlyLinks(graph, edge));
      else if (evidence === "guess") impact.guessesLeftOut++;
    }
  }
  if (passed.size > 0) impact.dependents.sort((a, b) => a.depth - b.depth);
  return impact;
}

function isCall(edge: Link): edge is CallEdge {
  return "sites" in edge;
}

function callsInto({ graph, runtime }: Project, to: string, stored: StaticEdge[], options: CallFilter): CallEdges {
  const wide = (options.provenance === "runtime" ? [] : wideCallsOf(graph, to)).map(
    ({ from, line, column }): StaticEdge => ({ kind: "calls", from, to, line, column, evidence: "possible" }),
  );
  return fuseCalls([...stored, ...wide], runtime.callsTo(to), options);
}

function callerOf(call: CallEdge, depth: number): Dependent {
  const { from: id, to: on, sites, evidence, channel } = call;
  return { id, depth, on, via: "calls", line: sites[0]?.line, evidence, channel, call };
}

/** In `Cart.empty()` the class only says whose member is meant, and that member has an edge of its own. */
function onlyQualifies(graph: GraphReader, { kind, from, to, line }: StaticEdge): boolean {
  if (kind !== "references" || graph.symbol(to)?.kind !== "class") return false;
  const onLine = graph.edgesFrom(from, "calls").filter((call) => call.line === line && call.evidence === "exact");
  return onLine.some((call) => graph.symbol(call.to)?.parent === to);
}

/** What makes a route's URL depends on its path, and not on what runs behind it. A test goes on to request it. */
function onlyLinks(graph: GraphReader, { from, channel }: StaticEdge): boolean {
  return channel === "route-name" && !graph.file(graph.symbol(from)!.file)!.isTest;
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
