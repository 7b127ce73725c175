import type { TypeExpr } from "../../model/facts";
import { Query } from "../incremental/tracker";
import { isExternal } from "../program/modules";
import { withArity } from "../program/signatures";
import { spelledName } from "../spelled-name";
import { Entity, isType, type Unit } from "../program/unit";
import type { Flow } from "./flow";
import {
  add,
  addAll,
  BARE,
  EXTERNAL,
  HOLLOW,
  Kind,
  Mode,
  PLAIN,
  PLAIN_EXTERNAL,
  RECEIVER,
  RESULT,
  TYPED,
  TYPED_EXTERNAL,
  UNKNOWN,
  Value,
  valueFor,
  type Values,
} from "./values";

/** Whether a declared type leaves open which code runs, so that what flows in is worth a look. */
export function isVague(value: Value, isParameter = false): boolean {
  if (value.kind === Kind.Unknown || value.kind === Kind.Signature) return true;
  if (value.kind === Kind.TypeVariable) {
    const bound = value.entity!.declaration.type;
    return bound ? bound.is === "function" : isParameter;
  }
  if (value.kind === Kind.Instance && value.entity!.declaration.isCallable) return true;
  return (
    value.kind === Kind.Instance && value.inner !== undefined && value.entity!.unit.isLibrary && isVague(value.inner)
  );
}

/** Turns a type into the values that it allows. */
export class Types {
  // Values keep what is derived from them, so these must not outlive the resolver.
  private readonly signature = new Value(Kind.Signature);
  private readonly pendingClass = new Value(Kind.ClassOf);
  private readonly external = new Value(Kind.External);
  private readonly typeParameters: Query<Entity, (Entity | undefined)[]>;

  constructor(private readonly flow: Flow) {
    this.typeParameters = new Query(
      flow.program.tracker,
      ({ key }) => key,
      ({ declaration, unit }) =>
        (declaration.typeParameters ?? []).map((name) =>
          flow.names.referents(name, unit).find((referent) => referent instanceof Entity),
        ),
    );
  }

  /** A declaration's annotation or return type, an alias's target, a type parameter's bound, a class's supertypes. */
  declaredFor(entity: Entity): Values {
    const { solver } = this.flow;
    if (solver.isUsable(entity.typeCell)) return solver.read(entity.typeCell, false);
    entity.typeCell = solver.create(entity.key, (out) => {
      const { kind, type, supertypes } = entity.declaration;
      const values = this.valuesOf(supertypes ? { is: "union", of: supertypes } : (type ?? { is: "any" }), entity.unit);
      for (const value of values) {
        if (kind === "typeParameter" && value.kind === Kind.TypeVariable) addAll(out, this.declaredFor(value.entity!));
        else add(out, value);
      }
    });
    return solver.read(entity.typeCell, true);
  }

  valuesOf(type: TypeExpr, unit: Unit): Value[] {
    const out: Value[] = [];
    this.flow.solver.depth++;
    this.evaluate(type, unit, out);
    this.flow.solver.depth--;
    return out;
  }

  evaluate(type: TypeExpr, unit: Unit, out: Value[]): void {
    switch (type.is) {
      case "any":
        return add(out, UNKNOWN);
      case "external":
        return add(out, this.externalAs(type, unit, isBuiltIn(type.name, unit) ? PLAIN : TYPED));
      case "union":
        for (const part of type.of) this.evaluate(part, unit, out);
        return;
      case "named":
        return this.named(type, unit, out);
      case "tuple": {
        const tuple = this.flow.containers.libraryInstance(unit.family.traits.classes.tuple, unit, Mode.Exact);
        if (!tuple) return add(out, EXTERNAL);
        add(out, tuple.withSlot(HOLLOW));
        return type.of.forEach((part, position) => this.fill(tuple.withSlot(0, position), part, unit, out));
      }
      case "function":
        add(out, this.signature);
        this.fill(this.signature.withSlot(RESULT), type.returns, unit, out);
        if (type.receiver) this.fill(this.signature.withSlot(RECEIVER), type.receiver, unit, out);
        return type.parameters.forEach((part, position) =>
          this.fill(this.signature.withSlot(position), part, unit, out),
        );
      case "class":
        for (const value of this.valuesOf(type.of, unit)) add(out, this.classOf(value));
        return;
      case "self":
        return this.flow.evaluator.evaluate({ op: "self", class: type.class }, unit, out);
      case "typeOf":
        return this.flow.evaluator.evaluate(type.of, unit, out);
    }
  }

  /** The values of a function type. */
  signatureOf(parameters: readonly Values[], results: Values): Value[] {
    const fill = (slot: number, values: Values): Value[] =>
      values.map((value) => this.signature.withSlot(slot).wrapping(value));
    return [this.signature, ...fill(RESULT, results), ...parameters.flatMap((values, slot) => fill(slot, values))];
  }

  classOf(value: Value): Value {
    if (value.kind === Kind.Instance)
      return value.mode === Mode.Added ? EXTERNAL : valueFor(value.entity!, Kind.Class, value.mode);
    if (value.kind === Kind.TypeVariable) return this.pendingClass.wrapping(value);
    return value.kind === Kind.External || value.kind === Kind.Unknown ? value : UNKNOWN;
  }

  /** The type parameters of a class, alias or function, in order. */
  parametersOf(owner: Entity): (Entity | undefined)[] {
    return this.typeParameters.get(owner);
  }

  private fill(shell: Value, type: TypeExpr, unit: Unit, out: Value[]): void {
    for (const inner of this.valuesOf(type, unit)) add(out, shell.wrapping(inner));
  }

  /** Its name is kept only where overloads or extensions can tell external types apart. */
  private externalAs(type: TypeExpr, unit: Unit, slot: number): Value {
    const { overloading, extendsAnyType } = unit.family.traits;
    const name = overloading || extendsAnyType ? spelledName(type, unit) : undefined;
    if (name !== undefined) return this.external.withSlot(slot, name);
    return slot === PLAIN ? PLAIN_EXTERNAL : slot === TYPED ? TYPED_EXTERNAL : EXTERNAL;
  }

  private named(written: Extract<TypeExpr, { is: "named" }>, unit: Unit, out: Value[]): void {
    const { name, args } = written;
    const referents = this.flow.names.referents(name, unit, true);
    const types = withArity(referents, args?.length)
      .filter((each) => each instanceof Entity)
      .filter(namesAType);
    if (types.length === 0) {
      if (this.flow.summaries.type(written, unit, out)) return;
      if (referents.includes(EXTERNAL))
        types.push(...this.flow.declaredTypes.typesNamed(written, unit).filter(namesAType));
    }
    if (types.length === 0) {
      const isOwn = !referents.some((each) => (each instanceof Entity ? each.unit.isLibrary : isExternal(each)));
      if (isOwn && !unit.isLibrary) return add(out, UNKNOWN);
      const isPlain = referents.includes(PLAIN_EXTERNAL) || isBuiltIn(spelledName(written, unit) ?? "?", unit);
      // A generic outside type may stand for its argument, as `Mapped[Boat]` does.
      return add(out, this.externalAs(written, unit, isPlain ? PLAIN : args?.length ? BARE : TYPED));
    }
    for (const type of types) {
      if (type.declaration.kind === "typeParameter") add(out, valueFor(type, Kind.TypeVariable));
      else if (type.declaration.kind === "typeAlias") this.aliased(type, args ?? [], unit, out);
      else {
        const instance = valueFor(type, Kind.Instance, Mode.Open);
        add(out, args?.length ? instance.withSlot(HOLLOW) : instance);
        args?.forEach((arg, slot) => this.fill(instance.withSlot(slot), arg, unit, out));
      }
    }
  }

  private aliased(alias: Entity, args: TypeExpr[], unit: Unit, out: Value[]): void {
    const target = this.declaredFor(alias);
    if (args.length === 0) return addAll(out, target);
    const parameters = this.parametersOf(alias);
    const typeArguments = (variable: Entity): Values | undefined => {
      const arg = args[parameters.indexOf(variable)];
      return arg && this.valuesOf(arg, unit);
    };
    for (const value of target) this.flow.generics.substitute(value, { typeArguments }, out);
  }
}

/** A primitive has no name in a language without overloads, and elsewhere one that the language lists. */
function isBuiltIn(name: string | undefined, { family }: Unit): boolean {
  return name === undefined || Object.hasOwn(family.traits.overloading ?? {}, name);
}

function namesAType(entity: Entity): boolean {
  const { kind } = entity.declaration;
  return kind === "typeAlias" || kind === "typeParameter" || (isType(entity) && kind !== "object");
}
