import { appendTo } from "../../src/model/collections";
import { counted, formatNumber } from "../../src/model/wording";
import type { GraphView, SourcePlace, ViewEdge, ViewNode } from "../view-model";
import { captionOf } from "./scene/layout";

export type Item = ViewNode | ViewEdge;

const PROVENANCE_WORDS = { static: "in the source", runtime: "seen only at run time", both: "in the source and seen" };

export function isEdge(item: Item): item is ViewEdge {
  return "sites" in item;
}

/** Stays the same when the view is built again. */
export function keyOf(item: Item): string {
  return isEdge(item) ? JSON.stringify([item.from, item.to]) : item.id;
}

export function placeLabel({ file, line }: SourcePlace): string {
  return `${file}:${line}`;
}

/** A caller leads to its first call, and any other node to its definition. */
export function codeOf({ calls = [], place }: ViewNode): SourcePlace[] {
  return calls.length > 0 ? calls.slice(0, 1) : place ? [place] : [];
}

export function factsOf(edge: ViewEdge): string {
  const places = edge.weight ?? edge.sites.length;
  return [
    edge.flag,
    edge.via && `by way of ${edge.via.join(" → ")}`,
    PROVENANCE_WORDS[edge.provenance],
    edge.channel,
    edge.evidence !== "exact" && edge.evidence,
    edge.count && `ran ×${formatNumber(edge.count)}`,
    edge.stale && "edited since the trace",
    places > 1 ? counted(places, "place") : edge.sites.map(placeLabel)[0],
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Finds the nodes and edges of a view, and puts them into words. */
export class ViewIndex {
  private readonly items = new Map<string, Item>();
  private readonly edges = new Map<string, ViewEdge[]>();

  constructor(readonly view: GraphView) {
    for (const item of [...view.nodes, ...view.edges]) this.items.set(keyOf(item), item);
    for (const edge of view.edges) for (const end of new Set([edge.from, edge.to])) appendTo(this.edges, end, edge);
  }

  get(key: string | undefined): Item | undefined {
    return key === undefined ? undefined : this.items.get(key);
  }

  node(id: string): ViewNode {
    return this.items.get(id) as ViewNode;
  }

  edgesAt(id: string): ViewEdge[] {
    return this.edges.get(id) ?? [];
  }

  get firstNode(): ViewNode | undefined {
    const { nodes, start } = this.view;
    return nodes.find(({ id, isSubject }) => (start === undefined ? isSubject : id === start)) ?? nodes[0];
  }

  nameOf(item: Item): string {
    return isEdge(item) ? `${this.node(item.from).label} ${item.relation} ${this.node(item.to).label}` : item.label;
  }

  describe(item: Item): string {
    if (isEdge(item)) return `${this.nameOf(item)} · ${factsOf(item)}`;
    const { label, detail, toggle, isTest, kind } = item;
    const state =
      toggle && kind !== "more" && (toggle.isOpen ? "expanded" : `${formatNumber(toggle.count)} more to expand`);
    return [...new Set([label, detail, captionOf(item), isTest && "test", state])].filter(Boolean).join(" · ");
  }

  /** A fold matches if anything in it does. */
  search(query: string): ViewNode[] {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
    if (words.length === 0) return [];
    return this.view.nodes.filter(({ label, target = "", holds = [] }) =>
      [`${label} ${target}`, ...holds].some(matches),
    );
  }
}
