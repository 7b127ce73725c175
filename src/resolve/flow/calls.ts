import type { Argument } from "../../model/facts";
import { MAX_OVERRIDES_FOLLOWED } from "../limits";
import { fits, isFunction, meantBy, replaces } from "../program/signatures";
import { type Call, type Entity, isType } from "../program/unit";
import type { Flow } from "./flow";
import type { Binding } from "./generics";
import {
  add,
  CALL_STEP,
  HOLLOW,
  isOpen,
  Kind,
  LIMITED,
  Mode,
  outOf,
  PLAIN,
  RESULT,
  RETURNED,
  TYPED_EXTERNAL,
  UNKNOWN,
  type Value,
  valueFor,
} from "./values";

const NO_ENTITIES: readonly Entity[] = [];

/** Says what a call runs, what it passes and what it returns. */
export class Calls {
  constructor(private readonly flow: Flow) {}

  /** The functions that calling the value runs, before any override: itself, constructors or a call method. */
  functionsOf(callee: Value): Value[] {
    const { members, lookup } = this.flow;
    if (callee.kind === Kind.Function) return [callee];
    if (callee.kind !== Kind.Instance && callee.kind !== Kind.Class) return [];
    const type = callee.entity!;
    const { methods, constructorNames } = type.unit.family.traits;
    if (callee.kind === Kind.Instance) {
      const found = members.methods(callee, methods.call);
      return found.length === 0 && methods.otherCall ? members.methods(callee, methods.otherCall) : found;
    }
    const made = valueFor(type, Kind.Instance, callee.mode);
    return constructorNames.flatMap((name) =>
      lookup
        .find(type, name)
        .declared.filter(isFunction)
        .map((each) => valueFor(each, Kind.Function).wrapping(made)),
    );
  }

  /** The methods that may run in place of this one, given its receiver. */
  overridesOf({ entity, inner: receiver }: Value): readonly Entity[] {
    if (!receiver || !isOpen(receiver) || !receiver.entity || entity!.parent!.declaration.kind === "function")
      return NO_ENTITIES;
    const { name, accessor } = entity!.declaration;
    const overrides = this.flow.lookup.overrides(receiver.entity, name);
    if (overrides.length === 0 || this.flow.lookup.isFinal(entity!)) return NO_ENTITIES;
    return overrides.filter(
      (each) => isFunction(each) && each.declaration.accessor === accessor && replaces(each, entity!),
    );
  }

  /** One binding for each signature of `target` that the call may fit. `target` is the callee's own or an override. */
  bindings(callee: Value, target: Entity, call: Call | undefined): Binding[] {
    const { overloads, receiver: takes } = target.declaration;
    const receiver = callee.inner;
    const isUnbound = !receiver || receiver.kind === Kind.Class;
    const isMethod = isType(target.parent!) && target.parent!.declaration.kind !== "object" && !takes;
    const passesReceiver = isUnbound && isMethod && target.unit.family.traits.explicitReceiver;
    const all = overloads?.map((index) => target.at(index)) ?? [target];
    const fitting =
      call && all.length > 1 ? all.filter((each) => fits(each, call.site.args ?? [], passesReceiver)) : all;
    return (fitting.length > 0 ? fitting : all).map((signature) => ({
      receiver,
      owner: target.parent,
      signature,
      call,
      passesReceiver,
    }));
  }

  /** The call's arguments that go to the parameter. A spread among them may hold anything. */
  argumentsFor(parameter: Entity, { signature, call, passesReceiver }: Binding): Argument[] {
    const { name, rest, namedOnly } = parameter.declaration;
    const args = call!.site.args ?? [];
    const last = args.at(-1);
    if (last?.trailing && signature!.declaration.parameters!.at(-1) === parameter.index) return [last];
    const named = args.filter((arg) => arg.name === name && !arg.spread);
    if (named.length > 0 || rest === "named") return named;
    const positional = args.filter((arg) => arg.name === undefined && !arg.trailing);
    const position = signature!.declaration.parameters!.indexOf(parameter.index) + Number(passesReceiver === true);
    if (rest) return positional.slice(position);
    const spread = positional.find((arg, index) => arg.spread && (namedOnly || index <= position));
    return spread ? [spread] : namedOnly ? [] : positional.slice(position, position + 1);
  }

  passedFor(parameter: Entity, binding: Binding): Value[] {
    const { evaluator, containers } = this.flow;
    const { unit } = binding.call!;
    const { rest } = parameter.declaration;
    const gathering =
      rest && containers.libraryInstance(unit.family.traits.classes.tuple, unit, Mode.Exact)?.withSlot(0);
    const out: Value[] = rest === "named" ? [UNKNOWN] : [];
    for (const { value, spread } of this.argumentsFor(parameter, binding)) {
      if (spread && !rest) add(out, UNKNOWN);
      else
        for (const passed of evaluator.valuesOf(value, unit))
          add(out, gathering && !spread ? gathering.wrapping(passed) : passed);
    }
    return out;
  }

  /** @param call left out where the arguments are not known */
  result(callee: Value, call: Call | undefined, out: Value[]): void {
    const { types } = this.flow;
    switch (callee.kind) {
      case Kind.Unknown:
        return add(out, callee);
      case Kind.External:
        if (call?.site.externalResult) return types.evaluate(call.site.externalResult, call.unit, out);
        if (call?.site.kind === "construct" && callee.slot !== PLAIN) return add(out, TYPED_EXTERNAL);
        return add(out, call && isGivenCode(call) ? RETURNED : outOf(callee));
      case Kind.Argument:
        return add(out, callee.after(CALL_STEP));
      case Kind.Signature:
        return callee.slot === RESULT ? add(out, callee.inner!) : undefined;
      case Kind.ClassOf:
        return add(out, callee.inner!);
      case Kind.TypeVariable:
        for (const bound of types.declaredFor(callee.entity!)) this.result(bound, call, out);
        return;
      case Kind.Class:
        return this.constructed(callee, call, out);
      case Kind.Function:
        return this.returned(callee, call, out);
      case Kind.Instance: {
        const methods = this.functionsOf(callee);
        for (const method of methods) this.returned(method, call, out);
        if (methods.length === 0 && callee.mode !== Mode.Added) add(out, UNKNOWN);
      }
    }
  }

  private returned(callee: Value, call: Call | undefined, out: Value[]): void {
    const { evaluator, generics } = this.flow;
    const { type, overloads, abstract } = callee.entity!.declaration;
    // A declared result binds the overrides too.
    const overrides = (type && type.is !== "any") || overloads ? NO_ENTITIES : this.overridesOf(callee);
    const isTooMany = overrides.length > MAX_OVERRIDES_FOLLOWED;
    if (isTooMany) add(out, LIMITED);
    const own = abstract && overrides.length > 0 ? [] : [callee.entity!];
    for (const target of isTooMany ? own : [...own, ...overrides]) {
      for (const binding of this.bindings(callee, target, call)) {
        for (const value of evaluator.held(binding.signature!)) generics.substitute(value, binding, out);
      }
    }
  }

  private constructed(type: Value, call: Call | undefined, out: Value[]): void {
    const { types, generics } = this.flow;
    const instance = valueFor(type.entity!, Kind.Instance, type.mode);
    const variables = call && type.mode !== Mode.Self ? types.parametersOf(type.entity!) : [];
    if (variables.length === 0) return add(out, instance);
    add(out, instance.withSlot(HOLLOW));
    const constructors = this.functionsOf(type);
    const meant = meantBy(
      call!.site,
      constructors.map(({ entity }) => entity!),
    );
    const bindings = constructors.flatMap((each) =>
      meant.includes(each.entity!) ? this.bindings(each, each.entity!, call) : [],
    );
    variables.forEach((variable, slot) => {
      const found: Value[] = [];
      const written = call!.site.typeArgs?.[slot];
      if (written) types.evaluate(written, call!.unit, found);
      else if (variable) for (const binding of bindings) generics.infer(variable, binding, found);
      for (const inner of found) add(out, instance.withSlot(slot).wrapping(inner));
    });
  }
}

/** Even plain data can give back what it is given: `[1, 2].map(() => new Row())`. */
function isGivenCode({ unit, site: { args = [] } }: Call): boolean {
  return args.some(({ value }) => {
    const kind = value.op === "ref" ? unit.facts.declarations[value.to]!.kind : undefined;
    return kind === "function" || kind === "object";
  });
}
