/** One breadth-first walk from some symbols to all that depends on them. */
import type { Channel } from "../model/channels";
import { groupBy } from "../model/collections";
import type { EdgeKind, Evidence, StaticEdge } from "../model/graph";
import type { SymbolId } from "../model/ids";
import type { GraphReader } from "../store/graph-reader";
import { type CallEdge, type CallEdges, type CallFilter, DEFAULT_EVIDENCE, fuseCalls } from "./call-edges";
import type { Project } from "./project";
import { wideCallsOf } from "./wide-calls";
import type { Wrappers } from "./wrappers";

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

export type Link = CallEdge | StaticEdge;

export class ImpactWalk {
  private readonly impact: Impact = { dependents: [], guessesLeftOut: 0 };
  private readonly maxDepth: number;
  private readonly listed = new Set<string>();
  /** The symbols that the walk goes on from. It is also the queue. */
  private readonly depths = new Map<string, number>();
  /** The classes that were reached through a member of their own. */
  private readonly throughMembers = new Set<string>();
  private readonly passedWrappers = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly wrappers: Wrappers,
    private readonly options: ImpactOptions,
    private readonly follows: (edge: Link) => boolean,
  ) {
    this.maxDepth = options.depth ?? Infinity;
  }

  from(ids: readonly string[]): Impact {
    for (const id of ids) {
      this.listed.add(id);
      this.depths.set(id, 0);
    }
    for (const [on, nearer] of this.depths) {
      if (nearer >= this.maxDepth) continue;
      const incoming = groupBy(edgesInto(this.project.graph, on, nearer === 0), ({ kind }) => kind === "calls");
      this.reachCallers(on, incoming.get(true) ?? [], nearer + 1);
      if (this.options.provenance !== "runtime") this.reachUsers(on, incoming.get(false) ?? [], nearer + 1);
    }
    if (this.passedWrappers.size > 0) this.impact.dependents.sort((a, b) => a.depth - b.depth);
    return this.impact;
  }

  private reachCallers(on: string, stored: StaticEdge[], depth: number): void {
    const { edges, guessesLeftOut } = callsInto(this.project, on, stored, this.options);
    this.impact.guessesLeftOut += guessesLeftOut;
    const isCalledByName = edges.some((call) => call.static && call.channel === undefined);
    // A trace has no call that goes past a wrapper.
    const mayPass = this.options.provenance !== "runtime" && depth < this.maxDepth;
    for (const call of edges.filter(this.follows)) {
      if (this.options.provenance !== "runtime" && this.wrappers.servesRoute(call)) continue;
      if (mayPass && this.wrappers.passesOn(call)) this.passThrough(call, depth);
      else this.reach(callerOf(call, depth), !(isCalledByName && onlyHolds(this.project, call)));
    }
  }

  private reachUsers(on: string, edges: StaticEdge[], depth: number): void {
    const { graph } = this.project;
    const wanted = this.options.evidence ?? DEFAULT_EVIDENCE;
    for (const edge of edges) {
      if (!this.follows(edge) || (this.throughMembers.has(on) && onlyQualifies(graph, edge))) continue;
      const { from, kind, line, evidence, channel } = edge;
      if (wanted.includes(evidence))
        this.reach({ id: from, depth, on, via: kind, line, evidence, channel }, depth === 1 || !onlyLinks(graph, edge));
      else if (evidence === "guess") this.impact.guessesLeftOut++;
    }
  }

  /** The wrapper is a dependent only where it is the way to one. Says whether it is. */
  private passThrough(call: CallEdge, depth: number): boolean {
    const { project, wrappers, passedWrappers } = this;
    const isNew = passedWrappers.size < passedWrappers.add(call.from).size;
    if (!isNew || this.depths.has(call.from) || depth >= this.maxDepth) return false;
    const { edges } = callsInto(project, call.from, project.graph.edgesTo(call.from, "calls"), this.options);
    let leadsOn = false;
    for (const outer of edges.filter(this.follows)) {
      if (wrappers.passesOn(outer)) leadsOn = this.passThrough(outer, depth + 1) || leadsOn;
      else if (wrappers.isForAny(outer)) {
        this.reach(callerOf(outer, depth + 1), true);
        leadsOn = true;
      }
    }
    if (leadsOn) this.reach(callerOf(call, depth), false);
    return leadsOn;
  }

  private reach(dependent: Dependent, goesOn: boolean): void {
    const { id, depth, on } = dependent;
    if (goesOn && !this.depths.has(id)) {
      this.depths.set(id, depth);
      if (on.startsWith(`${id}.`)) this.throughMembers.add(id);
    }
    if (this.listed.size < this.listed.add(id).size) this.impact.dependents.push(dependent);
  }
}

export function isCall(edge: Link): edge is CallEdge {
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
