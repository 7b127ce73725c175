import { getOrCreate } from "../../model/collections";
import type { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import { add, addAll, EXTERNAL, isOpen, Kind, Mode, type Value, type Values } from "../flow/values";
import { namedKey, Topic } from "../incremental/keys";
import { MAX_IMPLICIT_CALLER_HOPS, MAX_POSSIBLE_OVERRIDES, MAX_TARGETS } from "../limits";
import type { Call, Entity } from "../program/unit";
import { symbolsAmong } from "./accesses";
import { conversionsFor } from "./conversions";
import type { Odds } from "./odds";
import { Outcome, reasonFor } from "./outcome";
import { OverloadChoice } from "./overload-choice";

/** Turns the values of a callee into the symbols that the call runs. */
export class Targets {
  private readonly overloads: OverloadChoice;
  private readonly libraryCallbacks = new Map<Entity, Value[]>();

  constructor(
    private readonly flow: Flow,
    private readonly callers: Callers,
    private readonly odds: Odds,
  ) {
    this.overloads = new OverloadChoice(flow, callers);
  }

  collect(callees: Values, call: Call, outcome: Outcome): void {
    const { types, hierarchy, calls } = this.flow;
    for (const callee of this.overloads.choose(callees, call)) {
      if (callee.kind === Kind.External) outcome.mayBeExternal = true;
      else if (callee.kind === Kind.Function) this.function(callee, call, outcome);
      else if (callee.kind === Kind.Class) this.construction(callee, call, outcome);
      else if (callee.kind === Kind.ClassOf && callee.inner!.entity) {
        this.collect(
          types.declaredFor(callee.inner!.entity).map((bound) => types.classOf(bound)),
          call,
          outcome,
        );
      } else if (callee.kind === Kind.Instance) {
        const methods = this.overloads.choose(calls.functionsOf(callee), call);
        for (const method of methods) this.function(method, call, outcome);
        if (methods.length > 0 || callee.mode === Mode.Added) continue;
        if (hierarchy.lineage(callee.entity!).beyond.includes(EXTERNAL)) outcome.mayBeExternal = true;
        else outcome.noteUnknown("unknown");
      } else if (callee.kind !== Kind.Module && callee.kind !== Kind.Namespace) outcome.noteUnknown(reasonFor(callee));
    }
  }

  function(callee: Value, call: Call, outcome: Outcome): void {
    const entity = callee.entity!;
    if (callee.inner?.mode === Mode.Added) return;
    if (entity.declaration.expandsTo) return this.expansion(entity, outcome);
    if (call.unit.family.traits.copiesImplicitly)
      addAll(outcome.companions, conversionsFor(entity, call, this.flow, this.overloads));
    const overrides = this.flow.calls
      .overridesOf(callee)
      .filter((each) => !each.declaration.abstract && this.canReach(each, callee.inner!, call));
    const receiver = callee.inner;
    if (receiver?.entity && isOpen(receiver) && this.flow.hierarchy.family(receiver.entity).isCut)
      outcome.noteUnknown("overrides");
    const isTooWide = isWide(overrides, receiver!) && !this.isDispatcher(entity, overrides, call);
    if (entity.unit.isLibrary) this.library(callee, call, outcome);
    else if (overrides.length > 0 && !isTooWide && this.isAlwaysOverridden(entity, receiver!))
      add(outcome.overridden, entity);
    else this.run(entity, call, outcome);
    const unlikely = isTooWide ? overrides : this.odds.unlikelyOverrides(overrides, callee, call);
    this.runOverrides(
      unlikely.length === 0 ? overrides : overrides.filter((each) => !unlikely.includes(each)),
      false,
      call,
      outcome,
    );
    if (unlikely.length > 0) this.runOverrides(unlikely, true, call, outcome);
  }

  /** Whether the call is one of the few through which the method's overrides can run at all. */
  private isDispatcher(method: Entity, overrides: readonly Entity[], { site }: Call): boolean {
    if (method.unit.isLibrary || site.name !== method.declaration.name || overrides.length >= MAX_TARGETS) return false;
    return this.callers.hasFewDispatchers(method);
  }

  /** What a symbol expands to runs beside it. Behind a name that is no symbol, it is the target itself. */
  private expansion(start: Entity, outcome: Outcome): void {
    const { evaluator, program, calls } = this.flow;
    const reached = new Set([start]);
    // The arguments are not known here, so they choose no constructor.
    const run = (value: Value): Value[] => {
      const constructors = value.kind === Kind.Class ? calls.functionsOf(value) : [];
      return constructors.length === 1 ? constructors : [value];
    };
    for (const each of reached) {
      program.readShape(each);
      for (const callee of each.declaration.expandsTo ?? [])
        for (const { kind, entity } of evaluator.valuesOf(callee, each.unit).flatMap(run))
          if (kind === Kind.Function && !entity!.unit.isLibrary && reached.size < MAX_TARGETS) reached.add(entity!);
    }
    if (reached.size >= MAX_TARGETS) outcome.noteUnknown("limit");
    const shown = [...reached].filter(({ declaration }) => declaration.symbol);
    if (shown.length === 0) outcome.mayBeAnonymous = true;
    else if (!start.declaration.symbol) addAll(outcome.targets, shown);
    else {
      add(outcome.targets, start);
      addAll(
        outcome.companions,
        shown.filter(({ declaration }) => !declaration.expandsTo),
      );
    }
  }

  private runOverrides(overrides: readonly Entity[], isTooWide: boolean, call: Call, outcome: Outcome): void {
    if (!isTooWide) return overrides.forEach((override) => this.run(override, call, outcome));
    outcome.noteUnknown("overrides");
    outcome.wideMethod = overrides[0]!.declaration.name;
    if (overrides.length <= MAX_TARGETS)
      addAll(
        outcome.unlikely,
        overrides.filter(({ declaration }) => declaration.symbol),
      );
  }

  /** Whether the method never runs for this receiver, as no class that can be instantiated inherits it. */
  private isAlwaysOverridden(method: Entity, receiver: Value): boolean {
    const { symbol, abstract } = method.declaration;
    // An interface's method is the only name that all its callers share, so they are listed under it.
    if (!symbol || method.parent!.declaration.kind !== "class" || method.parent!.declaration.structural) return false;
    return (
      abstract === true ||
      (receiver.kind === Kind.Instance && !this.flow.lookup.isUsedByConcrete(receiver.entity!, method.declaration.name))
    );
  }

  private run(target: Entity, call: Call, outcome: Outcome): void {
    const { symbol, abstract, cached, name, prototype } = target.declaration;
    if (symbol) add(outcome.targets, target);
    else if (target.unit.family.traits.constructorNames.includes(name)) add(outcome.targets, target.shown);
    else if (prototype) outcome.mayBeExternal = true;
    else if (!abstract) outcome.mayBeAnonymous = true;
    if (abstract || cached) outcome.mayBeUnknown = true;
    const wrappers = this.flow.evaluator.decorated(target);
    if (wrappers.length === 0 || this.isInnerWrapper(call, target)) return;
    for (const { kind, entity } of wrappers) {
      if (kind === Kind.Function && entity!.declaration.symbol && !entity!.unit.isLibrary && entity !== target)
        add(outcome.companions, entity!);
    }
  }

  /** A decorator's wrapper calls what lies below it, and so none of the wrappers above. */
  private isInnerWrapper({ unit, site }: Call, { declaration, unit: home }: Entity): boolean {
    const caller = unit.entities[site.owner]!;
    let below = home.site(declaration.decorated!).args?.[0]?.value;
    for (; below?.op === "result"; below = home.site(below.site).args?.[0]?.value) {
      if (this.flow.evaluator.valuesOf(below, home).some(({ entity }) => entity === caller)) return true;
    }
    return false;
  }

  private construction(type: Value, call: Call, outcome: Outcome): void {
    const { calls, lookup } = this.flow;
    const entity = type.entity!;
    const constructors = this.overloads.choose(calls.functionsOf(type), call);
    if (entity.unit.isLibrary) {
      outcome.mayBeExternal = true;
      return constructors.forEach((each) => this.library(each, call, outcome));
    }
    if (entity.declaration.symbol) add(outcome.classes, entity);
    this.metaclassCall(entity, outcome);
    const [main, ...others] = constructors.filter((each) => !each.entity!.unit.isLibrary);
    if (main) this.function(main, call, outcome);
    else {
      if (entity.declaration.symbol) add(outcome.targets, entity);
      else outcome.mayBeAnonymous = true;
      const name = entity.unit.family.traits.constructorNames[0];
      const overrides = name && isOpen(type) ? lookup.overrides(entity, name) : [];
      this.runOverrides(overrides, isWide(overrides, type), call, outcome);
    }
    for (const { entity: other } of others) {
      const isOverload =
        entity.unit.family.traits.overloading && other!.declaration.name === main!.entity!.declaration.name;
      if (other!.declaration.symbol) add(isOverload ? outcome.targets : outcome.companions, other!);
    }
  }

  /** Calling a class runs the call method of its own class, which runs the constructors. */
  private metaclassCall(type: Entity, outcome: Outcome): void {
    const { program, lookup, evaluator } = this.flow;
    const { metaclass, call } = type.unit.family.traits.methods;
    if (!metaclass || !program.mentions.exists(Topic.Declared, metaclass, type.unit)) return;
    for (const { kind, entity } of lookup.find(type, metaclass).declared.flatMap((each) => evaluator.held(each)))
      if (kind === Kind.Class) addAll(outcome.companions, symbolsAmong(lookup.find(entity!, call).declared));
  }

  /** A library function is external, but the summary may say that it calls what it is given. */
  private library(callee: Value, call: Call, outcome: Outcome): void {
    const { calls, generics } = this.flow;
    outcome.mayBeExternal = true;
    const called: Value[] = [];
    for (const callback of getOrCreate(this.libraryCallbacks, callee.entity!, (entity) =>
      this.parametersCalledBy(entity),
    )) {
      const [binding] = calls.bindings(callee, callee.entity!, call);
      generics.substitute(callback, { ...binding, signature: callee.entity }, called);
    }
    if (called.length === 0) return;
    const inner = new Outcome();
    const own = this.callers
      .expand(called, MAX_IMPLICIT_CALLER_HOPS)
      .filter(({ entity }) => entity && !entity.unit.isLibrary);
    this.collect(own, { unit: call.unit, site: { ...call.site, args: [] } }, inner);
    addAll(outcome.companions, [...inner.targets, ...inner.companions]);
  }

  private parametersCalledBy(summary: Entity): Value[] {
    const { unit, index } = summary;
    return unit.facts.sites
      .flatMap((site) =>
        site.owner === index && site.kind === "call" ? this.flow.evaluator.valuesOf(site.callee, unit) : [],
      )
      .filter((value) => value.kind === Kind.Argument);
  }

  /** Through its own receiver, a method reaches only the subclasses that run it: by inheriting it or by `super`. */
  canReach(override: Entity, receiver: Value, { unit, site }: Call): boolean {
    const method = unit.entities[site.owner]!;
    const { lookup, hierarchy } = this.flow;
    if (receiver.mode !== Mode.Self || method.declaration.kind !== "function") return true;
    if (hierarchy.wholeOf(method.parent!) !== receiver.entity) return true;
    const { name } = method.declaration;
    const subclass = hierarchy.wholeOf(override.parent!);
    const replacing = lookup.find(subclass, name).declared;
    const isSubclass = hierarchy.lineage(subclass).classes.includes(receiver.entity);
    // Every subclass runs a constructor of its base, whether it says so or not.
    if (unit.family.traits.overloading && unit.family.traits.constructorNames.includes(name)) return true;
    return !isSubclass || replacing.some((each) => each === method || this.callsName(each, name));
  }

  private callsName(method: Entity, name: string): boolean {
    this.flow.program.tracker.read(namedKey(Topic.Sites, method.key, name));
    return method.declaration.accessor !== undefined || method.unit.hasCallNamed(method, name);
  }
}

/** Every subclass runs the methods that it inherits, so a call through a method's own receiver is seldom too wide. */
function isWide(overrides: readonly Entity[], receiver: Value): boolean {
  return overrides.length > MAX_POSSIBLE_OVERRIDES && (receiver.mode !== Mode.Self || overrides.length >= MAX_TARGETS);
}
