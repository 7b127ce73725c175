import { getOrCreate } from "../../model/collections";
import type { TypeExpr } from "../../model/facts";
import { add, addAll, EXTERNAL, UNKNOWN, type Value } from "../flow/values";
import { keyOf, textKey, Topic } from "../incremental/keys";
import { PairQuery, Query } from "../incremental/tracker";
import { MAX_ALIASES, MAX_ANCESTORS, MAX_DESCENDANTS } from "../limits";
import type { PackageLinks } from "./package-links";
import type { Packages } from "./packages";
import { isExternal, type Referent } from "./modules";
import type { Names } from "./names";
import type { Program } from "./program";
import { isSameShape } from "./signatures";
import { withArity } from "./signatures";
import { Entity, isType, type Unit } from "./unit";

export interface Lineage {
  /** The class and its ancestors, in the order that members are looked up. */
  classes: Entity[];
  /** For each of them, the declarations that hold its members: itself, its other parts and its extensions. */
  bodies: Entity[][];
  /** What a member that none of them declares may be: EXTERNAL or UNKNOWN. Empty when all ancestors are known. */
  beyond: Value[];
}

export interface Family {
  /** The project's classes and objects that can stand for the type. Those in tests count only for a type in tests. */
  descendants: readonly Entity[];
  /** The declarations that hold their members. */
  bodies: readonly Entity[];
  /** The lineages of those that have other supertypes too, and so may get a member from outside the type's line. */
  mixing: readonly Lineage[];
  /** It has more descendants than these. */
  isCut?: boolean;
}

const NO_FAMILY: Family = { descendants: [], bodies: [], mixing: [] };

/** Who inherits from whom. */
export class Hierarchy {
  /** Pairs of subclass and supertype ids, by the subclass's file, and the same by supertype. */
  private readonly pairsByFile = new Map<string, [string, string][]>();
  private readonly subclassIds = new Map<string, Set<string>>();
  private readonly declaredSupertypes: Query<Entity, Referent[]>;
  private readonly lineages: Query<Entity, Lineage>;
  private readonly families: Query<Entity, Family>;
  /** By who asks, as the root package that it sees, and a member's name. */
  private readonly declaringClasses: PairQuery<Value, string, Entity[]>;
  private readonly wholes: Query<Entity, Entity>;
  private readonly bodies: Query<Entity, Entity[]>;

  constructor(
    private readonly program: Program,
    private readonly names: Names,
    private readonly packages: Packages,
    private readonly links: PackageLinks,
    saved: [string, string][] = [],
  ) {
    const { tracker } = program;
    this.declaredSupertypes = new Query(
      tracker,
      ({ key }) => key,
      (type) => this.findSupertypes(type),
    );
    this.wholes = new Query(
      tracker,
      ({ key }) => keyOf(Topic.Whole, key),
      (body) => this.findWhole(body),
    );
    this.bodies = new Query(
      tracker,
      ({ key }) => keyOf(Topic.Bodies, key),
      (type) => this.findBodies(type),
    );
    this.lineages = new Query(
      tracker,
      ({ key }) => key,
      (type) => this.findLineage(type),
    );
    this.families = new Query(
      tracker,
      ({ key }) => keyOf(Topic.Descendants, key),
      (type) => this.findFamily(type),
    );
    this.declaringClasses = new PairQuery(
      tracker,
      (_, name) => textKey(Topic.DeclaringClasses, name),
      ({ module }, name) => {
        const members = program.entitiesMentioning(Topic.Declared, name, { ...module!, isTest: module!.isTest! });
        const owners = new Set(members.flatMap(({ parent }) => (parent ? this.wholeOf(parent) : [])));
        for (const owner of owners) program.readShape(owner);
        return [...owners].filter(({ declaration }) => declaration.kind === "class");
      },
    );
    for (const pair of saved) {
      getOrCreate(this.pairsByFile, pair[0].slice(0, pair[0].indexOf("\0")), () => []).push(pair);
      getOrCreate(this.subclassIds, pair[1], () => new Set()).add(pair[0]);
    }
  }

  save(): [string, string][] {
    return [...this.pairsByFile.values()].flat();
  }

  /** Finds the supertypes of the file's classes again, and returns the keys of the subclass lists that changed. */
  refresh(path: string): number[] {
    const unit = this.program.unit(path);
    const before = this.pairsByFile.get(path) ?? [];
    const after = unit ? this.program.tracker.runAs(textKey(Topic.Hierarchy, path), () => this.pairsIn(unit)) : [];
    this.pairsByFile.set(path, after);
    for (const [subclass, supertype] of before) this.subclassIds.get(supertype)!.delete(subclass);
    for (const [subclass, supertype] of after) getOrCreate(this.subclassIds, supertype, () => new Set()).add(subclass);
    const [had, has] = [new Set(before.map(String)), new Set(after.map(String))];
    return [...before, ...after]
      .filter((pair) => had.has(String(pair)) !== has.has(String(pair)))
      .map(([, supertype]) => textKey(Topic.Subclasses, supertype));
  }

  supertypes(type: Entity): readonly Referent[] {
    return this.declaredSupertypes.get(type);
  }

  /** Those that this one part or extension of a type names. */
  supertypesNamedBy(body: Entity): readonly Referent[] {
    this.program.readShape(body);
    return this.classesNamed(body.declaration.supertypes ?? [], body.unit);
  }

  /** The type that a part or an extension belongs to. An extension of an external type stands for itself. */
  wholeOf(body: Entity): Entity {
    const { kind, partOf } = body.declaration;
    return kind === "extension" || partOf !== undefined ? this.wholes.get(body) : body;
  }

  lineage(type: Entity): Lineage {
    return this.lineages.get(type);
  }

  family(type: Entity): Family {
    return type.unit.isLibrary ? NO_FAMILY : this.families.get(type);
  }

  descendants(type: Entity): readonly Entity[] {
    return this.family(type).descendants;
  }

  private findWhole(body: Entity): Entity {
    this.program.readShape(body);
    const { kind, type } = body.declaration;
    if (kind !== "extension") return this.packages.partsOf(body)[0]!;
    return this.classesNamed(type ? [type] : [], body.unit).find((each) => each instanceof Entity) ?? body;
  }

  private findBodies(type: Entity): Entity[] {
    const { program } = this;
    program.readShape(type);
    const { kind, name } = type.declaration;
    if (kind === "extension" || !name || !program.mentions.exists(Topic.Extended, name, type.unit))
      return [...this.packages.partsOf(type)];
    const extensions = program.entitiesMentioning(Topic.Extended, name, type.unit);
    return [...this.packages.partsOf(type), ...extensions.filter((each) => this.wholeOf(each) === type)];
  }

  private findSupertypes(type: Entity): Referent[] {
    const out: Referent[] = [];
    for (const { declaration, unit } of this.bodies.get(type))
      addAll(out, this.classesNamed(declaration.supertypes ?? [], unit));
    if (type.declaration.kind === "extension") add(out, EXTERNAL);
    return out.filter((each) => each !== type);
  }

  /** Reversing a right-to-left post-order puts a shared ancestor after all that inherit it, as C3 does. */
  private findLineage(type: Entity): Lineage {
    const lineage: Lineage = { classes: [], bodies: [], beyond: [] };
    const seen = new Set<Entity>();
    const visit = (current: Referent): void => {
      if (!(current instanceof Entity)) return add(lineage.beyond, current === EXTERNAL ? EXTERNAL : UNKNOWN);
      if (seen.has(current)) return;
      if (seen.size >= MAX_ANCESTORS) return add(lineage.beyond, UNKNOWN);
      if (current.unit.isLibrary) add(lineage.beyond, EXTERNAL);
      seen.add(current);
      this.supertypes(current).toReversed().forEach(visit);
      lineage.classes.unshift(current);
      lineage.bodies.unshift(this.bodies.get(current));
    };
    visit(type);
    return lineage;
  }

  private findFamily(type: Entity): Family {
    const found = new Set([type, ...this.lookalikes(type)]);
    for (const { id } of found) {
      this.program.tracker.read(textKey(Topic.Subclasses, id));
      for (const subclassId of [...(this.subclassIds.get(id) ?? [])].sort()) {
        const subclass = this.program.typeById(subclassId)!;
        if (found.size <= MAX_DESCENDANTS && (type.unit.isTest || !subclass.unit.isTest)) found.add(subclass);
      }
    }
    const descendants = [...found].slice(1);
    const mixing = descendants.filter((each) => type.declaration.structural || this.supertypes(each).length > 1);
    const bodies = descendants.flatMap((each) => this.bodies.get(each));
    return {
      descendants,
      bodies,
      mixing: mixing.map((each) => this.lineage(each)),
      isCut: found.size > MAX_DESCENDANTS,
    };
  }

  /** The classes that have every method of a structural type. Methods that syntax calls are too common to go by. */
  private lookalikes(type: Entity): Entity[] {
    const { program } = this;
    program.readShape(type);
    if (!type.declaration.structural) return [];
    const methods = this.lineage(type)
      .classes.filter((each) => each.declaration.structural && !each.unit.isLibrary)
      .flatMap((each) => program.memberNames(each).map((name) => each.members!.get(name)![0]!.declaration))
      .filter(({ kind }) => kind === "function");
    const { privatePrefix } = type.unit.family.traits;
    const telling = methods.find(({ name }) => !privatePrefix || !name.startsWith(privatePrefix));
    if (telling === undefined) return [];
    return this.declaringClasses.get(this.packages.named("", type.unit), telling.name).filter((candidate) => {
      if (!this.links.mayMeet(candidate.unit, type.unit)) return false;
      const members = (name: string): Entity[] =>
        this.lineage(candidate).bodies.flatMap((bodies) => bodies.flatMap((each) => program.membersNamed(each, name)));
      // Where no call can be redirected, a method is there for its signature alone, so that must match.
      const hasAll = methods.every((method) =>
        members(method.name).some(({ declaration }) => !declaration.final || isSameShape(declaration, method)),
      );
      return !candidate.declaration.structural && hasAll;
    });
  }

  private pairsIn(unit: Unit): [string, string][] {
    return unit.entities.filter(isType).flatMap((type) => {
      const { supertypes = [], expected, kind, name } = type.declaration;
      if (kind === "object" ? !expected : !name && supertypes.length === 0) return [];
      const whole = this.wholeOf(type);
      if (whole !== type && !whole.unit.isLibrary) return [];
      // An object implements the type that is declared for it; one that it spreads is only copied.
      const bases = kind !== "object" ? this.supertypes(type) : this.classesNamed([expected!], unit);
      return bases.flatMap((base): [string, string][] =>
        base instanceof Entity && !base.unit.isLibrary ? [[type.id, base.id]] : [],
      );
    });
  }

  private classesNamed(types: TypeExpr[], unit: Unit, aliasesEntered: Entity[] = []): Referent[] {
    const out: Referent[] = [];
    for (const type of types) {
      if (type.is === "union") addAll(out, this.classesNamed(type.of, unit, aliasesEntered));
      else if (type.is === "any") add(out, UNKNOWN);
      else if (type.is !== "named" && type.is !== "typeOf") add(out, EXTERNAL);
      else {
        const named = this.names.referents(type.is === "named" ? type.name : type.of, unit, true);
        const referents = type.is === "named" ? withArity(named, type.args?.length) : named;
        const classes = referents.flatMap((referent): Referent[] => {
          if (!(referent instanceof Entity)) return isExternal(referent) ? [EXTERNAL] : [];
          if (isType(referent)) return [referent];
          if (referent.unit.isLibrary) return [EXTERNAL];
          const { kind, type: target } = referent.declaration;
          if (kind !== "typeAlias" || !target || aliasesEntered.includes(referent)) return [];
          return aliasesEntered.push(referent) > MAX_ALIASES
            ? []
            : this.classesNamed([target], referent.unit, aliasesEntered);
        });
        addAll(out, classes.length > 0 ? classes : [UNKNOWN]);
      }
    }
    return out;
  }
}
