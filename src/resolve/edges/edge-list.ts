import type { Channel } from "../../model/channels";
import { compareText, getOrCreate } from "../../model/collections";
import type { Site } from "../../model/facts";
import type { EdgeKind, Evidence, StaticEdge } from "../../model/graph";
import type { Usage } from "../../model/usages";
import type { Call, Entity } from "../program/unit";

export type Place = Pick<Site, "line" | "column" | "inTemplate">;

export function placeKey({ line, column }: Place): number {
  return line * 2 ** 24 + column;
}

/** Gathers one file's edges, each once. */
export class EdgeList {
  private readonly edges: StaticEdge[] = [];
  /** By target, and then by place or source. A key that spelled all of that would cost more to make than the edge. */
  private readonly known = new Map<string, Map<number | string, StaticEdge>>();

  add(kind: EdgeKind, from: Entity, to: Entity, { line, column, inTemplate }: Place, evidence: Evidence): void {
    if (kind !== "calls" && from.shown === to) return;
    const edge: StaticEdge = { kind, from: from.symbolId, to: to.symbolId, line, column, evidence };
    if (inTemplate) edge.channel = "template";
    const known = this.keepFirst(kind === "calls" ? placeKey(edge) : sourceKey(edge), edge);
    if (known && (evidence === "exact" || known.evidence === "guess")) known.evidence = evidence;
  }

  /** What a definition's decorator or default names is its own. A variable's value is also code of what holds it. */
  refer({ unit, site }: Call, to: Entity, evidence: Evidence): void {
    const definition = site.definition === undefined ? undefined : unit.entities[site.definition]!;
    if (definition) this.add("references", definition, to, site, evidence);
    if (!definition || definition.declaration.symbol!.kind === "variable")
      this.add("references", unit.entities[site.owner]!, to, site, evidence);
  }

  /** @param others lists of the same file, whose edges need not be made again */
  referByUsages(usages: readonly Usage[], isReferable: (id: string) => boolean, others: Iterable<EdgeList>): void {
    const elsewhere = new Set([...others].flatMap((list) => list.all().map(({ from, to }) => `${from} ${to}`)));
    for (const { kind, from, to, line, column, evidence } of usages) {
      if (
        kind === "definition" ||
        from === to ||
        !isReferable(to) ||
        (elsewhere.size > 0 && elsewhere.has(`${from} ${to}`))
      )
        continue;
      const edge: StaticEdge = { kind: "references", from, to, line, column, evidence };
      if (kind === "keyword" || kind === "string") edge.channel = "field";
      this.keepFirst(sourceKey(edge), edge);
    }
  }

  /** An edge that a channel carries. It gives way to a direct one at the same place. */
  carry(channel: Channel, from: Entity, to: Entity, { line, column }: Place, evidence: Evidence = "possible"): void {
    const edge: StaticEdge = { kind: "calls", from: from.symbolId, to: to.symbolId, line, column, evidence, channel };
    const place = placeKey(edge);
    if (edge.from === edge.to || (this.known.get(edge.to)?.get(place)?.evidence ?? "guess") !== "guess") return;
    // A class is handed over again and again, with all its hooks each time.
    this.keepFirst(channel === "hook" ? `\0hook ${edge.from}` : -1 - place, edge);
  }

  /** Whatever depends on the class depends on its hook, wherever it is handed over. */
  tie(type: Entity, hook: Entity): void {
    if (type.shown === hook) return;
    const [from, to] = [type.symbolId, hook.symbolId];
    const { line, column } = (hook.unit === type.unit ? hook : type).declaration.symbol!;
    const edge: StaticEdge = { kind: "references", from, to, line, column, evidence: "possible", channel: "hook" };
    this.keepFirst(sourceKey(edge), edge);
  }

  all(): readonly StaticEdge[] {
    return this.edges;
  }

  sorted(): StaticEdge[] {
    return this.edges.toSorted(
      (a, b) => a.line - b.line || a.column - b.column || compareText(a.kind, b.kind) || compareText(a.to, b.to),
    );
  }

  /** Returns the edge that was there first, if any. */
  private keepFirst(key: number | string, edge: StaticEdge): StaticEdge | undefined {
    const toTarget = getOrCreate(this.known, edge.to, () => new Map<number | string, StaticEdge>());
    const first = toTarget.get(key);
    if (first) return first;
    toTarget.set(key, edge);
    this.edges.push(edge);
    return undefined;
  }
}

/** A symbol refers to another once, however often it names it. */
function sourceKey({ kind, from }: StaticEdge): string {
  return kind === "references" ? from : `\0${kind} ${from}`;
}
