import type { Site } from "../../model/facts";
import { Topic } from "../incremental/keys";
import { isTypeVariable, meantBy } from "../program/signatures";
import { spelledName } from "../spelled-name";
import type { Entity, Unit } from "../program/unit";
import type { Flow } from "./flow";
import { Kind, RETURNED, type Value, valueFor } from "./values";

/** Finds the members of extensions that their type does not know of: it is external, any type, or not a test's own. */
export class AddedMembers {
  constructor(private readonly flow: Flow) {}

  /** False when the type's own members are to be asked as well. */
  get(owner: Value, name: string, unit: Unit, site: Site | undefined, out: Value[]): boolean {
    const { program, lookup, members } = this.flow;
    const type = owner.kind === Kind.Instance || owner.kind === Kind.Class ? owner.entity : undefined;
    const hasOwn = type !== undefined && lookup.find(type, name).declared.length > 0;
    if (type ? hasOwn && (!unit.isTest || type.unit.isTest) : owner.kind !== Kind.External && owner !== RETURNED)
      return false;
    // A type does not know of the overloads that tests add to it.
    const candidates = program
      .entitiesMentioning(Topic.Added, name, unit)
      .filter((each) => !hasOwn || each.unit.isTest);
    if (candidates.length === 0) return false;
    const isNameless = !type && owner.key === undefined;
    if (isNameless && program.libraryNames(unit.family).has(name)) return false;
    const fitting = candidates.filter(({ parent }) => this.extends(parent!, owner));
    if (isNameless) members.get(owner, name, out);
    for (const member of meantBy(site, fitting)) {
      members.declared(member, type ? owner : valueFor(member.parent!, Kind.Instance), out);
    }
    return fitting.length > 0 && !hasOwn;
  }

  private extends(extension: Entity, { entity, key }: Value): boolean {
    const { hierarchy, program } = this.flow;
    program.readShape(extension);
    const { type } = extension.declaration;
    if (!type || isTypeVariable(type, extension.unit)) return true;
    const whole = hierarchy.wholeOf(extension);
    if (entity)
      return hierarchy.lineage(entity).classes.includes(whole) || (whole === extension && this.isAnyType(extension));
    if (whole !== extension && !whole.unit.isLibrary) return false;
    const conversions = extension.unit.family.traits.overloading?.[key as string] ?? [];
    const name = spelledName(type, extension.unit)!;
    return key === undefined || key === name || conversions.includes(name) || this.isAnyType(extension);
  }

  private isAnyType({ declaration, unit }: Entity): boolean {
    return unit.family.traits.overloading?.["*"]?.includes(spelledName(declaration.type, unit) ?? "") === true;
  }
}
