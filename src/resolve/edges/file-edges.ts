import { compareText } from "../../model/collections";
import type { Site } from "../../model/facts";
import type { EdgeKind, Evidence, FileResolution, StaticEdge } from "../../model/graph";
import { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import { isFunction } from "../flow/members";
import { Topic } from "../incremental/keys";
import { MAX_CALLER_HOPS, MAX_IMPLICIT_CALLER_HOPS, MAX_TARGETS } from "../limits";
import { hasMembers } from "../program/hierarchy";
import type { Call, Entity, Unit } from "../program/unit";
import { Accesses, symbolsAmong } from "./accesses";
import { Guesses } from "./guesses";
import { importEdges } from "./imports";
import { Outcome, Targets } from "./targets";

/** Gathers one file's edges, each once. */
class EdgeList {
  private readonly edges = new Map<string, StaticEdge>();

  add(
    kind: EdgeKind,
    from: Entity,
    to: Entity,
    { line, column }: Pick<Site, "line" | "column">,
    evidence: Evidence,
  ): void {
    if (kind !== "calls" && from.shown === to) return;
    const edge = { kind, from: from.symbolId, to: to.symbolId, line, column, evidence };
    // A symbol refers to another once, however often it names it.
    const key = kind === "calls" ? `${line} ${column} ${edge.to}` : `${kind} ${edge.from} ${edge.to}`;
    const known = this.edges.get(key);
    if (!known) this.edges.set(key, edge);
    else if (evidence === "exact") known.evidence = evidence;
  }

  sorted(): StaticEdge[] {
    return [...this.edges.values()].sort(
      (a, b) => a.line - b.line || a.column - b.column || compareText(a.kind, b.kind) || compareText(a.to, b.to),
    );
  }
}

/** Resolves a file to its edges. */
export class FileEdges {
  private readonly callers: Callers;
  private readonly targets: Targets;
  private readonly accesses: Accesses;
  private readonly guesses: Guesses;

  constructor(private readonly flow: Flow) {
    this.callers = new Callers(flow);
    this.targets = new Targets(flow, this.callers);
    this.accesses = new Accesses(flow, this.callers, this.targets);
    this.guesses = new Guesses(flow.program);
  }

  resolve(unit: Unit): FileResolution {
    const edges = new EdgeList();
    const unresolved: FileResolution["unresolved"] = [];
    const tally = { resolved: 0, external: 0, unresolved: 0 };
    unit.facts.sites.forEach((site, index) => {
      const call = { unit, site };
      if (site.kind === "read" || site.kind === "write") return this.access(call, edges);
      if (site.kind === "implicit") return this.implicitCall(call, edges);
      const ending = this.writtenCall(call, index, edges);
      tally[ending]++;
      if (ending !== "unresolved") return;
      const owner = unit.entities[site.owner]!;
      unresolved.push({ from: owner.symbolId, name: site.name ?? "", line: site.line, column: site.column });
      for (const guess of this.guesses.targetsFor(call)) edges.add("calls", owner, guess, site, "guess");
    });
    for (const entity of unit.entities)
      if (entity.declaration.symbol && hasMembers(entity)) this.inheritance(entity, edges);
    return { edges: edges.sorted(), imports: importEdges(unit, this.flow.modules), unresolved, tally };
  }

  private writtenCall(call: Call, index: number, edges: EdgeList): keyof FileResolution["tally"] {
    const { evaluator, names } = this.flow;
    const { unit, site } = call;
    const owner = unit.entities[site.owner]!;
    let outcome = new Outcome();
    const variables = symbolsAmong(names.referents(site.callee, unit)).filter(
      (each) => each.declaration.kind === "variable",
    );
    // What is shown as a function is the target under that name, whatever made it.
    const standIns = variables.filter((each) => each.declaration.symbol!.kind !== "variable");
    this.targets.collect(
      this.callers.expand(evaluator.callee(unit, index), standIns.length > 0 ? 0 : MAX_CALLER_HOPS),
      call,
      outcome,
    );
    if (standIns.length > 0) {
      const behind = outcome.targets;
      outcome = new Outcome();
      outcome.targets.push(...standIns);
      outcome.companions.push(...behind.filter(({ declaration }) => !declaration.abstract));
    }
    for (const referred of [...variables, ...outcome.classes]) {
      if (!outcome.targets.includes(referred))
        edges.add("references", owner, referred, site, outcome.classes.length > 1 ? "possible" : "exact");
    }
    const count = this.addCalls(call, outcome, edges);
    if (count > 0 || (outcome.mayBeAnonymous && outcome.targets.length === 0)) return "resolved";
    return outcome.mayBeExternal && !outcome.mayBeUnknown && outcome.targets.length === 0 ? "external" : "unresolved";
  }

  private implicitCall(call: Call, edges: EdgeList): void {
    const { program, evaluator } = this.flow;
    const { callee } = call.site;
    if (callee.op === "member" && !program.mentions.exists(Topic.Declared, callee.name, call.unit)) return;
    const callees = this.callers.expand(evaluator.valuesOf(callee, call.unit), MAX_IMPLICIT_CALLER_HOPS);
    const outcome = new Outcome();
    this.targets.collect(callees, call, outcome);
    this.addCalls(call, outcome, edges);
  }

  private access(access: Call, edges: EdgeList): void {
    const { unit, site } = access;
    const outcome = new Outcome();
    const referred = this.accesses.resolve(access, outcome);
    const evidence = referred.length > 1 || outcome.mayBeUnknown ? "possible" : "exact";
    for (const target of referred) edges.add("references", unit.entities[site.owner]!, target, site, evidence);
    this.addCalls(access, outcome, edges);
  }

  /** Returns how many targets it kept. */
  private addCalls({ unit, site }: Call, outcome: Outcome, edges: EdgeList): number {
    const { targets, companions, mayBeUnknown, mayBeExternal, mayBeAnonymous } = outcome;
    if (targets.length > MAX_TARGETS) return 0;
    const owner = unit.entities[site.owner]!;
    const isExact = targets.length === 1 && !mayBeUnknown && !mayBeExternal && !mayBeAnonymous;
    for (const target of targets) edges.add("calls", owner, target, site, isExact ? "exact" : "possible");
    for (const companion of companions) edges.add("calls", owner, companion, site, "possible");
    return targets.length;
  }

  private inheritance(type: Entity, edges: EdgeList): void {
    const { hierarchy, lookup } = this.flow;
    if (type.declaration.kind === "object" || !type.declaration.supertypes) return;
    const supertypes = symbolsAmong(hierarchy.supertypes(type));
    for (const supertype of supertypes) edges.add("inherits", type, supertype, type.declaration.symbol!, "exact");
    for (const [name, members] of type.members ?? []) {
      for (const member of symbolsAmong(members)) {
        const inherited = supertypes.flatMap((each) => symbolsAmong(lookup.find(each, name).declared));
        for (const base of inherited) {
          const isSameRole =
            !isFunction(base) || !isFunction(member) || base.declaration.accessor === member.declaration.accessor;
          if (isSameRole) edges.add("overrides", member, base, member.declaration.symbol!, "exact");
        }
      }
    }
  }
}
