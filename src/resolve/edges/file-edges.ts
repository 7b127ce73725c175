import type { FileResolution } from "../../model/graph";
import type { WiredResolution } from "../../model/wiring";
import { HandOvers } from "../channels/hand-overs";
import { reachNested } from "../channels/nesting";
import type { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import { Kind, type Value, type Values } from "../flow/values";
import { Topic } from "../incremental/keys";
import { MAX_CALLER_HOPS, MAX_IMPLICIT_CALLER_HOPS, MAX_TARGETS } from "../limits";
import type { PackageLinks } from "../program/package-links";
import { isFunction, replaces } from "../program/signatures";
import { type Call, Entity, isType, type Unit } from "../program/unit";
import type { NamedFields } from "../wiring/field-names";
import { Wirer } from "../wiring/file-wiring";
import { Accesses, symbolsAmong } from "./accesses";
import { DoubtList } from "./doubts";
import { EdgeList } from "./edge-list";
import { keyMethodsRunBy } from "./hashed-keys";
import { importEdges } from "./imports";
import { NamedReceivers } from "./named-receivers";
import { demote, Odds } from "./odds";
import { Outcome } from "./outcome";
import { Targets } from "./targets";
import { UnknownReceivers } from "./unknown-receivers";
import { importsByUse } from "./used-imports";
import { UsageFinder, withoutRepeats } from "./usages";

/** Resolves a file to its edges. */
export class FileEdges {
  private readonly targets: Targets;
  private readonly accesses: Accesses;
  private readonly unknownReceivers: UnknownReceivers;
  private readonly namedReceivers: NamedReceivers;
  private readonly handOvers: HandOvers;
  private readonly wirer: Wirer;
  private readonly odds: Odds;
  private readonly usages: UsageFinder;

  constructor(
    private readonly flow: Flow,
    private readonly callers: Callers,
    private readonly links: PackageLinks,
  ) {
    this.odds = new Odds(flow);
    this.targets = new Targets(flow, this.callers, this.odds);
    this.unknownReceivers = new UnknownReceivers(flow, links);
    this.accesses = new Accesses(flow, this.callers, this.targets, this.unknownReceivers);
    this.namedReceivers = new NamedReceivers(flow, links);
    this.handOvers = new HandOvers(flow);
    this.wirer = new Wirer(flow, callers);
    this.usages = new UsageFinder(flow, callers);
  }

  resolve(unit: Unit): WiredResolution {
    this.unknownReceivers.startFile();
    const named: NamedFields = { ...this.usages.usesIn(unit), doubts: [] };
    const wiring = this.wirer.wiringOf(unit, named);
    const members = withoutRepeats(named);
    const own = new EdgeList();
    // The linker gives these to the routes whose code they are.
    const bodies = new Map(wiring?.routes.flatMap((route) => route.bodies ?? []).map((key) => [key, new EdgeList()]));
    const doubts = new DoubtList(this.flow, named);
    const tally = { resolved: 0, external: 0, unresolved: 0 };
    const runProjectCode = new Set<number>();
    unit.facts.sites.forEach((site, index) => {
      if (site.kind === "annotation") return;
      const call = { unit, site };
      const edges = (bodies.size > 0 && bodyAround(unit.entities[site.owner]!, bodies)) || own;
      if (site.kind === "read" || site.kind === "write") return this.access(call, edges, doubts);
      if (site.kind === "implicit") {
        if (site.callee.op === "external") return this.handOvers.toOutside(call, edges);
        this.keyMethods(call, edges);
        if (!isIdleStep(call, runProjectCode) && this.implicitCall(call, edges, doubts)) runProjectCode.add(index);
        return;
      }
      const ending = this.writtenCall(call, edges, doubts);
      tally[ending]++;
      if (ending !== "unresolved") return;
      const owner = unit.entities[site.owner]!;
      for (const guess of this.unknownReceivers.byName(call)) edges.add("calls", owner, guess, site, "guess");
    });
    for (const entity of unit.entities) if (isType(entity)) this.inheritance(entity, own);
    this.handOvers.besideCalls(unit, own);
    reachNested(unit, own);
    own.referByUsages(members.usages, (id) => this.usages.isReferable(id), bodies.values());
    for (const [key, edges] of bodies) wiring!.bodies.push([key, edges.sorted()]);
    const written = importEdges(unit, this.flow.modules);
    const imports = unit.family.traits.importsByUse ? importsByUse(unit, written, this.flow) : written;
    const heirs = unit.entities.filter((each) => this.hasOutsideAncestor(each)).map(({ symbolId }) => symbolId);
    return {
      edges: own.sorted(),
      wiring,
      outsideHeirs: heirs.length > 0 ? heirs : undefined,
      imports,
      doubts: doubts.doubts,
      tally,
      members,
      package: this.links.useBy(unit),
    };
  }

  private hasOutsideAncestor(type: Entity): boolean {
    const { hierarchy } = this.flow;
    if (type.declaration.kind !== "class" || !type.declaration.symbol) return false;
    return hierarchy
      .lineage(type)
      .classes.some(
        (each) => !each.unit.isLibrary && hierarchy.supertypes(each).some((base) => !(base instanceof Entity)),
      );
  }

  private writtenCall(call: Call, edges: EdgeList, doubts: DoubtList): keyof FileResolution["tally"] {
    const { evaluator, names } = this.flow;
    const { unit, site } = call;
    const owner = unit.entities[site.owner]!;
    let outcome = new Outcome();
    const variables = symbolsAmong(names.referents(site.callee, unit)).filter(
      (each) => each.declaration.kind === "variable",
    );
    // What is shown as a function is the target under that name, whatever made it.
    const standIns = variables.filter((each) => each.declaration.symbol!.kind !== "variable");
    this.collectLikely(
      this.callers.expand(evaluator.valuesOf(site.callee, unit, site), standIns.length > 0 ? 0 : MAX_CALLER_HOPS),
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
        edges.refer(call, referred, outcome.classes.length > 1 ? "possible" : "exact");
    }
    const held = variables.length > 0 ? variables : this.fieldsCalled(call, outcome, edges);
    const isOutside = outcome.mayBeExternal || outcome.isBlank;
    if (site.receiverName !== undefined && outcome.isGuessable) {
      outcome.noteUnknown("unknown");
      this.targets.collect(this.namedReceivers.calleesOf(call, outcome.unknownBecause === "returned"), call, outcome);
    }
    if (outcome.targets.length === 0 && !outcome.mayBeAnonymous && site.kind === "call") {
      const beyond = this.namedReceivers.calleesBeyond(call);
      if (beyond.length > 0) outcome.noteUnknown("unknown");
      this.targets.collect(beyond, call, outcome);
    }
    if (outcome.isBlank) {
      outcome.noteUnknown("unknown");
      outcome.targets.push(...this.unknownReceivers.byShape(call));
      if (outcome.isBlank && outcome.unknownBecause !== "returned")
        outcome.targets.push(
          ...this.unknownReceivers
            .byTelltaleName(call)
            .filter((method) => site.receiverName === undefined || this.namedReceivers.takes(method, call)),
        );
      if (this.odds.areTooMany(outcome.targets, call)) demote([...outcome.targets], outcome);
    }
    demote(this.odds.unlikelyVersions(outcome.targets, call), outcome);
    if (isOutside) this.keyMethods(call, edges);
    const count = this.addCalls(call, outcome, edges);
    for (const variable of held) edges.carry("variable", owner, variable, site, held.length > 1 ? "possible" : "exact");
    if (isOutside) this.handOvers.toOutside(call, edges);
    for (const made of outcome.classes) this.handOvers.construction(made, outcome.targets.includes(made), call, edges);
    const ending = endingOf(outcome, count);
    if (ending === "unresolved") doubts.unresolved(call, outcome);
    else if (outcome.isIncomplete) doubts.partly(call, outcome);
    else if (outcome.mayBeExternal) doubts.external(call);
    if (isOutside || outcome.classes.some((made) => outcome.targets.includes(made))) doubts.keywords(call);
    return ending;
  }

  private collectLikely(callees: Values, call: Call, outcome: Outcome): void {
    const unlikely = this.odds.unlikelyCallees(callees, call);
    if (unlikely.length === 0) return this.targets.collect(callees, call, outcome);
    this.targets.collect(
      callees.filter((each) => !unlikely.includes(each)),
      call,
      outcome,
    );
    const others = new Outcome();
    this.targets.collect(unlikely, call, others);
    demote(
      others.targets.filter((each) => !outcome.targets.includes(each)),
      outcome,
    );
  }

  private keyMethods(call: Call, edges: EdgeList): void {
    const methods = keyMethodsRunBy(call, this.flow);
    if (methods.length === 0) return;
    const outcome = new Outcome();
    outcome.mayBeExternal = true;
    this.targets.collect(methods, call, outcome);
    this.addCalls(call, outcome, edges);
  }

  /** The variables of a class or an object that the call names, where it names no method. A getter of that name runs first. */
  private fieldsCalled(call: Call, { targets, classes, isIncomplete }: Outcome, edges: EdgeList): Entity[] {
    const { name, callee } = call.site;
    const isMember = callee.op === "member" || (callee.op === "global" && callee.from !== undefined);
    if (!isMember || classes.length > 0 || call.unit.family.traits.separateFields) return [];
    const isMethod = targets.some(({ declaration }) => declaration.name === name);
    if (isMethod && !isIncomplete) return [];
    const getters = new Outcome();
    if (isMethod) this.accesses.runHooks(call, getters);
    const referred = isMethod ? [] : this.accesses.resolve(call, getters);
    this.addCalls(call, getters, edges);
    return referred.filter(({ declaration }) => declaration.symbol!.kind === "variable");
  }

  /** Returns whether it may run project code. */
  private implicitCall(call: Call, edges: EdgeList, doubts: DoubtList): boolean {
    const { program, evaluator, members } = this.flow;
    const { unit, site } = call;
    const { callee } = site;
    const callees: Value[] = [];
    if (callee.op !== "member")
      callees.push(...this.callers.expand(evaluator.valuesOf(callee, unit), MAX_IMPLICIT_CALLER_HOPS));
    else {
      const { name, otherwise } = callee;
      const { methods, followedMethods, standInMethods } = unit.family.traits;
      const isDeclared = (each: string | undefined): boolean =>
        each !== undefined && program.mentions.exists(Topic.Declared, each, unit);
      if (!isDeclared(name) && !isDeclared(otherwise) && !isDeclared(standInMethods?.[otherwise ?? name])) return false;
      // Operators outnumber calls and seldom run project code, so they do not ask a parameter's callers.
      const hops = followedMethods?.has(name)
        ? MAX_CALLER_HOPS
        : name === methods.iterate
          ? MAX_IMPLICIT_CALLER_HOPS
          : 0;
      const receivers = this.callers.expand(evaluator.valuesOf(callee.of, unit), hops);
      for (const receiver of [...receivers, ...this.unknownReceivers.instancesByShape(receivers, callee.of, unit)])
        members.special(receiver, name, otherwise, callees);
    }
    if (!callees.some(({ kind, entity }) => entity && kind !== Kind.Argument && !entity.unit.isLibrary)) return false;
    const outcome = new Outcome();
    this.targets.collect(callees, call, outcome);
    this.addCalls(call, outcome, edges);
    if (outcome.wideMethod) doubts.partly(call, outcome);
    return true;
  }

  private access(access: Call, edges: EdgeList, doubts: DoubtList): void {
    const outcome = new Outcome();
    const referred = this.accesses.resolve(access, outcome);
    const evidence = referred.length > 1 || outcome.mayBeUnknown ? "possible" : "exact";
    const { unit, site } = access;
    for (const target of referred) {
      // A template calls a method by naming it.
      if (site.inTemplate && isFunction(target)) edges.add("calls", unit.entities[site.owner]!, target, site, evidence);
      else edges.refer(access, target, evidence);
    }
    this.addCalls(access, outcome, edges);
    doubts.access(access, outcome);
  }

  /** Returns how many targets it kept. */
  private addCalls({ unit, site }: Call, outcome: Outcome, edges: EdgeList): number {
    const { targets, companions, mayBeUnknown, mayBeExternal, mayBeAnonymous } = outcome;
    if (targets.length > MAX_TARGETS) {
      outcome.noteUnknown("limit");
      return 0;
    }
    const owner = unit.entities[site.owner]!;
    const isExact = targets.length === 1 && !mayBeUnknown && !mayBeExternal && !mayBeAnonymous;
    for (const target of targets) edges.add("calls", owner, target, site, isExact ? "exact" : "possible");
    // The code around a definition runs its decorators and defaults, and the definition depends on them.
    if (site.definition !== undefined)
      for (const target of targets)
        edges.add("references", unit.entities[site.definition]!, target, site, isExact ? "exact" : "possible");
    for (const companion of companions) if (companion !== owner) edges.add("calls", owner, companion, site, "possible");
    for (const unlikely of outcome.unlikely)
      if (!targets.includes(unlikely)) edges.add("calls", owner, unlikely, site, "guess");
    for (const declared of outcome.overridden) edges.add("references", owner, declared, site, "exact");
    return targets.length;
  }

  private inheritance(type: Entity, edges: EdgeList): void {
    const { hierarchy, lookup } = this.flow;
    const { kind, symbol } = type.declaration;
    if (kind === "object" || (!symbol && kind === "interface")) return;
    const whole = hierarchy.wholeOf(type);
    const supertypes = symbolsAmong(hierarchy.supertypes(whole.unit.isLibrary ? type : whole));
    if (symbol && whole === type)
      for (const supertype of supertypes) edges.add("inherits", type, supertype, symbol, "exact");
    for (const [name, members] of type.members ?? []) {
      for (const member of symbolsAmong(members)) {
        const inherited = supertypes.flatMap((each) => symbolsAmong(lookup.find(each, name).declared));
        for (const base of inherited) {
          const isSameRole =
            !isFunction(base) || !isFunction(member) || base.declaration.accessor === member.declaration.accessor;
          if (isSameRole && replaces(member, base) && !member.declaration.prototype)
            edges.add("overrides", member, base, member.declaration.symbol!, "exact");
        }
      }
    }
  }
}

function bodyAround(owner: Entity, bodies: ReadonlyMap<number, EdgeList>): EdgeList | undefined {
  return owner.declaration.symbol ? undefined : (bodies.get(owner.key) ?? bodyAround(owner.parent!, bodies));
}

/** @param kept how many of its targets have an edge */
function endingOf(outcome: Outcome, kept: number): keyof FileResolution["tally"] {
  if (kept > 0 || (outcome.mayBeAnonymous && outcome.targets.length === 0)) return "resolved";
  return outcome.mayBeExternal && !outcome.mayBeUnknown && outcome.targets.length === 0 ? "external" : "unresolved";
}

/** Only a project's own iterable can hand a loop a project's iterator. */
function isIdleStep({ unit, site: { callee } }: Call, runProjectCode: Set<number>): boolean {
  if (callee.op !== "member" || callee.name !== unit.family.traits.methods.next || callee.of.op !== "result")
    return false;
  return unit.site(callee.of.site).kind === "implicit" && !runProjectCode.has(callee.of.site);
}
