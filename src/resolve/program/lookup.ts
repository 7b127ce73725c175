import { add, addAll, type Value } from "../flow/values";
import type { Gates } from "../incremental/gates";
import { keyOf, namedKey, Topic } from "../incremental/keys";
import { PairQuery, Query } from "../incremental/tracker";
import type { Hierarchy, Lineage } from "./hierarchy";
import type { Program } from "./program";
import { isCalled, isFunction, isSameShape, replaces, withoutAnnounced } from "./signatures";
import type { Entity } from "./unit";

export interface Found {
  /** What the nearest class that declares the name has under it: a getter with its setter, say. */
  declared: Entity[];
  /** The fields of that name that methods assign, in the class and all its ancestors. */
  fields: Entity[];
  /** What it may be when both are empty. */
  beyond: Value[];
  /** Whether any code assigns a member of that name from outside its class. */
  isStored: boolean;
}

/** Past this many classes, one dependency on a member's name stands for one on each class, and any namesake upsets it. */
const MAX_CLASSES_TRACKED = 32;

/** Finds a class's members up and down its hierarchy. */
export class Lookup {
  private readonly found: PairQuery<Entity, string, Found>;
  private readonly overriding: PairQuery<Entity, string, Entity[]>;
  private readonly following: PairQuery<Entity, string, Entity[]>;
  private readonly reaching: PairQuery<Entity, string, boolean>;
  private readonly abstractness: Query<Entity, boolean>;

  constructor(
    private readonly program: Program,
    private readonly hierarchy: Hierarchy,
    gates: Gates,
  ) {
    const byMember = <T>(topic: Topic, answer: (type: Entity, name: string) => T): PairQuery<Entity, string, T> =>
      new PairQuery(program.tracker, (type, name) => namedKey(topic, type.key, name), answer);
    const atGate = (
      topic: Topic,
      answer: (type: Entity, name: string) => Entity[],
    ): PairQuery<Entity, string, Entity[]> =>
      byMember(topic, (entity, detail) =>
        gates.answer(namedKey(topic, entity.key, detail), { topic, entity, detail }, () => answer(entity, detail)),
      );
    this.found = byMember(Topic.Member, (type, name) => this.findMember(type, name));
    this.overriding = atGate(Topic.Overrides, (type, name) => this.findOverrides(type, name));
    this.following = atGate(Topic.Following, (type, name) => this.findFollowing(type, name));
    this.reaching = byMember(Topic.Concrete, (type, name) => this.findConcreteHeir(type, name));
    this.abstractness = new Query(
      program.tracker,
      (type) => keyOf(Topic.Concrete, type.key),
      (type) => this.leavesMethods(type),
    );
  }

  find(type: Entity, name: string): Found {
    return this.found.get(type, name);
  }

  /** What the class itself would have inherited. */
  inherited(type: Entity, name: string): Entity[] {
    return this.findIn(this.hierarchy.lineage(type).bodies.slice(1), name).declared;
  }

  /** What `super` may reach. In a subclass with several bases, that can be a sibling of the class. */
  afterClass(type: Entity, name: string): readonly Entity[] {
    return this.following.get(type, name);
  }

  /** The other declarations of the name that a subclass may use, its own or from another of its bases. */
  overrides(type: Entity, name: string): readonly Entity[] {
    const descendants = this.hierarchy.descendants(type);
    return descendants.length === 0 ? descendants : this.overriding.get(type, name);
  }

  /** Whether the type, or a descendant that can be instantiated, uses the type's own version of the member. */
  isUsedByConcrete(type: Entity, name: string): boolean {
    return !this.abstractness.get(type) || this.reaching.get(type, name);
  }

  /** Whether a call runs it whatever subtypes declare. A definition outside its class leaves that to its prototype. */
  isFinal({ declaration, parent }: Entity): boolean {
    if (declaration.final) return true;
    if (parent!.declaration.kind !== "extension") return false;
    return this.program
      .membersNamed(this.hierarchy.wholeOf(parent!), declaration.name)
      .some(({ declaration: each }) => each.prototype && each.final && isSameShape(each, declaration));
  }

  /** The one abstract method of an interface that a function can stand for. */
  singleMethodOf(type: Entity): Entity | undefined {
    if (!type.unit.family.traits.singleMethodInterfaces) return undefined;
    for (const each of this.hierarchy.lineage(type).classes) {
      const members = this.program.memberNames(each).flatMap((name) => each.members!.get(name)!);
      const unwritten = members.filter(({ declaration }) => declaration.abstract);
      if (unwritten.length > 0) return unwritten.length === 1 ? unwritten[0] : undefined;
    }
    return undefined;
  }

  private findMember(type: Entity, name: string): Found {
    const { bodies, beyond } = this.hierarchy.lineage(type);
    const { declared, fields } = this.findIn(bodies, name);
    const isFixed = type.unit.isLibrary || declared[0]?.declaration.kind === "function";
    return {
      declared,
      fields,
      beyond,
      isStored: !isFixed && this.program.mentions.exists(Topic.Stored, name, type.unit),
    };
  }

  private findFollowing(type: Entity, name: string): Entity[] {
    const out = this.inherited(type, name);
    const { mixing } = this.hierarchy.family(type);
    for (const { classes, bodies } of mixing) {
      const place = classes.indexOf(type);
      if (place < 0) continue;
      const next = bodies
        .slice(place + 1)
        .flat()
        .find(({ members }) => members?.has(name));
      // Where functions are overloaded, a compiler has bound the call to the class's own base.
      if (type.unit.family.traits.overloading && out.length > 0) break;
      addAll(
        out,
        next?.members!.get(name)!.filter(({ declaration }) => !declaration.abstract && !declaration.field) ?? [],
      );
    }
    this.readDeclarations(type, name, [], mixing);
    return out;
  }

  private findOverrides(type: Entity, name: string): Entity[] {
    const { bodies, mixing } = this.hierarchy.family(type);
    this.readDeclarations(type, name, bodies, mixing);
    const out: Entity[] = [];
    for (const { members } of bodies) {
      const named = members?.get(name);
      if (named) out.push(...named);
    }
    const declares = ({ members }: Entity): boolean =>
      members?.get(name)?.some(({ declaration }) => !declaration.field) === true;
    for (const lineage of mixing) {
      const nearest = lineage.bodies.find((each) => each.some(declares))?.find(declares);
      if (nearest && !nearest.unit.isLibrary) addAll(out, nearest.members!.get(name)!);
    }
    const { declared, fields } = this.find(type, name);
    // What outranks a type's implementation of a method is no implementation itself.
    const implementing = out.filter(isOutranked).map(({ parent }) => this.hierarchy.wholeOf(parent!));
    const isBeside = (entity: Entity): boolean =>
      implementing.length > 0 && !isOutranked(entity) && implementing.includes(this.hierarchy.wholeOf(entity.parent!));
    return out.filter(
      (entity) =>
        !declared.includes(entity) && !fields.includes(entity) && !entity.declaration.prototype && !isBeside(entity),
    );
  }

  private readDeclarations(type: Entity, name: string, bodies: readonly Entity[], mixing: readonly Lineage[]): void {
    const { program } = this;
    if (bodies.length + mixing.length > MAX_CLASSES_TRACKED)
      return void program.mentions.pathsMentioning(Topic.Declared, name, type.unit);
    for (const body of bodies) program.membersNamed(body, name);
    for (const lineage of mixing)
      for (const each of lineage.bodies) for (const body of each) program.membersNamed(body, name);
  }

  private findConcreteHeir(type: Entity, name: string): boolean {
    const own = this.find(type, name).declared;
    return this.hierarchy
      .descendants(type)
      .some(
        (each) => this.find(each, name).declared.some((used) => own.includes(used)) && !this.abstractness.get(each),
      );
  }

  /** A class that leaves a method of its own for its subclasses to write is not instantiated itself. */
  private leavesMethods(type: Entity): boolean {
    const isUnwritten = (name: string): boolean =>
      type.members!.get(name)!.every(({ declaration }) => declaration.abstract);
    return this.program.memberNames(type).some(isUnwritten) && this.hierarchy.descendants(type).length > 0;
  }

  private findIn(lineage: Entity[][], name: string): Pick<Found, "declared" | "fields"> {
    const declared: Entity[] = [];
    const fields: Entity[] = [];
    for (const bodies of lineage) {
      const { overloading, separateFields, separateStatics, constructorNames } = bodies[0]!.unit.family.traits;
      const gathers = Boolean(overloading ?? separateFields ?? separateStatics) && !constructorNames.includes(name);
      const nearer = declared.length === 0 ? undefined : [...declared];
      const members =
        bodies.length === 1
          ? this.program.membersNamed(bodies[0]!, name)
          : withoutOutranked(withoutAnnounced(bodies.flatMap((body) => this.program.membersNamed(body, name))));
      for (const member of members) {
        if (member.declaration.viaInterface || (bodies !== lineage[0] && staysWithMixin(member))) continue;
        if (member.declaration.field) add(fields, member);
        else if (!nearer || (gathers && !nearer.some((each) => replaces(each, member)))) declared.push(member);
      }
      if (!gathers && declared[0] && isFunction(declared[0])) break;
    }
    return { declared, fields };
  }
}

function staysWithMixin(member: Entity): boolean {
  return member.parent!.declaration.isMixin === true && isFunction(member) && member.declaration.receiver !== undefined;
}

function isOutranked({ parent }: Entity): boolean {
  return parent!.declaration.outranked === true;
}

function withoutOutranked(members: readonly Entity[]): readonly Entity[] {
  if (!members.some(isOutranked)) return members;
  const own = members.filter((each) => !isOutranked(each));
  return members.filter((each) => !isOutranked(each) || !own.some((other) => isCalled(other) === isCalled(each)));
}
