import type { Channel } from "../../model/channels";
import { compareText } from "../../model/collections";
import type { Site } from "../../model/facts";
import type { EdgeKind, Evidence, StaticEdge } from "../../model/graph";
import type { Usage } from "../../model/usages";
import type { Call, Entity } from "../program/unit";

export type Place = Pick<Site, "line" | "column" | "inTemplate">;

/** Gathers one file's edges, each once. */
export class EdgeList {
  private readonly edges = new Map<string, StaticEdge>();

  add(kind: EdgeKind, from: Entity, to: Entity, { line, column, inTemplate }: Place, evidence: Evidence): void {
    if (kind !== "calls" && from.shown === to) return;
    const edge: StaticEdge = { kind, from: from.symbolId, to: to.symbolId, line, column, evidence };
    if (inTemplate) edge.channel = "template";
    // A symbol refers to another once, however often it names it.
    const key = kind === "calls" ? `${line} ${column} ${edge.to}` : `${kind} ${edge.from} ${edge.to}`;
    const known = this.edges.get(key);
    if (!known) this.edges.set(key, edge);
    else if (evidence === "exact" || known.evidence === "guess") known.evidence = evidence;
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
    const elsewhere = new Set([...others].flatMap((list) => [...list.all()].map(({ from, to }) => `${from} ${to}`)));
    for (const { kind, from, to, line, column, evidence } of usages) {
      if (kind === "definition" || from === to || !isReferable(to) || elsewhere.has(`${from} ${to}`)) continue;
      const edge: StaticEdge = { kind: "references", from, to, line, column, evidence };
      if (kind === "keyword" || kind === "string") edge.channel = "field";
      this.keepFirst(`references ${from} ${to}`, edge);
    }
  }

  /** An edge that a channel carries. It gives way to a direct one at the same place. */
  carry(channel: Channel, from: Entity, to: Entity, { line, column }: Place, evidence: Evidence = "possible"): void {
    const edge: StaticEdge = { kind: "calls", from: from.symbolId, to: to.symbolId, line, column, evidence, channel };
    const place = `${line} ${column} ${edge.to}`;
    if (edge.from === edge.to || (this.edges.get(place)?.evidence ?? "guess") !== "guess") return;
    // A class is handed over again and again, with all its hooks each time.
    this.keepFirst(channel === "hook" ? `hook ${edge.from} ${edge.to}` : `carried ${place}`, edge);
  }

  /** Whatever depends on the class depends on its hook, wherever it is handed over. */
  tie(type: Entity, hook: Entity): void {
    if (type.shown === hook) return;
    const [from, to] = [type.symbolId, hook.symbolId];
    const { line, column } = (hook.unit === type.unit ? hook : type).declaration.symbol!;
    const edge: StaticEdge = { kind: "references", from, to, line, column, evidence: "possible", channel: "hook" };
    this.keepFirst(`references ${from} ${to}`, edge);
  }

  all(): Iterable<StaticEdge> {
    return this.edges.values();
  }

  sorted(): StaticEdge[] {
    return [...this.edges.values()].sort(
      (a, b) => a.line - b.line || a.column - b.column || compareText(a.kind, b.kind) || compareText(a.to, b.to),
    );
  }

  private keepFirst(key: string, edge: StaticEdge): void {
    if (!this.edges.has(key)) this.edges.set(key, edge);
  }
}
