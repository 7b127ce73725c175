import { namedKey, Topic } from "../incremental/keys";
import type { Cell } from "../incremental/tracker";
import { MAX_CALLER_HOPS, MAX_OVERRIDES_FOLLOWED, MAX_VALUES } from "../limits";
import type { Entity, Unit } from "../program/unit";
import type { Flow } from "./flow";
import type { Binding } from "./generics";
import { isVague } from "./types";
import { add, addAll, Kind, UNKNOWN, type Value, valueFor, type Values } from "./values";

/** Telling whether a site calls a function seldom takes more than this, and it is asked of many sites. */
const HOPS_TO_CONFIRM_A_CALL = 1;

/**
 * Replaces `Argument` values by what callers pass. Each answer rests on answers with fewer hops left, so there are no
 * cycles here, and on final values of the flow, so it may cut and choose.
 */
export class Callers {
  private readonly answers = Array.from({ length: MAX_CALLER_HOPS + 1 }, () => new Map<Value, Cell<Values>>());

  constructor(private readonly flow: Flow) {}

  expand(values: Values, hops: number): Values {
    if (!values.some((value) => value.kind === Kind.Argument)) return values;
    const out: Value[] = [];
    for (const value of values) {
      if (value.kind !== Kind.Argument) add(out, value);
      else if (hops <= 0) add(out, UNKNOWN);
      else addAll(out, this.argument(value, hops));
    }
    return out;
  }

  private argument(value: Value, hops: number): Values {
    const { program, containers } = this.flow;
    const parameter = value.entity!;
    const key = namedKey(Topic.Arguments, parameter.key + hops, String(value.key ?? ""));
    return program.tracker.remember(this.answers[hops]!, value, key, () => {
      const found: Value[] = [];
      if (value.inner)
        for (const each of this.argument(value.inner, hops)) containers.step(each, value.key as string, found);
      else this.passed(parameter, hops - 1, found);
      const expanded = found.length > MAX_VALUES ? found : this.expand(found, hops - 1);
      return expanded.length > MAX_VALUES ? [UNKNOWN] : expanded;
    });
  }

  private passed(parameter: Entity, hops: number, out: Value[]): void {
    const { program, calls } = this.flow;
    const owner = parameter.parent!;
    program.readShape(owner);
    const position = owner.declaration.parameters?.indexOf(parameter.index) ?? -1;
    if (position < 0 || owner.unit.isLibrary) return add(out, UNKNOWN);
    for (const type of this.expected(owner, hops)) this.parameterType(type, position, out);
    if (out.length > 0 && !out.some((value) => isVague(value))) return;
    // Code outside the project may call it too.
    add(out, UNKNOWN);
    for (const binding of this.callsOf(owner, hops)) addAll(out, calls.passedFor(parameter, binding));
    for (const binding of this.callbacksTo(owner, hops)) addAll(out, calls.passedFor(parameter, binding));
  }

  /** The types that its position gives a function or an object. */
  private expected(entity: Entity, hops: number): Value[] {
    const { program, types, generics, members } = this.flow;
    program.readShape(entity);
    const { expected, name } = entity.declaration;
    const out = expected ? types.valuesOf(expected, entity.unit) : [];
    if (name && entity.parent!.declaration.kind === "object") {
      for (const owner of this.expected(entity.parent!, hops)) members.get(owner, name, out);
    }
    for (const { parameter, binding } of this.receivers(entity, hops, out)) {
      if (!parameter.declaration.type) continue;
      for (const type of types.declaredFor(parameter)) generics.substitute(type, binding, out);
    }
    return out;
  }

  /** The parameters that the function or object is passed for. Where the callee is only a type, that goes to `types`. */
  private receivers(entity: Entity, hops: number, types: Value[] = []): { parameter: Entity; binding: Binding }[] {
    const { evaluator, calls } = this.flow;
    const { unit, declaration, index } = entity;
    if (declaration.passedTo === undefined) return [];
    const site = unit.facts.sites[declaration.passedTo]!;
    const callees = this.expand(evaluator.callee(unit, declaration.passedTo), hops);
    const position = site.args?.findIndex(({ value }) => value.op === "ref" && value.to === index) ?? -1;
    const argument = site.args?.[position];
    if (!argument) return [];
    for (const callee of callees)
      if (callee.kind === Kind.Signature && callee.slot === position) add(types, callee.inner!);
    return callees
      .flatMap((callee) => calls.functionsOf(callee))
      .flatMap((callee) => calls.bindings(callee, callee.entity!, { unit, site }))
      .flatMap((binding) =>
        (binding.signature!.declaration.parameters ?? [])
          .map((each) => ({ parameter: binding.signature!.at(each), binding }))
          .filter(({ parameter }) => calls.argumentsFor(parameter, binding).includes(argument)),
      );
  }

  private parameterType(type: Value, position: number, out: Value[]): void {
    const { calls, types, generics } = this.flow;
    if (type.kind === Kind.Signature) return type.slot === position ? add(out, type.inner!) : undefined;
    if (type.kind === Kind.Class) return;
    for (const callee of calls.functionsOf(type)) {
      for (const binding of calls.bindings(callee, callee.entity!, undefined)) {
        const index = binding.signature!.declaration.parameters?.[position];
        const parameter = index === undefined ? undefined : binding.signature!.at(index);
        if (!parameter?.declaration.type) continue;
        for (const value of types.declaredFor(parameter)) generics.substitute(value, binding, out);
      }
    }
  }

  /** The calls that spell the function's name, or that of its class or of the function that makes it. */
  private callsOf(target: Entity, hops: number): Binding[] {
    const { program, hierarchy, lookup } = this.flow;
    const { name } = target.declaration;
    const parent = target.parent!;
    const { constructorNames, methods } = target.unit.family.traits;
    const everywhere = (spelled: string): Binding[] => {
      const units = spelled === "" ? [] : program.unitsMentioning(Topic.Called, spelled, target.unit);
      return (units ?? []).flatMap((unit) => this.callsIn(unit, spelled, target, hops));
    };
    if (parent.declaration.kind === "function") {
      return [...this.callsIn(target.unit, name, target, hops), ...everywhere(parent.declaration.name)];
    }
    if (parent.declaration.kind !== "class" || name === methods.call) return everywhere(name);
    if (!constructorNames.includes(name)) return everywhere(name);
    const subclasses = hierarchy.descendants(parent);
    if (subclasses.length > MAX_OVERRIDES_FOLLOWED * MAX_CALLER_HOPS) return everywhere(parent.declaration.name);
    const sharing = [parent, ...subclasses.filter((each) => lookup.find(each, name).declared.includes(target))];
    const units = new Set([parent, ...subclasses].map(({ unit }) => unit));
    return [
      ...[...new Set(sharing.map(({ declaration }) => declaration.name))].flatMap(everywhere),
      ...[...units].flatMap((unit) => this.callsIn(unit, name, target, hops)),
    ];
  }

  private callsIn(unit: Unit, spelled: string, target: Entity, hops: number): Binding[] {
    const { evaluator, calls } = this.flow;
    const out: Binding[] = [];
    for (const index of this.sitesNamed(unit, spelled)) {
      const callees = this.expand(evaluator.callee(unit, index), Math.min(hops, HOPS_TO_CONFIRM_A_CALL));
      const ways = new Set<boolean | undefined>();
      for (const callee of callees.flatMap((each) => calls.functionsOf(each))) {
        if (callee.entity !== target && !calls.overridesOf(callee).includes(target)) continue;
        const [binding] = calls.bindings(callee, target, { unit, site: unit.facts.sites[index]! });
        if (!ways.has(binding!.passesReceiver)) out.push({ ...binding, signature: target });
        ways.add(binding!.passesReceiver);
      }
    }
    return out;
  }

  /** Where a function that was passed as an argument is called through the parameter that received it. */
  private callbacksTo(target: Entity, hops: number): Binding[] {
    return this.receivers(target, hops).flatMap(({ parameter }) => {
      const { unit, declaration } = parameter;
      const received = valueFor(parameter, Kind.Argument);
      return this.sitesNamed(unit, declaration.name)
        .filter((index) => !unit.isLibrary && this.flow.evaluator.callee(unit, index).includes(received))
        .map((index) => ({ signature: target, call: { unit, site: unit.facts.sites[index]! } }));
    });
  }

  private sitesNamed(unit: Unit, name: string): readonly number[] {
    this.flow.program.tracker.read(namedKey(Topic.Called, unit.module.key, name));
    return unit.mentioning(Topic.Called, name);
  }
}
