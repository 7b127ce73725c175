/** Compares functions by what their declarations spell, which needs no evaluation. */
import { UNKNOWN } from "../../model/expressions";
import type { Argument, Declaration, Expr, Site, TypeExpr } from "../../model/facts";
import { spelledName } from "../spelled-name";
import type { Referent } from "./modules";
import { Entity, type Unit } from "./unit";

export function isFunction(entity: Entity): boolean {
  return entity.declaration.kind === "function";
}

/** Whether it is used by calling it, and not by naming it. */
export function isCalled(entity: Entity): boolean {
  return isFunction(entity) && !entity.declaration.accessor;
}

export function parametersOf(signature: Entity): Entity[] {
  return (signature.declaration.parameters ?? []).map((index) => signature.at(index));
}

/** Whether it takes that many arguments. */
export function fits(signature: Entity, args: readonly Argument[], passesReceiver = false): boolean {
  if (args.some((arg) => arg.spread)) return true;
  const parameters = parametersOf(signature).map(({ declaration }) => declaration);
  const required = parameters.filter(({ optional, rest }) => !optional && !rest).length;
  const count = args.length - Number(passesReceiver);
  return count >= required && (count <= parameters.length || parameters.some(({ rest }) => rest));
}

/** A call whose arguments are not known. */
export const ANY_CALL: Site = {
  kind: "call",
  owner: 0,
  callee: UNKNOWN,
  args: [{ value: UNKNOWN, spread: true }],
  line: 0,
  column: 0,
};

/** What to choose by where the expression is not called, and yet can only name a method. */
export function impliedCall(expr: Expr): Site | undefined {
  return expr.op === "member" && expr.isMethod ? ANY_CALL : undefined;
}

/** Of the declarations that share a name, those that a call, or else any other use, can mean. */
export function meantBy<T extends Referent>(site: Site | undefined, found: readonly T[]): readonly T[] {
  const [first] = found;
  if (found.length < 2 || !(first instanceof Entity)) return found;
  const { separateFields, overloading } = first.unit.family.traits;
  const isCallable = (each: Referent): each is Entity => each instanceof Entity && isCalled(each);
  if (separateFields) found = preferring(found, (each) => isCallable(each) === (site?.kind === "call"));
  if (!overloading || !site) return found;
  const args = site.args ?? [];
  // A prototype may have defaults that its definition does not repeat.
  const hasRoom = (each: Entity): boolean => parametersOf(each).length >= args.length;
  const suits = (each: Entity): boolean =>
    (fits(each, args) && hasLabels(each, args)) || (mayHaveAnnouncedDefaults(each) && hasRoom(each));
  const test = found.some((each) => isCallable(each) && suits(each)) ? suits : hasRoom;
  return preferring(found, (each) => !isCallable(each) || test(each));
}

export function mayHaveAnnouncedDefaults({ unit, parent, declaration }: Entity): boolean {
  return (
    unit.family.traits.announcesDefaults === true && !declaration.prototype && parent!.declaration.kind !== "class"
  );
}

/** Of the types that share a name, those with that many type parameters. */
export function withArity(found: readonly Referent[], count = 0): readonly Referent[] {
  if (found.length < 2 || !(found[0] instanceof Entity) || !found[0].unit.family.traits.overloading) return found;
  return preferring(
    found,
    (each) => each instanceof Entity && (each.declaration.typeParameters?.length ?? 0) === count,
  );
}

/** Whether each argument that must be passed by name is, and each name is a parameter's. */
function hasLabels(signature: Entity, args: readonly Argument[]): boolean {
  const parameters = parametersOf(signature).map(({ declaration }) => declaration);
  const needed = (args.at(-1)?.trailing ? parameters.slice(0, -1) : parameters).filter(
    (each) => each.namedOnly && !each.optional && !each.rest,
  );
  return (
    needed.every(({ name }) => args.some((arg) => arg.name === name)) &&
    args.every(({ name }) => name === undefined || parameters.some((each) => each.name === name))
  );
}

export function preferring<T>(items: readonly T[], isPreferred: (item: T) => boolean): readonly T[] {
  const preferred = items.filter(isPreferred);
  return preferred.length > 0 ? preferred : items;
}

/** Leaves out each prototype whose definition is there too. */
export function withoutAnnounced<T extends Referent>(found: readonly T[]): readonly T[] {
  const isPrototype = (each: Referent): each is Entity => each instanceof Entity && each.declaration.prototype === true;
  if (found.length < 2 || !found.some(isPrototype)) return found;
  const definitions = found.flatMap((each) => (each instanceof Entity && !each.declaration.prototype ? [each] : []));
  return found.filter(
    (each) => !isPrototype(each) || !definitions.some(({ declaration }) => isSameShape(declaration, each.declaration)),
  );
}

/** Types are not compared, since a prototype and its definition often spell them differently. */
export function isSameShape(a: Declaration, b: Declaration): boolean {
  return a.kind === b.kind && (a.parameters?.length ?? 0) === (b.parameters?.length ?? 0);
}

/** Whether `method` takes the place of `base`, which has its name, rather than overloading it. */
export function replaces(method: Entity, base: Entity): boolean {
  if (!isFunction(method) || !isFunction(base))
    return !method.unit.family.traits.separateFields || !isFunction(method) === !isFunction(base);
  const { overloading, separateStatics } = method.unit.family.traits;
  if (!overloading) return !separateStatics || method.declaration.receiver === base.declaration.receiver;
  return parametersOf(method).length === parametersOf(base).length && startsWith(base, method);
}

/** Whether the parameters of `whole` begin with those of `part`. */
export function startsWith(whole: Entity, part: Entity): boolean {
  const longer = parametersOf(whole);
  return parametersOf(part).every(
    ({ declaration }, index) =>
      index < longer.length && isSpelledAlike(declaration.type, part.unit, longer[index]!.declaration.type, whole.unit),
  );
}

/** A type variable of the base class stands for whatever the subtype has in its place. A method's stays a variable. */
function isSpelledAlike(own: TypeExpr | undefined, unit: Unit, base: TypeExpr | undefined, baseUnit: Unit): boolean {
  const [name, baseName] = [spelledName(own, unit), spelledName(base, baseUnit)];
  if (own?.is === "function" && base?.is === "function") return own.parameters.length === base.parameters.length;
  if (name === undefined || baseName === undefined) return true;
  if (isTypeVariable(base!, baseUnit)) return !isMethodsVariable(base!, baseUnit) || isTypeVariable(own!, unit);
  if (name !== baseName) return false;
  if (own?.is !== "named" || base?.is !== "named") return true;
  return (own.args ?? []).every((arg, slot) => isSpelledAlike(arg, unit, base.args?.[slot], baseUnit));
}

function isMethodsVariable(type: TypeExpr, { facts: { declarations } }: Unit): boolean {
  const variable = type.is === "named" && type.name.op === "ref" ? declarations[type.name.to] : undefined;
  return variable !== undefined && declarations[variable.parent]!.kind === "function";
}

export function isTypeVariable(type: TypeExpr, unit: Unit): boolean {
  return (
    type.is === "named" && type.name.op === "ref" && unit.facts.declarations[type.name.to]!.kind === "typeParameter"
  );
}
