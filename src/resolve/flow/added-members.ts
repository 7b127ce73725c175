import type { Site } from "../../model/facts";
import { Topic } from "../incremental/keys";
import { isTypeVariable, meantBy } from "../program/signatures";
import { spelledName } from "../spelled-name";
import type { Entity, Unit } from "../program/unit";
import type { Flow } from "./flow";
import { EXTERNAL, Kind, RETURNED, type Value, valueFor } from "./values";

/** Finds the members of extensions that their type does not know of: it is external, any type, or not a test's own. */
export class AddedMembers {
  constructor(private readonly flow: Flow) {}

  /** False when the type's own members are to be asked as well. */
  get(owner: Value, name: string, unit: Unit, site: Site | undefined, out: Value[]): boolean {
    const { lookup, members, types } = this.flow;
    if (owner.kind === Kind.TypeVariable) {
      const found = types.declaredFor(owner.entity!).map((bound) => this.get(bound, name, unit, site, out));
      return found.length > 0 && found.every(Boolean);
    }
    const fitting = this.find(owner, name, unit);
    if (fitting.length === 0) return false;
    const type = typeOf(owner);
    if (!type && owner.key === undefined) members.get(owner, name, out);
    for (const member of meantBy(site, fitting))
      members.declared(member, type ? owner : valueFor(member.parent!, Kind.Instance), out);
    return !type || lookup.find(type, name).declared.length === 0;
  }

  find(owner: Value, name: string, unit: Unit): Entity[] {
    const { program, lookup } = this.flow;
    const type = typeOf(owner);
    const hasOwn = type !== undefined && lookup.find(type, name).declared.length > 0;
    const isOutside = owner.kind === Kind.External || owner.kind === Kind.Signature || owner === RETURNED;
    if (type ? hasOwn && (!unit.isTest || type.unit.isTest) : !isOutside) return [];
    // A type does not know of the overloads that tests add to it.
    const candidates = program
      .entitiesMentioning(Topic.Added, name, unit)
      .filter((each) => !hasOwn || each.unit.isTest);
    if (candidates.length === 0) return [];
    if (!type && owner.key === undefined && program.libraryNames(unit.family).has(name)) return [];
    return candidates.filter(({ parent }) => this.extends(parent!, owner));
  }

  private extends(extension: Entity, { entity, key }: Value): boolean {
    const { hierarchy, program } = this.flow;
    program.readShape(extension);
    const { type } = extension.declaration;
    if (!type || isTypeVariable(type, extension.unit)) return true;
    const whole = hierarchy.wholeOf(extension);
    if (entity)
      return (
        hierarchy.lineage(entity).classes.includes(whole) ||
        (whole === extension && this.isAnyType(extension)) ||
        ((whole === extension || whole.unit.isLibrary) && this.mayInherit(entity, extension))
      );
    if (whole !== extension && !whole.unit.isLibrary) return false;
    const conversions = extension.unit.family.traits.overloading?.[key as string] ?? [];
    const name = spelledName(type, extension.unit)!;
    return key === undefined || key === name || conversions.includes(name) || this.isAnyType(extension);
  }

  /** Whether the class has a base outside the project, which may be what the extension is for. */
  private mayInherit(type: Entity, { declaration, unit }: Entity): boolean {
    const { hierarchy } = this.flow;
    const isBuiltIn = Object.hasOwn(unit.family.traits.overloading ?? {}, spelledName(declaration.type, unit) ?? "");
    const hasOutsideBase = (each: Entity): boolean =>
      !each.unit.isLibrary && hierarchy.supertypes(each).includes(EXTERNAL);
    return !isBuiltIn && hierarchy.lineage(type).classes.some(hasOutsideBase);
  }

  private isAnyType({ declaration, unit }: Entity): boolean {
    return unit.family.traits.overloading?.["*"]?.includes(spelledName(declaration.type, unit) ?? "") === true;
  }
}

function typeOf({ kind, entity }: Value): Entity | undefined {
  return kind === Kind.Instance || kind === Kind.Class ? entity : undefined;
}
