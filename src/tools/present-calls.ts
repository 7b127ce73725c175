import { type CallEdge, type CallKnowledge, provenanceOf } from "../graph/call-edges";
import type { CallWalk } from "../graph/call-walk";
import { gapWarnings } from "../graph/trace-gap";
import type { Project } from "../graph/project";
import type { Channel } from "../model/channels";
import type { Evidence, Provenance } from "../model/graph";
import { counted } from "../model/wording";
import { type SymbolReference, symbolReference } from "./present";

/** A flag that is false, or the count of a call that was never seen, is left out to spare an agent's context. */
export interface ShownKnowledge {
  provenance: "static" | "runtime" | "both";
  evidence?: Evidence;
  channel?: Channel;
  count?: number;
  stale?: true;
  indirect?: true;
}

export interface ShownCall extends ShownKnowledge {
  from: SymbolReference;
  to: SymbolReference;
  /** The lines of the calls, in the file of `from`. */
  sites: number[];
  depth?: number;
}

export const NO_TRACE_WARNING = "Nothing has been traced, so there are no runtime calls. Run `callweave trace`.";

export function showKnowledge(known: CallKnowledge): ShownKnowledge {
  return {
    provenance: provenanceOf(known),
    evidence: known.evidence,
    channel: known.channel,
    count: known.runtime ? known.count : undefined,
    stale: known.stale || undefined,
    indirect: known.indirect || undefined,
  };
}

export function showCall({ graph }: Project, edge: CallEdge & { depth?: number }): ShownCall {
  return {
    from: symbolReference(graph.symbol(edge.from)!),
    to: symbolReference(graph.symbol(edge.to)!),
    sites: edge.sites.flatMap((site) => site.line ?? []),
    ...showKnowledge(edge),
    depth: edge.depth,
  };
}

/** Why an answer that is made of these calls may be incomplete or out of date. */
export function callWarnings(
  project: Project,
  { edges, guessesLeftOut }: { edges: readonly CallEdge[] } & Pick<CallWalk, "guessesLeftOut">,
  provenance: Provenance,
): string[] {
  const warnings = [];
  if (provenance === "runtime" && !project.runtime.summary()) warnings.push(NO_TRACE_WARNING);
  if (provenance === "runtime") warnings.push(...gapWarnings(project));
  const stale = edges.filter((edge) => edge.stale).length;
  if (stale > 0) {
    warnings.push(`${counted(stale, "runtime edge is", "runtime edges are")} stale: the code changed after the trace.`);
  }
  if (guessesLeftOut > 0) {
    const guesses = counted(guessesLeftOut, "guess", "guesses");
    warnings.push(
      `Left out ${guesses} by name alone. To see guesses, ask for callers or callees with evidence "guess".`,
    );
  }
  return warnings;
}
