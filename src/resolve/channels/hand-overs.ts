/**
 * Outside code calls the project back: a framework runs what it was given. Nothing is known of when or whether it does,
 * so whatever is handed over counts as reached from the code that hands it over, on a channel that says so.
 */
import type { Channel } from "../../model/channels";
import type { Expr } from "../../model/facts";
import { symbolsAmong } from "../edges/accesses";
import type { EdgeList, Place } from "../edges/edge-list";
import type { Flow } from "../flow/flow";
import { ANY_NAME, Kind, type Value } from "../flow/values";
import { Topic } from "../incremental/keys";
import { MAX_HANDED_NESTING, MAX_POSSIBLE_OVERRIDES } from "../limits";
import { isCalled } from "../program/signatures";
import { type Call, type Entity, isType, type Unit } from "../program/unit";
import { Hooks } from "./hooks";
import { isTestOrGroup } from "./nesting";

/** One place where values leave the project. */
interface HandOver {
  from: Entity;
  at: Place;
  edges: EdgeList;
  opened?: Set<Entity>;
}

export class HandOvers {
  private readonly hooks: Hooks;

  constructor(private readonly flow: Flow) {
    this.hooks = new Hooks(flow);
  }

  /** For a call that may run outside code, which gets its arguments and its receiver. */
  toOutside(call: Call, edges: EdgeList): void {
    const { unit, site } = call;
    if (site.name && unit.family.traits.inspectors?.test(site.name)) return;
    const decorated = decoratedBy(call);
    if (decorated) {
      const handOver = { from: unit.entities[site.owner]!, at: site, edges };
      return isType(decorated) ? this.type(decorated, true, handOver) : reach("decorator", decorated, handOver);
    }
    const handOver = handOverAt(call, edges);
    for (const { value } of site.args ?? []) this.expression(value, unit, handOver, 0);
    // An object's own methods have been handed it already.
    const receiver = site.callee.op === "member" ? site.callee.of : undefined;
    if (!receiver || receiver.op === "self" || receiver.op === "super") return;
    for (const { kind, entity } of this.flow.evaluator.valuesOf(receiver, unit)) {
      if ((kind === Kind.Instance || kind === Kind.Class) && this.hasOutsideBase(entity!))
        this.type(entity!, kind === Kind.Class, handOver);
    }
  }

  /** An outside base's constructor gets the new object, and the arguments too where the class has none of its own. */
  construction(type: Entity, inheritsConstructor: boolean, call: Call, edges: EdgeList): void {
    if (!this.hasOutsideBase(type)) return;
    this.type(type, false, handOverAt(call, edges));
    if (inheritsConstructor) this.toOutside(call, edges);
  }

  /** What the file assigns to members of outside objects, and what its classes offer wherever they go. */
  besideCalls(unit: Unit, edges: EdgeList): void {
    const { evaluator, hierarchy } = this.flow;
    for (const { of, value, at } of unit.facts.stores) {
      if (at && evaluator.valuesOf(of, unit).some(({ kind }) => kind === Kind.External || kind === Kind.Unknown))
        this.expression(value, unit, { from: unit.entities[at.owner]!, at, edges }, 0);
    }
    for (const type of unit.entities) {
      if (type.declaration.kind !== "class" || !type.declaration.symbol || hierarchy.wholeOf(type) !== type) continue;
      const { hasOutsideBase, hooks } = this.hooks.of(type);
      // A class depends on its bases, and so on their hooks.
      const bases = hooks.length === 0 ? [] : symbolsAmong(hierarchy.supertypes(type));
      const inherited = new Set(bases.flatMap((base) => (this.hasOutsideBase(base) ? this.hooks.of(base).hooks : [])));
      for (const hook of hooks)
        if (!inherited.has(hook) && (hasOutsideBase || hook.parent!.declaration.outranked)) edges.tie(type, hook);
    }
  }

  private hasOutsideBase(type: Entity): boolean {
    return !type.unit.isLibrary && type.declaration.kind === "class" && this.hooks.of(type).hasOutsideBase;
  }

  private expression(expr: Expr, unit: Unit, handOver: HandOver, depth: number): void {
    const { evaluator, names, program } = this.flow;
    switch (expr.op) {
      case "union":
        return expr.of.forEach((part) => this.expression(part, unit, handOver, depth));
      case "collection":
        return expr.items.forEach(({ value }) => this.expression(value, unit, handOver, depth));
      case "member":
        if (!program.mentions.exists(Topic.Declared, expr.name, unit)) return;
        break;
      case "external":
      case "unknown":
        return;
    }
    // What is shown as a function is one, whatever made it.
    for (const named of symbolsAmong(names.referents(expr, unit)))
      if (named.declaration.symbol!.kind === "function") reach("callback", named, handOver);
    for (const value of evaluator.valuesOf(expr, unit)) this.value(value, handOver, depth);
  }

  private value(value: Value, handOver: HandOver, depth: number): void {
    const { calls } = this.flow;
    const { kind, entity, inner } = value;
    if (kind === Kind.Function && !entity!.unit.isLibrary && value.slot !== ANY_NAME) {
      const overrides = calls.overridesOf(value);
      for (const each of overrides.length > MAX_POSSIBLE_OVERRIDES ? [entity!] : [entity!, ...overrides])
        reach("callback", each, handOver);
    }
    if (kind !== Kind.Instance && kind !== Kind.Class) return;
    if (entity!.unit.isLibrary) return inner && this.value(inner, handOver, depth);
    if (entity!.declaration.kind === "object") return this.object(entity!, handOver, depth + 1);
    if (kind === Kind.Instance) for (const method of calls.functionsOf(value)) this.value(method, handOver, depth);
    this.type(entity!, kind === Kind.Class, handOver);
  }

  private object(object: Entity, handOver: HandOver, depth: number): void {
    const { program } = this.flow;
    if (depth > MAX_HANDED_NESTING || (handOver.opened ??= new Set()).has(object)) return;
    handOver.opened.add(object);
    for (const member of program.memberNames(object).flatMap((name) => object.members!.get(name)!)) {
      if (isCalled(member)) reach("callback", member, handOver);
      if (member.declaration.kind !== "variable") continue;
      program.readBody(member);
      for (const value of member.declaration.values ?? []) this.expression(value, member.unit, handOver, depth);
    }
  }

  /** Outside code that is given a class of its own kind makes the instances too. */
  private type(type: Entity, isClassItself: boolean, handOver: HandOver): void {
    const { hasOutsideBase, hooks } = this.hooks.of(type);
    for (const hook of hooks) reach("hook", hook, handOver);
    if (!isClassItself) return;
    const { constructorNames, methods } = type.unit.family.traits;
    const callable = this.flow.lookup.find(type, methods.call).declared;
    if (!hasOutsideBase && callable.length === 0) return;
    const constructors = constructorNames.flatMap((name) => this.flow.lookup.find(type, name).declared);
    for (const method of [...constructors, ...callable]) reach("hook", method, handOver);
  }
}

function reach(channel: Channel, target: Entity, { from, at, edges }: HandOver): void {
  const { symbol, abstract, accessor } = target.declaration;
  if (!symbol || abstract || accessor || target.unit.isLibrary) return;
  const isInPlace = target.unit === from.unit && target.parent!.shown === from.shown && symbol.line >= at.line;
  if (isInPlace && isTestOrGroup(target)) return;
  edges.carry(channel, from, target, isInPlace && channel === "callback" ? symbol : at);
}

function handOverAt({ unit, site }: Call, edges: EdgeList): HandOver {
  return { from: unit.entities[site.definition ?? site.owner]!, at: site, edges };
}

/** The function or class that the site applies a decorator to, which other decorators may have wrapped first. */
function decoratedBy({ unit, site }: Call): Entity | undefined {
  const definition = site.definition === undefined ? undefined : unit.entities[site.definition]!;
  if (!definition || site.args?.length !== 1) return undefined;
  let value: Expr | undefined = site.args[0]!.value;
  while (value?.op === "result") value = unit.site(value.site).args?.[0]?.value;
  const isApplied = value?.op === "ref" && value.to === definition.index;
  return isApplied && definition.declaration.kind !== "variable" ? definition : undefined;
}
