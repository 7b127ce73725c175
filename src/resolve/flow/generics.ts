import { namedKey, Topic } from "../incremental/keys";
import type { Lineage } from "../program/hierarchy";
import type { Call, Entity } from "../program/unit";
import type { Flow } from "./flow";
import { NamedCells } from "./solver";
import {
  add,
  addAll,
  ANY_NAME,
  BARE,
  ELEMENT_STEP,
  isOpen,
  Kind,
  Mode,
  outOf,
  RESULT,
  UNKNOWN,
  type Value,
  valueFor,
  type Values,
} from "./values";

/** What is known where a declaration is used: enough to replace its type variables, its receiver and its parameters. */
export interface Binding {
  receiver?: Value;
  /** The class that declares the member. */
  owner?: Entity;
  /** The function being called, or the overload of it that the call fits. */
  signature?: Entity;
  call?: Call;
  /** The call's first argument is the receiver. */
  passesReceiver?: boolean;
  typeArguments?(variable: Entity): Values | undefined;
}

/** Makes a declaration's values specific to one use of it. */
export class Generics {
  private readonly inheritedArguments = new NamedCells<Entity>();

  constructor(private readonly flow: Flow) {}

  substitute(value: Value, binding: Binding, out: Value[]): void {
    if (!value.isTemplate) return add(out, value);
    if (value.kind === Kind.TypeVariable) return this.typeVariable(value, binding, out);
    if (value.kind === Kind.Argument) return this.argument(value, binding, out);
    if (!value.inner) return add(out, this.receiverAs(value, binding));
    const inners: Value[] = [];
    this.substitute(value.inner, binding, inners);
    for (const inner of inners)
      if (value.slot !== ANY_NAME || this.mayRun(inner, value.entity!))
        add(out, value.kind === Kind.ClassOf ? this.flow.types.classOf(inner) : value.shell!.wrapping(inner));
    // A method stays callable though nothing is known of what it was taken from.
    if (value.kind === Kind.Function && value.inner.inner) add(out, value.shell!.wrapping(value.inner.shell!));
  }

  /** What the instance has for a type parameter of its class or of an ancestor. */
  typeArgument(instance: Value, ancestor: Entity, slot: number, out: Value[]): void {
    const { hierarchy, types, solver } = this.flow;
    const type = instance.entity!;
    if (type === ancestor) {
      if (instance.slot === slot && instance.inner) return add(out, instance.inner);
      if (instance.slot !== BARE) return;
      const variable = types.parametersOf(type)[slot];
      if (!variable) return add(out, UNKNOWN);
      return instance.mode === Mode.Self
        ? add(out, valueFor(variable, Kind.TypeVariable))
        : addAll(out, types.declaredFor(variable));
    }
    if (!hierarchy.lineage(type).classes.includes(ancestor)) return;
    const name = `${ancestor.key} ${slot}`;
    const inherited = this.inheritedArguments.read(
      solver,
      type,
      name,
      namedKey(Topic.Attribute, type.key, name),
      (found) => {
        const supertypes = hierarchy
          .lineage(type)
          .bodies[0]!.flatMap((body) => (body.declaration.supertypes ? types.declaredFor(body) : []));
        for (const supertype of supertypes) {
          if (supertype.kind === Kind.Instance) this.typeArgument(supertype, ancestor, slot, found);
        }
      },
    );
    for (const value of inherited) this.substitute(value, { receiver: instance, owner: type }, out);
  }

  /** What the call's arguments say of a type variable that the signature's parameters mention. */
  infer(variable: Entity, binding: Binding, out: Value[]): void {
    const { types, calls } = this.flow;
    const signature = binding.signature!;
    for (const index of signature.declaration.parameters ?? []) {
      const parameter = signature.at(index);
      if (!parameter.declaration.type) continue;
      const patterns = types.declaredFor(parameter).filter((pattern) => innermost(pattern).entity === variable);
      if (patterns.length === 0) continue;
      for (const passed of calls.passedFor(parameter, binding))
        for (const pattern of patterns) this.match(pattern, passed, out);
    }
  }

  /** A base class may pick a method from all its subclasses, of which one receiver has only some. */
  private mayRun(receiver: Value, method: Entity): boolean {
    const { hierarchy } = this.flow;
    const type = receiver.entity;
    if (receiver.kind !== Kind.Instance) return true;
    const declares = ({ classes }: Lineage): boolean => classes.includes(method.parent!);
    if (method.parent!.declaration.kind !== "class" || declares(hierarchy.lineage(type!))) return true;
    if (!isOpen(receiver)) return false;
    const { descendants, mixing } = hierarchy.family(type!);
    return descendants.includes(method.parent!) || mixing.some(declares);
  }

  private typeVariable(value: Value, binding: Binding, out: Value[]): void {
    const { types } = this.flow;
    const variable = value.entity!;
    const { receiver, owner, signature, call } = binding;
    const given = binding.typeArguments?.(variable);
    if (given) return addAll(out, given);
    const slot = owner ? types.parametersOf(owner).indexOf(variable) : -1;
    if (slot >= 0 && receiver?.kind === Kind.Instance)
      return this.typeArgument(receiver, this.flow.hierarchy.wholeOf(owner!), slot, out);
    if (!signature || !call) return add(out, value);
    const written = call.site.typeArgs?.[slot >= 0 ? slot : types.parametersOf(signature).indexOf(variable)];
    if (written) return types.evaluate(written, call.unit, out);
    this.infer(variable, binding, out);
    const { expected } = variable.declaration;
    for (const each of expected ? types.valuesOf(expected, variable.unit) : []) this.substitute(each, binding, out);
  }

  private argument(value: Value, binding: Binding, out: Value[]): void {
    if (!binding.call || value.entity!.parent !== binding.signature) return add(out, value);
    if (!value.inner) return addAll(out, this.flow.calls.passedFor(value.entity!, binding));
    const before: Value[] = [];
    this.argument(value.inner, binding, before);
    for (const each of before) this.flow.containers.step(each, value.key as string, out, value.entity!.unit);
  }

  private receiverAs(self: Value, { receiver, passesReceiver }: Binding): Value {
    if (!receiver?.entity) return self;
    const { entity, kind, mode } = receiver;
    if (kind === Kind.Super) return valueFor(entity, self.kind, Mode.Self);
    const isOwn =
      (kind === Kind.Instance || kind === Kind.Class) &&
      this.flow.hierarchy.lineage(entity).classes.includes(self.entity!);
    if (!isOwn || passesReceiver) return valueFor(self.entity!, self.kind, Mode.Open);
    return kind === self.kind ? receiver : valueFor(entity, self.kind, mode);
  }

  /** What a function returns, where the pattern is the type argument that its interface's one method returns. */
  private resultAs(pattern: Value, passed: Value, out: Value[]): void {
    const { lookup, types, calls } = this.flow;
    const method = lookup.singleMethodOf(pattern.entity!);
    const variable = types.parametersOf(pattern.entity!)[pattern.slot];
    if (method && variable && types.declaredFor(method).some(({ entity }) => entity === variable))
      calls.result(passed, undefined, out);
  }

  /** Finds the part of `passed` that stands where the pattern has its type variable. */
  private match(pattern: Value, passed: Value, out: Value[]): void {
    if (!pattern.inner || passed.kind === Kind.Unknown || passed.kind === Kind.External)
      return add(out, pattern.inner && passed.kind === Kind.External ? outOf(passed) : passed);
    const parts: Value[] = [];
    if (pattern.kind === Kind.Signature) {
      if (pattern.slot === RESULT) this.flow.calls.result(passed, undefined, parts);
    } else if (pattern.kind === Kind.ClassOf) this.flow.calls.result(passed, undefined, parts);
    // A generic interface that a class fits stands for its constructor, as `Type<T>` does.
    else if (
      passed.kind === Kind.Class &&
      pattern.entity!.unit.isInstalled &&
      pattern.entity!.declaration.kind === "interface"
    )
      parts.push(valueFor(passed.entity!, Kind.Instance, passed.mode));
    else if (passed.kind === Kind.Function) this.resultAs(pattern, passed, parts);
    else if (passed.kind === Kind.Argument)
      parts.push(pattern.entity!.unit.isLibrary ? passed.after(ELEMENT_STEP) : UNKNOWN);
    else if (passed.kind === Kind.Instance) {
      const isOtherPosition = pattern.key !== undefined && passed.key !== undefined && pattern.key !== passed.key;
      const { iterable } = pattern.entity!.unit.family.traits.classes;
      if (pattern.entity!.unit.isLibrary && pattern.entity!.declaration.name === iterable)
        this.flow.containers.element(passed, parts);
      else if (!isOtherPosition) this.typeArgument(passed, pattern.entity!, pattern.slot, parts);
    }
    for (const part of parts) this.match(pattern.inner, part, out);
  }
}

function innermost(value: Value): Value {
  return value.inner ? innermost(value.inner) : value;
}
