import type { Expr, Site } from "../../model/facts";
import { keyOf, namedKey, Topic } from "../incremental/keys";
import { PairQuery, Query } from "../incremental/tracker";
import { MAX_DISPATCHERS, MAX_GUESSES, MAX_SUBCLASSES_ASKED, MAX_VALUES } from "../limits";
import { classNamed, moduleCalled, NO_NAME } from "../mentions";
import type { Entity, Unit } from "../program/unit";
import type { Flow } from "./flow";
import type { Binding } from "./generics";
import { isVague } from "./types";
import {
  add,
  addAll,
  addSet,
  isOpen,
  isUnseen,
  Kind,
  LIMITED,
  Mode,
  UNKNOWN,
  type Value,
  valueFor,
  type Values,
} from "./values";

/** Telling whether a site calls a function seldom takes more than this, and it is asked of many sites. */
const HOPS_TO_CONFIRM_A_CALL = 1;

/**
 * Replaces `Argument` values by what callers pass. Each answer rests on answers with fewer hops left, so there are no
 * cycles here, and on final values of the flow, so it may cut and choose.
 */
export class Callers {
  private readonly answers: PairQuery<number, Value, Values>;
  private readonly calls: PairQuery<number, Entity, Binding[]>;
  private readonly fewDispatchers: Query<Entity, boolean>;

  constructor(private readonly flow: Flow) {
    const { tracker } = flow.program;
    this.answers = new PairQuery(
      tracker,
      (hops, { entity }) => argumentsKey(entity!, hops),
      (hops, value) => (value.inner ? this.findArgument(value, hops) : this.findAtGate(value, hops)),
    );
    this.calls = new PairQuery(
      tracker,
      (hops, { key }) => keyOf(Topic.Callers, key + hops),
      (hops, target) => this.findCalls(target, hops),
    );
    this.fewDispatchers = new Query(
      tracker,
      ({ key, declaration }) => namedKey(Topic.Callers, key, declaration.name),
      (method) => this.findFewDispatchers(method),
    );
  }

  /** Bindings hold units, which an update replaces. */
  forgetUnits(): void {
    this.calls.forget();
  }

  /** The calls that are seen to run the function. */
  callsOf(target: Entity): readonly Binding[] {
    return target.parent ? this.calls.get(HOPS_TO_CONFIRM_A_CALL, target) : [];
  }

  /** Whether only a few functions call the method on a value of an open class, and none of them on its own receiver. */
  hasFewDispatchers(method: Entity): boolean {
    return this.fewDispatchers.get(method);
  }

  private findFewDispatchers(method: Entity): boolean {
    const isTooCommon = (topic: Topic.Called | Topic.CalledBare): boolean =>
      this.flow.program.mentions.isTooCommon(topic, method.declaration.name, method.unit);
    if (isTooCommon(Topic.Called) || isTooCommon(Topic.CalledBare)) return false;
    const calls = [...this.callsOf(method), ...this.bareCallsOf(method)];
    const open = calls.filter(({ receiver }) => receiver && isOpen(receiver));
    const { size } = new Set(open.map(({ call }) => call!.unit.entities[call!.site.owner]));
    return size > 0 && size <= MAX_DISPATCHERS && open.every(({ receiver }) => receiver!.mode !== Mode.Self);
  }

  /** The calls of a method that pass nothing, and so tell only which object it runs on. */
  bareCallsOf(target: Entity): Binding[] {
    const { name } = target.declaration;
    const units = this.flow.program.unitsMentioning(Topic.CalledBare, name, target.unit) ?? [];
    return units.flatMap((unit) => this.callsIn(unit, name, target, HOPS_TO_CONFIRM_A_CALL, Topic.CalledBare));
  }

  expand(values: Values, hops: number): Values {
    if (!values.some((value) => value.kind === Kind.Argument)) return values;
    const out: Value[] = [];
    for (const value of values) {
      if (value.kind !== Kind.Argument) add(out, value);
      else if (hops <= 0) add(out, UNKNOWN);
      else addSet(out, this.answerFor(value, hops));
    }
    return out;
  }

  passedFor(parameter: Entity, hops: number): Values {
    return this.answers.get(hops, valueFor(parameter, Kind.Argument));
  }

  /** Most parameters may hold anything, and so may whatever is taken from them. That needs no answer of its own. */
  private answerFor(value: Value, hops: number): Values {
    const passed = this.passedFor(value.entity!, hops);
    return !value.inner || passed.every(({ kind }) => kind === Kind.Unknown) ? passed : this.answers.get(hops, value);
  }

  private findAtGate(argument: Value, hops: number): Values {
    const question = { topic: Topic.Arguments, entity: argument.entity!, detail: String(hops) };
    return this.flow.gates.answer(argumentsKey(question.entity, hops), question, () =>
      this.findArgument(argument, hops),
    );
  }

  private findArgument(value: Value, hops: number): Values {
    const found: Value[] = [];
    if (!value.inner) this.passed(value.entity!, hops - 1, found);
    else
      for (const each of this.answers.get(hops, value.inner))
        this.flow.containers.step(each, value.key as string, found, value.entity!.unit);
    if (found.length > MAX_VALUES) return [LIMITED];
    const expanded = hops > 1 ? this.expand(found, hops - 1) : [...new Set(found.map(limitedIfArgument))];
    return expanded.length > MAX_VALUES ? [LIMITED] : expanded;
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
    const { name } = owner.declaration;
    const visited = position === 0 ? this.visitedBy(owner) : undefined;
    if (visited) return add(out, valueFor(visited, Kind.Instance));
    if (name && !this.isConstructor(owner) && program.mentions.isTooCommon(Topic.Called, name, owner.unit))
      add(out, LIMITED);
    for (const binding of this.calls.get(Math.min(hops, HOPS_TO_CONFIRM_A_CALL), owner))
      addAll(out, calls.passedFor(parameter, binding));
    for (const binding of this.callbacksTo(owner, hops)) addAll(out, calls.passedFor(parameter, binding));
  }

  /** The class that a visitor's method is named for. A visitor with an outside base visits outside classes. */
  private visitedBy({ declaration, unit, parent }: Entity): Entity | undefined {
    const { program, hierarchy } = this.flow;
    const name = unit.family.traits.visitorName?.exec(declaration.name)?.[1];
    if (!name || parent!.declaration.kind !== "class" || hierarchy.lineage(parent!).beyond.length > 0) return undefined;
    const classes = program.entitiesMentioning(Topic.Class, classNamed(name), unit);
    return classes.length === 1 && classes[0]!.declaration.name === name ? classes[0] : undefined;
  }

  private isConstructor({ declaration, unit }: Entity): boolean {
    return unit.family.traits.constructorNames.includes(declaration.name);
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
    const site = unit.site(declaration.passedTo);
    this.flow.program.tracker.read(unit.siteKey(site));
    const written = this.expand(evaluator.valuesOf(site.callee, unit, site), hops);
    const callees = this.flow.declaredTypes.calleesAmong(written, { unit, site });
    const holdsIt = (value: Expr): boolean =>
      value.op === "union" ? value.of.some(holdsIt) : value.op === "ref" && value.to === index;
    const position = site.args?.findIndex(({ value }) => holdsIt(value)) ?? -1;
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

  parameterType(type: Value, position: number, out: Value[]): void {
    const { calls, types, generics } = this.flow;
    if (type.kind === Kind.Signature) return type.slot === position ? add(out, type.inner!) : undefined;
    if (type.kind === Kind.Class) return;
    const single = type.kind === Kind.Instance ? this.flow.lookup.singleMethodOf(type.entity!) : undefined;
    for (const callee of single ? [valueFor(single, Kind.Function).wrapping(type)] : calls.functionsOf(type)) {
      for (const binding of calls.bindings(callee, callee.entity!, undefined)) {
        const index = binding.signature!.declaration.parameters?.[position];
        const parameter = index === undefined ? undefined : binding.signature!.at(index);
        if (!parameter?.declaration.type) continue;
        for (const value of types.declaredFor(parameter)) generics.substitute(value, binding, out);
      }
    }
  }

  /** The calls that spell the function's name, or that of its class or of the function that makes it. */
  private findCalls(target: Entity, hops: number): Binding[] {
    const { program, hierarchy, lookup } = this.flow;
    program.readShape(target);
    const { name } = target.declaration;
    const parent = hierarchy.wholeOf(target.parent!);
    const { constructorNames } = target.unit.family.traits;
    const everywhere = (spelled: string): Binding[] => {
      const units = spelled === "" ? [] : program.unitsMentioning(Topic.Called, spelled, target.unit);
      return (units ?? []).flatMap((unit) => this.callsIn(unit, spelled, target, hops));
    };
    if (parent.declaration.kind !== "class" || !constructorNames.includes(name)) {
      const isNested = parent.declaration.kind === "function";
      const found = [
        // A function that is put in a table or handed on is mostly called in its own file.
        ...this.callsIn(target.unit, NO_NAME, target, hops),
        ...(isNested && name ? this.callsIn(target.unit, name, target, hops) : []),
        ...everywhere(isNested ? parent.declaration.name : name),
      ];
      if (parent.parent || !target.unit.family.traits.defaultExport) return found;
      // A function that stands for its whole module is called by any name, or by none.
      const isNew = ({ call }: Binding): boolean =>
        !found.some((each) => each.call!.unit === call!.unit && isSamePlace(each.call!.site, call!.site));
      return [...found, ...everywhere(moduleCalled(target.unit.path)).filter(isNew)];
    }
    const subclasses = hierarchy.descendants(parent);
    if (subclasses.length > MAX_SUBCLASSES_ASKED) return everywhere(parent.declaration.name);
    const sharing = [parent, ...subclasses.filter((each) => lookup.find(each, name).declared.includes(target))];
    const units = new Set([parent, ...subclasses].map(({ unit }) => unit));
    return [
      ...[...new Set(sharing.map(({ declaration }) => declaration.name))].flatMap(everywhere),
      ...[...units].flatMap((unit) => this.callsIn(unit, name, target, hops)),
    ];
  }

  private callsIn(unit: Unit, spelled: string, target: Entity, hops: number, topic?: Topic.CalledBare): Binding[] {
    const { evaluator, calls } = this.flow;
    const out: Binding[] = [];
    for (const site of this.sitesNamed(unit, spelled, topic)) {
      const first = out.length;
      const values = this.expand(evaluator.valuesOf(site.callee, unit, site), hops);
      if (site.callee.op === "member" && values.every(isUnseen) && this.isToldByName(target, spelled, unit)) {
        const receiver = valueFor(target.parent!, Kind.Instance);
        out.push({ receiver, owner: target.parent, signature: target, call: { unit, site } });
      }
      for (const value of values) {
        for (const callee of calls.functionsOf(value)) {
          const isOverridden = callee.entity!.declaration.name === target.declaration.name && callee.entity !== target;
          if (isOverridden ? !calls.overridesOf(callee).includes(target) : callee.entity !== target) continue;
          const [binding] = calls.bindings(callee, target, { unit, site });
          const isNew = out.slice(first).every(({ passesReceiver }) => passesReceiver !== binding!.passesReceiver);
          if (isNew) out.push({ ...binding, signature: target });
        }
      }
    }
    return out;
  }

  /** Whether a call of that name on a value of no known class most likely runs the method, or one of a few. */
  private isToldByName({ declaration, parent }: Entity, spelled: string, unit: Unit): boolean {
    if (spelled !== declaration.name || parent!.declaration.kind !== "class") return false;
    if (!unit.family.traits.telltaleName?.test(spelled)) return false;
    if (this.flow.hierarchy.lineage(parent!).beyond.length > 0) return false;
    const { length } = this.flow.program.entitiesMentioning(Topic.MethodDeclared, spelled, unit);
    return length > 0 && length <= MAX_GUESSES;
  }

  /** Where a function that was passed as an argument is called through the parameter that received it. */
  private callbacksTo(target: Entity, hops: number): Binding[] {
    return this.receivers(target, hops).flatMap(({ parameter }) => {
      const { unit, declaration } = parameter;
      const received = valueFor(parameter, Kind.Argument);
      return this.sitesNamed(unit, declaration.name)
        .filter(({ callee }) => !unit.isLibrary && this.flow.evaluator.valuesOf(callee, unit).includes(received))
        .map((site) => ({ signature: target, call: { unit, site } }));
    });
  }

  private sitesNamed(unit: Unit, name: string, topic: Topic.Called | Topic.CalledBare = Topic.Called): Site[] {
    this.flow.program.tracker.read(namedKey(topic, unit.module.key, name));
    return unit.mentioning(topic, name).map((index) => unit.site(index));
  }
}

function argumentsKey(parameter: Entity, hops: number): number {
  return keyOf(Topic.Arguments, parameter.key + hops);
}

function isSamePlace(a: Site, b: Site): boolean {
  return a.line === b.line && a.column === b.column;
}

function limitedIfArgument(value: Value): Value {
  return value.kind === Kind.Argument ? LIMITED : value;
}
