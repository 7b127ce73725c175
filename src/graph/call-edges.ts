import type { Channel } from "../model/channels";
import { compareText, getOrCreate } from "../model/collections";
import { type Evidence, EVIDENCE_LEVELS, type Provenance, type StaticEdge } from "../model/graph";
import type { SymbolId } from "../model/ids";
import type { RuntimeCall } from "../runtime/observations";
import type { Project } from "./project";

export const DEFAULT_EVIDENCE: readonly Evidence[] = ["exact", "possible"];

export interface CallFilter {
  provenance?: Provenance;
  /** Which static edges count. Guesses do not, unless they are listed. */
  evidence?: readonly Evidence[];
  /** Which channels' edges count beside the direct ones. Left out, all do. */
  channels?: readonly Channel[];
  /** Passes over what traces saw before an edit, as everything that raises a finding must. */
  withoutStale?: boolean;
}

/** How a call is known. */
export interface CallKnowledge {
  static: boolean;
  /** Of a static call: the strongest that it has. */
  evidence?: Evidence;
  /** Of a static call: what carries it. Left out where any of its sites is direct. */
  channel?: Channel;
  runtime: boolean;
  /** How often the traces saw it. */
  count: number;
  /** Every observation of it is older than an edit to one of its ends. */
  stale: boolean;
  /** Every observation of it had library frames between its ends. */
  indirect: boolean;
}

/** The calls on one line to one target. */
export interface CallSite extends CallKnowledge {
  /** Left out for an observation whose caller has been edited since. */
  line?: number;
  column?: number;
}

/** All that is known of one symbol calling another. */
export interface CallEdge extends CallKnowledge {
  from: SymbolId;
  to: SymbolId;
  sites: CallSite[];
}

export interface CallEdges {
  /** By caller, then callee. */
  edges: CallEdge[];
  /** Pairs that would be edges too if guesses were asked for. */
  guessesLeftOut: number;
}

export function callEdgesTo(project: Project, id: SymbolId, filter: CallFilter = {}): CallEdges {
  return fuseCalls(project.graph.edgesTo(id, "calls"), project.runtime.callsTo(id), filter);
}

export function callEdgesFrom(project: Project, id: SymbolId, filter: CallFilter = {}): CallEdges {
  return fuseCalls(project.graph.edgesFrom(id, "calls"), project.runtime.callsFrom(id), filter);
}

export function allCallEdges(project: Project, filter: CallFilter = {}): CallEdges {
  return fuseCalls(project.graph.allEdges("calls"), project.runtime.allCalls(), filter);
}

/** Joins what the source predicts with what the traces saw. `provenance` picks edges and sites, and hides no flag. */
export function fuseCalls(
  predicted: readonly StaticEdge[],
  observed: readonly RuntimeCall[],
  { provenance = "any", evidence = DEFAULT_EVIDENCE, channels, withoutStale = false }: CallFilter,
): CallEdges {
  const pairs = new Map<string, Map<string, CallEdge>>();
  const all: CallEdge[] = [];
  const edgeFor = (from: SymbolId, to: SymbolId): CallEdge =>
    getOrCreate(
      getOrCreate(pairs, from, () => new Map<string, CallEdge>()),
      to,
      () => (all[all.length] = { from, to, sites: [], ...nothingKnown() }),
    );

  const guessed = new Set<CallEdge>();
  for (const call of predicted) {
    if (!isOnChannels(call, channels)) continue;
    if (evidence.includes(call.evidence)) {
      const edge = edgeFor(call.from, call.to);
      addPrediction(edge, call);
      addPrediction(siteOn(edge, call.line, call.column), call);
    } else if (call.evidence === "guess" && provenance !== "runtime") {
      guessed.add(edgeFor(call.from, call.to));
    }
  }
  for (const call of observed) {
    if (withoutStale && call.stale) continue;
    const edge = edgeFor(call.from, call.to);
    addObservation(edge, call);
    addObservation(siteOn(edge, call.line), call);
  }

  const isWanted = (known: CallKnowledge): boolean =>
    provenance === "any" ? known.static || known.runtime : known[provenance];
  const edges = all.filter(isWanted).sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to));
  for (const edge of edges) {
    if (edge.sites.length === 1) continue;
    edge.sites = edge.sites.filter(isWanted).sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity));
  }
  return { edges, guessesLeftOut: [...guessed].filter((edge) => !isWanted(edge)).length };
}

export function isOnChannels({ channel }: StaticEdge, channels: CallFilter["channels"]): boolean {
  return channel === undefined || channels === undefined || channels.includes(channel);
}

export function provenanceOf(known: CallKnowledge): "static" | "runtime" | "both" {
  return known.static && known.runtime ? "both" : known.static ? "static" : "runtime";
}

function nothingKnown(): CallKnowledge {
  return { static: false, evidence: undefined, runtime: false, count: 0, stale: false, indirect: false };
}

function siteOn(edge: CallEdge, line: number | undefined, column?: number): CallSite {
  let site = edge.sites.findLast((other) => other.line === line);
  if (!site) edge.sites.push((site = { line, column, ...nothingKnown() }));
  return site;
}

function addPrediction(known: CallKnowledge, { evidence, channel }: StaticEdge): void {
  if (channel && !known.static) known.channel = channel;
  else if (!channel && known.channel) known.channel = undefined;
  known.static = true;
  if (!known.evidence || EVIDENCE_LEVELS.indexOf(evidence) < EVIDENCE_LEVELS.indexOf(known.evidence)) {
    known.evidence = evidence;
  }
}

function addObservation(known: CallKnowledge, call: RuntimeCall): void {
  known.stale = call.stale && (known.stale || !known.runtime);
  known.indirect = call.indirect && (known.indirect || !known.runtime);
  known.runtime = true;
  known.count += call.count;
}
