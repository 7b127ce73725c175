// The graph as nodes and edges with flat properties, which is what every file format and Neo4j take.
import { allCallEdges, type CallFilter, DEFAULT_EVIDENCE } from "../../graph/call-edges";
import type { Project } from "../../graph/project";
import type { Channel } from "../../model/channels";
import { groupBy } from "../../model/collections";
import { type Evidence, EVIDENCE_LEVELS, type GraphSymbol, type SymbolKind } from "../../model/graph";
import type { Relation } from "../formats";

export interface PlainNode {
  id: string;
  name: string;
  qualified_name: string;
  kind: SymbolKind;
  file: string;
  parent?: string;
  line: number;
  end_line: number;
  signature?: string;
  complexity?: number;
  is_test: boolean;
}

/** All the sites at which one symbol does one thing to another. An import joins two modules. */
export interface PlainEdge {
  source: string;
  target: string;
  kind: Relation;
  provenance: "static" | "runtime" | "both";
  evidence?: Evidence;
  channel?: Channel;
  lines: number[];
  /** This and the next two are only on what a trace saw. */
  count?: number;
  stale?: boolean;
  indirect?: boolean;
}

export interface PlainGraph {
  name: string;
  nodes: PlainNode[];
  edges: PlainEdge[];
}

export function plainNode(symbol: GraphSymbol): PlainNode {
  const { id, name, qualifiedName, kind, file, parent, line, endLine, signature, complexity, isTest } = symbol;
  return {
    ...{ id, name, qualified_name: qualifiedName, kind, file, parent, line },
    ...{ end_line: endLine, signature, complexity, is_test: isTest },
  };
}

/** `guesses` are the edges that there would be besides, were guesses asked for. */
export function plainEdges(
  project: Project,
  relations: readonly Relation[],
  filter: CallFilter = {},
): { edges: PlainEdge[]; guesses: PlainEdge[] } {
  const { evidence = DEFAULT_EVIDENCE } = filter;
  const edgesWith = (levels: readonly Evidence[]): PlainEdge[] =>
    relations.flatMap((kind) => edgesOfKind(project, kind, { ...filter, evidence: levels }));
  const edges = edgesWith(evidence);
  const keyOf = ({ kind, source, target }: PlainEdge): string => `${kind}\0${source}\0${target}`;
  return {
    edges,
    get guesses() {
      const known = new Set(edges.map(keyOf));
      return edgesWith(["guess"]).filter((edge) => edge.evidence === "guess" && !known.has(keyOf(edge)));
    },
  };
}

function edgesOfKind(
  project: Project,
  kind: Relation,
  filter: CallFilter & Required<Pick<CallFilter, "evidence">>,
): PlainEdge[] {
  if (kind === "calls") {
    return allCallEdges(project, filter).edges.map(({ from, to, sites, evidence, channel, ...known }) => ({
      ...{ source: from, target: to, kind },
      provenance: known.static ? (known.runtime ? "both" : "static") : "runtime",
      evidence,
      ...(channel && { channel }),
      lines: sites.flatMap(({ line }) => line ?? []),
      ...(known.runtime && { count: known.count, stale: known.stale, indirect: known.indirect }),
    }));
  }
  if (filter.provenance === "runtime") return [];
  const { graph } = project;
  const sites: { from: string; to: string; line: number; evidence: Evidence; channel?: Channel }[] =
    kind === "imports"
      ? graph
          .allImports()
          .flatMap(({ file, target, line }) => (target ? { from: file, to: target, line, evidence: "exact" } : []))
      : graph.allEdges(kind);
  // A file that was skipped can be imported, but has no symbol.
  const wanted = sites.filter(
    ({ to, evidence }) => filter.evidence.includes(evidence) && (kind !== "imports" || graph.symbol(to)),
  );
  return [...groupBy(wanted, ({ from, to }) => `${from}\0${to}`).values()].map((group) => ({
    ...{ source: group[0]!.from, target: group[0]!.to, kind, provenance: "static" },
    evidence: EVIDENCE_LEVELS.find((level) => group.some(({ evidence }) => evidence === level)),
    ...(group.every(({ channel }) => channel) && { channel: group[0]!.channel }),
    lines: [...new Set(group.map(({ line }) => line))],
  }));
}

/** A node's label, inside the box of its file. */
export function titleOf(node: PlainNode): string {
  return node.qualified_name || "(module)";
}

/** An edge's label: whatever sets it apart from an exact call that no trace saw. */
export function captionOf({ kind, channel, evidence, count, stale }: PlainEdge): string {
  const words = [
    kind !== "calls" && kind,
    channel,
    evidence !== "exact" && evidence,
    count && `×${count}`,
    stale && "stale",
  ];
  return words.filter(Boolean).join(" ");
}
