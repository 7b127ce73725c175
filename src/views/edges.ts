import type { ViewEdge } from "../model/views";
import { type CallEdge, provenanceOf } from "../graph/call-edges";
import type { Dependent } from "../graph/impact";
import type { Project } from "../graph/project";
import { counted } from "../model/wording";

export function callEdge({ graph }: Project, edge: CallEdge): ViewEdge {
  const { file } = graph.symbol(edge.from)!;
  const { evidence, channel, stale } = edge;
  const [provenance, count] = [provenanceOf(edge), edge.runtime ? edge.count : undefined];
  const sites = edge.sites.flatMap(({ line, column }) => (line === undefined ? [] : { file, line, column }));
  return { from: edge.from, to: edge.to, relation: "calls", provenance, evidence, channel, count, stale, sites };
}

/** An edge that only the source can show: an import, a reference, an override. */
export function sourceEdge(
  { graph }: Project,
  relation: string,
  {
    from,
    to,
    line,
    column,
    evidence,
    channel,
  }: Pick<ViewEdge, "from" | "to" | "evidence" | "channel"> & { line?: number; column?: number },
): ViewEdge {
  const sites = line === undefined ? [] : [{ file: graph.symbol(from)!.file, line, column }];
  return { from, to, relation, provenance: "static", evidence, channel, sites };
}

export function guessNotes(guessesLeftOut: number): string[] {
  return guessesLeftOut > 0 ? [`Left out: ${counted(guessesLeftOut, "edge")} guessed by name alone.`] : [];
}

export function dependentEdge(
  project: Project,
  { id: from, on: to, via, line, evidence, channel, call }: Dependent,
): ViewEdge {
  return call ? callEdge(project, call) : sourceEdge(project, via, { from, to, line, evidence, channel });
}
