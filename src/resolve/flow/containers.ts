import type { Expr, Slice } from "../../model/facts";
import { MAX_KEYED_ITEMS } from "../limits";
import { ANY_CALL } from "../program/signatures";
import type { Entity, Unit } from "../program/unit";
import type { Flow } from "./flow";
import {
  add,
  AFFIX_STEP,
  AWAIT_STEP,
  CALL_STEP,
  ELEMENT_STEP,
  EXTERNAL,
  HOLLOW,
  INDEX_STEP,
  Kind,
  METHOD_STEP,
  Mode,
  outOf,
  RETURNED,
  UNKNOWN,
  type Value,
  valueFor,
} from "./values";

/** Puts values into collections and takes them out again. */
export class Containers {
  constructor(private readonly flow: Flow) {}

  libraryInstance(name: string, unit: Unit, mode: Mode): Value | undefined {
    const type = this.flow.modules.libraryClass(unit.family, name);
    return type && valueFor(type, Kind.Instance, mode);
  }

  literal({ class: name, items, added }: Extract<Expr, { op: "collection" }>, unit: Unit, out: Value[]): void {
    const collection = this.libraryInstance(name, unit, added ? Mode.Added : Mode.Exact);
    if (!collection) return add(out, EXTERNAL);
    if (!added) add(out, collection.withSlot(HOLLOW));
    for (const { slot, key, value } of items) {
      const shell = collection.withSlot(slot, items.length > MAX_KEYED_ITEMS ? undefined : key);
      for (const inner of this.flow.evaluator.valuesOf(value, unit)) add(out, shell.wrapping(inner));
    }
  }

  element(value: Value, out: Value[]): void {
    for (const instance of this.instances(value, ELEMENT_STEP, out)) {
      const { methods } = instance.entity!.unit.family.traits;
      if (this.unwrap(instance, "iterable", out)) continue;
      const iterators = this.resultOf(instance, methods.iterate);
      if (!iterators) add(out, this.beyond(instance.entity!));
      for (const iterator of (iterators ?? []).flatMap((each) => this.instances(each, ELEMENT_STEP, out))) {
        if (this.unwrap(iterator, "iterable", out)) continue;
        for (const next of this.resultOf(iterator, methods.next) ?? [UNKNOWN]) add(out, next);
      }
    }
  }

  index(value: Value, key: string | number | undefined, out: Value[]): void {
    const { members } = this.flow;
    // Subscripting a generic class gives that class.
    if (value.kind === Kind.Class) return add(out, value);
    if (value.kind === Kind.Module || value.kind === Kind.Namespace) return members.startingWith(value, "", out);
    for (const instance of this.instances(value, INDEX_STEP + (key === undefined ? "" : JSON.stringify(key)), out)) {
      const isOtherKey = key !== undefined && instance.key !== undefined && instance.key !== key;
      if (isOtherKey && !(typeof key === "number" && key < 0)) continue;
      const type = instance.entity!;
      const results = this.resultOf(instance, type.unit.family.traits.methods.index);
      if (results) for (const result of results) add(out, result);
      else if (type.declaration.kind === "object") members.startingWith(instance, "", out);
      else if (type.unit.family.traits.pointerArithmetic) add(out, instance);
      else if (!this.unwrap(instance, "iterable", out)) add(out, this.beyond(type));
    }
  }

  /** @param otherwise what slicing gives of anything but a library's sequence */
  slice(otherwise: Expr[], { of, start, end = Infinity }: Slice, unit: Unit, out: Value[]): void {
    const { evaluator } = this.flow;
    const sliced = (of ? [of] : otherwise).flatMap((each) => evaluator.valuesOf(each, unit));
    const isSequence = ({ kind, entity }: Value): boolean => kind === Kind.Instance && entity!.unit.isLibrary;
    for (const value of sliced) {
      const { entity, mode, slot, key, inner } = value;
      if (!isSequence(value) || typeof key !== "number" || !inner) {
        if (!of || isSequence(value)) add(out, value);
      } else if (start === undefined || (start <= key && key < end)) {
        const moved = start === undefined ? undefined : key - start;
        add(out, valueFor(entity!, Kind.Instance, mode).withSlot(slot, moved).wrapping(inner));
      }
    }
    if (of && !sliced.every(isSequence)) for (const each of otherwise) evaluator.evaluate(each, unit, out);
  }

  awaited(value: Value, out: Value[], via?: string): void {
    const methods = via && value.kind === Kind.Instance ? this.flow.members.methods(value, via) : [];
    const own = methods.filter(({ entity }) => !entity!.declaration.parameters?.length);
    if (own.length > 0) for (const method of own) this.flow.calls.result(method, undefined, out);
    else if (value.kind === Kind.Argument) add(out, value.after(AWAIT_STEP));
    else if (value.kind !== Kind.Instance || !this.unwrap(value, "awaitable", out)) {
      const method =
        value.kind === Kind.Instance &&
        value.entity!.unit.isInstalled &&
        value.entity!.unit.family.traits.methods.await;
      const generators = method ? this.resultOf(value, method) : undefined;
      if (!generators) add(out, value);
      for (const each of generators ?? [])
        if (each.kind === Kind.Unknown || each.slot === 2) add(out, each.inner ?? each);
    }
  }

  /** Does to the value what was done to the argument that it is passed for, in the file `unit`. */
  step(value: Value, step: string, out: Value[], unit?: Unit): void {
    const operand = step.slice(1);
    if (step === CALL_STEP) this.flow.calls.result(value, undefined, out);
    else if (step === ELEMENT_STEP) this.element(value, out);
    else if (step === AWAIT_STEP) this.awaited(value, out);
    else if (step.startsWith(AFFIX_STEP)) {
      const [prefix, suffix] = operand.split(AFFIX_STEP);
      this.flow.members.startingWith(value, prefix!, out, suffix);
    } else if (step.startsWith(INDEX_STEP))
      this.index(value, operand ? (JSON.parse(operand) as string | number) : undefined, out);
    else {
      const site = step.startsWith(METHOD_STEP) ? ANY_CALL : undefined;
      if (!unit?.family.traits.extendsAnyType || !this.flow.addedMembers.get(value, operand, unit, site, out))
        this.flow.members.get(value, operand, out, site);
    }
  }

  /** The instances that the value is. For anything else, the outcome of the step goes straight to `out`. */
  private instances(value: Value, step: string, out: Value[]): Value[] {
    if (value.kind === Kind.Instance) return [value];
    if (value.kind === Kind.TypeVariable) {
      return this.flow.types.declaredFor(value.entity!).flatMap((bound) => this.instances(bound, step, out));
    }
    if (value.kind === Kind.Argument) add(out, value.after(step));
    else add(out, value.kind === Kind.External ? outOf(value) : value.kind === Kind.Unknown ? value : UNKNOWN);
    return [];
  }

  /** Takes out the type argument that the instance has as that library class. False when it is no such thing. */
  private unwrap(instance: Value, role: "iterable" | "awaitable", out: Value[]): boolean {
    const { family } = instance.entity!.unit;
    const wrapper = this.flow.modules.libraryClass(family, family.traits.classes[role]);
    if (!wrapper || !this.flow.hierarchy.lineage(instance.entity!).classes.includes(wrapper)) return false;
    this.flow.generics.typeArgument(instance, wrapper, 0, out);
    return true;
  }

  /** Undefined when the instance has no such method. */
  private resultOf(instance: Value, method: string): Value[] | undefined {
    const methods = this.flow.members.methods(instance, method);
    if (methods.length === 0) return undefined;
    const results: Value[] = [];
    for (const each of methods) this.flow.calls.result(each, undefined, results);
    return results;
  }

  private beyond(type: Entity): Value {
    return type.unit.isLibrary ? RETURNED : UNKNOWN;
  }
}
