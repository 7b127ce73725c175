import { posix } from "node:path";
import type { GraphSymbol } from "../model/graph";
import type { ViewEdge, ViewNode } from "../model/views";
import { counted, formatNumber } from "../model/wording";
import type { GraphReader } from "../store/graph-reader";

/** More than this is slow to draw, and nobody could read it. */
export const MOST_NODES = 300;

export function labelOf({ qualifiedName, file }: GraphSymbol): string {
  return qualifiedName || posix.basename(file);
}

/** A symbol's node, before it is given a place. One that the graph has lost leads nowhere. */
export function nodeOf(graph: GraphReader, symbol: GraphSymbol): Omit<ViewNode, "group"> {
  const { id, kind, file, line, column, signature } = symbol;
  const label = labelOf(symbol);
  return {
    ...{ id, label, kind, rank: 0 },
    detail: kind === "module" ? file : `${signature ?? label} · ${file}:${line}`,
    isTest: graph.file(file)?.isTest,
    ...(graph.symbol(id) && {
      target: id,
      place: { file, line: Math.max(line, 1), column },
      centre: { kind: kind === "module" ? "modules" : "callers", subject: id },
    }),
  };
}

export interface Placement extends Pick<ViewNode, "rank" | "anchor" | "calls" | "isSubject" | "caption" | "centre"> {
  /** A file gets a box of its own in each column, and in each expansion's part of one. */
  part?: string;
}

/** Collects the nodes and edges of a view. Add what matters most first: past the limit, nodes are left out. */
export class Drawing {
  private readonly nodes = new Map<string, ViewNode>();
  private readonly edges = new Map<string, ViewEdge>();
  private readonly leftOut = new Set<string>();

  constructor(
    private readonly graph: GraphReader,
    private readonly groupsByClass = false,
  ) {}

  node(id: string): ViewNode | undefined {
    return this.nodes.get(id);
  }

  add(node: ViewNode): void {
    if (this.nodes.has(node.id)) return;
    if (this.nodes.size >= MOST_NODES) this.leftOut.add(node.id);
    else this.nodes.set(node.id, node);
  }

  addNode(id: string, { part = "", ...placement }: Placement, symbol = this.graph.symbol(id)): void {
    if (!symbol) return;
    const { file } = symbol;
    const label = labelOf(symbol);
    const parent = this.groupsByClass ? this.graph.symbol(symbol.parent ?? "") : undefined;
    const owner =
      parent?.kind === "class" && label.startsWith(`${parent.qualifiedName}.`) ? parent.qualifiedName : undefined;
    this.add({
      ...nodeOf(this.graph, symbol),
      id,
      shortLabel: owner && label.slice(owner.length + 1),
      group: { id: JSON.stringify([placement.rank, part, file, owner]), label: file, owner },
      ...placement,
    });
  }

  /** Two edges between the same nodes would hide each other, so a later one only adds its sites. */
  addEdge(edge: ViewEdge): void {
    const from = this.nodes.get(edge.from);
    if (!from || !this.nodes.has(edge.to)) return;
    const key = JSON.stringify([edge.from, edge.to]);
    const first = this.edges.get(key) ?? edge;
    const sites = new Map([...first.sites, ...edge.sites].map((site) => [`${site.file}:${site.line}`, site]));
    // A runtime edge loses its site when the caller is edited.
    this.edges.set(key, { ...first, sites: sites.size > 0 || !from.place ? [...sites.values()] : [from.place] });
  }

  finish(notes: string[] = []): { nodes: ViewNode[]; edges: ViewEdge[]; notes: string[] } {
    const all = counted(this.nodes.size + this.leftOut.size, "node");
    const cut = this.leftOut.size > 0 ? [`Only the first ${formatNumber(MOST_NODES)} of ${all} are drawn.`] : [];
    return { nodes: [...this.nodes.values()], edges: [...this.edges.values()], notes: [...cut, ...notes] };
  }
}
