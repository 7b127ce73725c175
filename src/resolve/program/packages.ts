import { getOrCreate } from "../../model/collections";
import type { Expr } from "../../model/facts";
import { BARE, EXTERNAL, Kind, Mode, Value } from "../flow/values";
import { textKey, Topic } from "../incremental/keys";
import { PairQuery } from "../incremental/tracker";
import { packagedName, SHARED_OPENS } from "../mentions";
import type { Referent } from "./modules";
import type { Asker, Program } from "./program";
import { isFunction, replaces, withoutAnnounced } from "./signatures";
import { Entity, type Unit } from "./unit";

/** Namespaces that files join by naming them, and types that are declared in several places. */
export class Packages {
  private readonly interned = new Map<string, Value>();
  /** By who asks, as the root package that it sees, and the name that the parts share. */
  private readonly parts: PairQuery<Value, string, Entity[]>;

  constructor(private readonly program: Program) {
    this.parts = new PairQuery(
      program.tracker,
      (_, name) => textKey(Topic.Parts, name),
      ({ module }, name) => this.findParts(name, { family: module!.family, isTest: module!.isTest! }),
    );
  }

  /** Tests see a package of their own, which has what they declare as well. */
  named(name: string, { family, isTest }: Asker): Value {
    const module = { family, files: [], package: name, isTest };
    return getOrCreate(
      this.interned,
      `${family.id} ${isTest} ${name}`,
      () => new Value(Kind.Module, undefined, Mode.Exact, BARE, undefined, undefined, module),
    );
  }

  /** Libraries add to packages too, so what no file declares is external. */
  member(name: string, member: string, asker: Asker): Referent[] {
    const declared = this.program
      .entitiesMentioning(Topic.Packaged, packagedName(name, member), asker)
      .filter(({ declaration }) => declaration.name === member);
    if (declared.length > 0) return [...withoutAnnounced(declared)];
    const inner = name ? `${name}.${member}` : member;
    return [
      this.program.pathsMentioning(Topic.Package, inner, asker)!.length > 0 ? this.named(inner, asker) : EXTERNAL,
    ];
  }

  /** What the files of the package open for all of them. */
  sharedOpens(name: string, asker: Asker): Expr[] {
    return this.program
      .entitiesMentioning(Topic.Packaged, packagedName(name, SHARED_OPENS), asker)
      .flatMap(({ declaration }) => declaration.sharedOpens ?? []);
  }

  /** The file that stands for the package as a whole. */
  firstFile(name: string, asker: Asker): string | undefined {
    return this.program.pathsMentioning(Topic.Packaged, packagedName(name, ""), asker)!.sort()[0];
  }

  /** All the declarations of a type, the one that stands for it first. */
  partsOf(type: Entity): readonly Entity[] {
    const { partOf } = type.declaration;
    if (partOf === undefined || type.unit.isLibrary) return [type];
    return this.parts.get(this.named("", type.unit), partOf);
  }

  private findParts(partOf: string, asker: Asker): Entity[] {
    const parts = this.program.entitiesMentioning(Topic.Part, partOf, asker);
    // A type is at home in the file that is named after it.
    const rank = ({ unit, declaration }: Entity): number =>
      4 * Number(!declaration.symbol) +
      2 * Number(unit.isTest) +
      Number(letters(unit.module.declaration.name) !== letters(declaration.name));
    return parts.filter(({ declaration }) => declaration.partOf === partOf).sort((a, b) => rank(a) - rank(b));
  }

  /** What a declaration that is one of several stands for: its package, or its type's first part. */
  whole(entity: Entity): Referent {
    const { kind, package: name, partOf } = entity.declaration;
    if (kind === "namespace" && name !== undefined && !entity.unit.isLibrary) return this.named(name, entity.unit);
    return partOf === undefined ? entity : this.partsOf(entity)[0]!;
  }

  /** Programs that share a repository repeat each other's names, and each means its own: the nearest by folder. */
  nearestTo(user: Unit, found: readonly Referent[]): readonly Referent[] {
    if (found.length < 2) return found;
    const entities = found.filter((each) => each instanceof Entity);
    // A module that every file opens again is one thing, however many parts it has.
    const partOf = entities[0]?.declaration.partOf;
    if (partOf !== undefined && found.every((each) => each instanceof Entity && each.declaration.partOf === partOf))
      return [entities.find(({ unit }) => unit === user) ?? entities.find(({ unit }) => unit.isTest) ?? entities[0]!];
    const closeness = new Map(entities.map((each) => [each, this.closeness(user, each)]));
    const isOutdone = (entity: Entity): boolean =>
      entities.some((other) => closeness.get(other)! > closeness.get(entity)! && areRivals(entity, other));
    return found.filter((each) => !(each instanceof Entity) || !isOutdone(each));
  }

  private closeness(user: Unit, { unit, declaration }: Entity): number {
    const { loader } = user.family.modules;
    const steps = sharedSteps(user.path, unit.path);
    const namespace = loader && unit.facts.declarations[declaration.parent]?.package;
    if (namespace === undefined) return steps;
    if (unit === user) return Infinity;
    const { tree } = this.program;
    if (!loader!.loads({ file: unit.path, namespace, name: declaration.name }, user.path, tree)) return steps;
    return steps + (loader!.isReliedOnBy(user.path, tree) ? user.path.length : 0.5);
  }
}

/** Whether only one of the two can be in one program. */
function areRivals(a: Entity, b: Entity): boolean {
  // `Box` and `Box<T>` are two types.
  if (!isFunction(a) && a.declaration.typeParameters?.length !== b.declaration.typeParameters?.length) return false;
  return a.declaration.kind === b.declaration.kind && (!isFunction(a) || (replaces(a, b) && replaces(b, a)));
}

function sharedSteps(a: string, b: string): number {
  const [left, right] = [a.split("/"), b.split("/")];
  const differing = left.findIndex((step, index) => step !== right[index]);
  return differing < 0 ? left.length : differing;
}

function letters(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}
