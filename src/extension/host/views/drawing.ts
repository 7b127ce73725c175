import { posix } from "node:path";
import type { ViewEdge, ViewNode } from "../../../../webview/view-model";
import type { GraphSymbol } from "../../../model/graph";
import { counted, formatNumber } from "../../../model/wording";
import type { GraphReader } from "../../../store/graph-reader";

/** More than this is slow to lay out, and nobody could read it. */
const MOST_NODES = 300;

export function labelOf({ qualifiedName, file }: GraphSymbol): string {
  return qualifiedName || posix.basename(file);
}

interface Placement {
  /** A file gets a box of its own in each part of the picture: each depth, each cycle. */
  part: string | number;
  /** The box's title, where that is not the file. */
  box?: string;
  isSubject?: boolean;
}

/** Collects the nodes and edges of a view. Add what matters most first: past the limit, nodes are left out. */
export class Drawing {
  private readonly nodes = new Map<string, ViewNode>();
  private readonly edges = new Map<string, ViewEdge>();
  private readonly leftOut = new Set<string>();

  constructor(private readonly graph: GraphReader) {}

  has(id: string): boolean {
    return this.nodes.has(id);
  }

  addNode(id: string, { part, box, isSubject = false }: Placement): void {
    if (this.nodes.has(id)) return;
    if (this.nodes.size >= MOST_NODES) return void this.leftOut.add(id);
    const symbol = this.graph.symbol(id);
    if (!symbol) return;
    const { kind, file, line, column, signature } = symbol;
    const [label, title] = [labelOf(symbol), box ?? file];
    this.nodes.set(id, {
      id,
      label,
      kind,
      place: { file, line: Math.max(line, 1), column },
      group: { id: `${part} ${title}`, label: title },
      detail: kind === "module" ? file : `${signature ?? label} · ${file}:${line}`,
      isSubject,
      isTest: this.graph.file(file)?.isTest ?? false,
    });
  }

  /** Two edges between the same nodes would hide each other, so a later one only adds its sites. */
  addEdge(edge: ViewEdge): void {
    if (!this.has(edge.from) || !this.has(edge.to)) return;
    const key = JSON.stringify([edge.from, edge.to]);
    const first = this.edges.get(key) ?? edge;
    const sites = new Map([...first.sites, ...edge.sites].map((site) => [`${site.file}:${site.line}`, site]));
    // A runtime edge loses its site when the caller is edited.
    this.edges.set(key, { ...first, sites: sites.size > 0 ? [...sites.values()] : [this.nodes.get(edge.from)!.place] });
  }

  finish(notes: string[] = []): { nodes: ViewNode[]; edges: ViewEdge[]; notes: string[] } {
    const all = counted(this.nodes.size + this.leftOut.size, "node");
    const cut = this.leftOut.size > 0 ? [`Only the first ${formatNumber(MOST_NODES)} of ${all} are drawn.`] : [];
    const nodes = [...this.nodes.values()].sort((a, b) => a.place.line - b.place.line);
    return { nodes, edges: [...this.edges.values()], notes: [...cut, ...notes] };
  }
}
