import type { Expr } from "../../model/facts";
import { add, addAll, EXTERNAL, Kind, UNKNOWN, type Value } from "../flow/values";
import { keyOf, namedKey, Topic } from "../incremental/keys";
import { PairQuery, Query } from "../incremental/tracker";
import { MAX_ALIASES, MAX_ANCESTORS } from "../limits";
import type { Modules, Referent } from "./modules";
import { type Knowledge, Outward } from "./outward";
import type { Program } from "./program";
import { Entity, isType, type Unit } from "./unit";

/** One question's walk. Nothing is remembered half-way, so a cycle is cut at the same place whoever asks first. */
interface Walk {
  entered: Entity[];
  steps: number;
}

/** Says which declarations a dotted name stands for, without evaluating any code. Types and supertypes rest on it. */
export class Names {
  readonly outward: Outward;
  private readonly ancestors: Query<Entity, Entity[]>;
  private readonly visible: PairQuery<Entity, string, readonly Referent[]>;
  private readonly behindAlias: PairQuery<boolean, Entity, Referent[]>;

  constructor(
    private readonly program: Program,
    private readonly modules: Modules,
  ) {
    this.outward = new Outward(program, modules);
    this.ancestors = new Query(
      program.tracker,
      ({ key }) => keyOf(Topic.Ancestors, key),
      (type) => this.findAncestors(type),
    );
    const knowledge = this.knowledge(undefined);
    this.visible = new PairQuery(
      program.tracker,
      ({ key }, name) => namedKey(Topic.Outward, key, name),
      (scope, name) => this.outward.find(name, scope, knowledge).referents,
    );
    this.behindAlias = new PairQuery(
      program.tracker,
      // What an import names is all that it holds, so the two share a key.
      (_, alias) => keyOf(alias.declaration.kind === "import" ? Topic.Body : Topic.Referents, alias.key),
      (throughVariables, alias) => {
        const found: Referent[] = [];
        this.followValues(alias, throughVariables, { entered: [], steps: 0 }, found);
        return found;
      },
    );
  }

  /** Looks through imports. With `throughVariables`, also through variables that merely rename something. */
  referents(name: Expr, unit: Unit, throughVariables = false): Referent[] {
    const out: Referent[] = [];
    this.resolve(name, unit, throughVariables, undefined, out);
    return out;
  }

  /** The same for declarations that were found some other way. */
  behind(found: readonly Referent[]): Referent[] {
    const out: Referent[] = [];
    this.followAll(found, false, undefined, out);
    return out;
  }

  /** The same for a dotted name inside a module or namespace, or inside what stands in for that. */
  membersBehind(scope: Value, path: readonly string[]): Referent[] {
    return path.reduce<Referent[]>(
      (owners, name) => this.behind(owners.flatMap((owner) => this.membersOf(owner, name))),
      [scope, ...this.behind(this.modules.standInsFor(scope))],
    );
  }

  /** One of the things that the scope opens. */
  opened(name: Expr, scope: Entity, walk: Walk = { entered: [], steps: 0 }): Referent[] {
    const out: Referent[] = [];
    if (walk.entered.includes(scope) && name.op !== "module") return out;
    walk.entered.push(scope);
    this.resolve(name.op === "typed" && name.type.is === "named" ? name.type.name : name, scope.unit, true, walk, out);
    walk.entered.pop();
    return out;
  }

  /**
   * A type's fields and methods are the evaluator's business, and must not hide a type of the same name. Inherited
   * names are left out in the middle of a walk, since finding supertypes is a walk itself.
   */
  private knowledge(walk: Walk | undefined): Knowledge {
    const isName = ({ declaration: { kind } }: Entity): boolean => kind !== "function" && kind !== "variable";
    return {
      opened: (name, scope) => this.opened(name, scope, walk),
      membersOfType: (type, name) => {
        for (const owner of walk ? this.modules.packages.partsOf(type) : this.ancestors.get(type)) {
          const members = this.program.membersNamed(owner, name).filter(isName);
          if (members.length > 0) return members;
        }
        return [];
      },
    };
  }

  private findAncestors(type: Entity): Entity[] {
    const { packages } = this.modules;
    const found = new Set(packages.partsOf(type));
    for (const each of found) {
      this.program.readShape(each);
      const { supertypes = [], type: extended } = each.declaration;
      const bases: Referent[] = [];
      for (const base of extended ? [extended, ...supertypes] : supertypes) {
        if (base.is === "named") this.resolve(base.name, each.unit, true, { entered: [], steps: 0 }, bases);
      }
      for (const base of bases) {
        if (!(base instanceof Entity) || !isType(base) || found.size > MAX_ANCESTORS) continue;
        for (const part of packages.partsOf(base)) found.add(part);
      }
    }
    return [...found];
  }

  private global({ name, from }: Extract<Expr, { op: "global" }>, unit: Unit, walk?: Walk): readonly Referent[] {
    if (from === undefined) return this.modules.global(name, unit);
    const scope = this.outward.scopeAround(unit.entities[from]!);
    return walk ? this.outward.find(name, scope, this.knowledge(walk)).referents : this.visible.get(scope, name);
  }

  private resolve(name: Expr, unit: Unit, throughVariables: boolean, walk: Walk | undefined, out: Referent[]): void {
    switch (name.op) {
      case "ref":
        return this.follow(unit.entities[name.to]!, throughVariables, walk, out);
      case "global":
        return this.followAll(this.global(name, unit, walk), throughVariables, walk, out);
      case "module": {
        const module = this.modules.locate(name.specifier, unit);
        return this.followAll([module, ...this.modules.standInsFor(module)], throughVariables, walk, out);
      }
      case "union":
        for (const part of name.of) this.resolve(part, unit, throughVariables, walk, out);
        return;
      case "member": {
        const owners: Referent[] = [];
        this.resolve(name.of, unit, true, walk, owners);
        for (const owner of owners.slice()) this.addAliased(owner, walk, owners);
        const members =
          owners.length === 1
            ? this.membersOf(owners[0]!, name.name)
            : owners.flatMap((owner) => this.membersOf(owner, name.name));
        const isPackage =
          owners.length === 1 && !(owners[0] instanceof Entity) && owners[0]!.module?.files.length === 0;
        return this.followAll(
          isPackage ? this.modules.packages.nearestTo(unit, members) : members,
          throughVariables,
          walk,
          out,
        );
      }
      case "external":
        return add(out, EXTERNAL);
      default:
        return add(out, UNKNOWN);
    }
  }

  /** Where an alias can stand before a member, the type that it names has the member. */
  private addAliased(alias: Referent, walk: Walk | undefined, owners: Referent[]): void {
    if (!(alias instanceof Entity) || !alias.unit.family.traits.typesAreValues) return;
    const { kind, type } = alias.declaration;
    walk ??= { entered: [], steps: 0 };
    if (kind === "typeAlias" && type?.is === "named" && ++walk.steps <= MAX_ALIASES)
      this.resolve(type.name, alias.unit, true, walk, owners);
  }

  private membersOf(owner: Referent, name: string): readonly Referent[] {
    if (!(owner instanceof Entity) && owner.kind === Kind.Module) return this.modules.member(owner, name);
    const scope = owner instanceof Entity ? owner : owner.entity;
    if (!scope) return [owner];
    if (scope.declaration.kind === "parameter") return [];
    const members =
      scope.declaration.partOf === undefined
        ? this.program.membersNamed(scope, name)
        : this.modules.packages.partsOf(scope).flatMap((part) => this.program.membersNamed(part, name));
    return members.length === 0 && scope.unit.isLibrary ? [EXTERNAL] : members;
  }

  private followAll(
    found: readonly Referent[],
    throughVariables: boolean,
    walk: Walk | undefined,
    out: Referent[],
  ): void {
    if (found.length === 0) add(out, UNKNOWN);
    for (const referent of found) this.follow(referent, throughVariables, walk, out);
  }

  private follow(referent: Referent, throughVariables: boolean, walk: Walk | undefined, out: Referent[]): void {
    if (!(referent instanceof Entity)) return add(out, referent);
    const { kind, type } = referent.declaration;
    const isAlias = kind === "variable" && !type && (throughVariables || this.isExportedByName(referent));
    if (kind !== "import" && !isAlias) {
      this.program.readShape(referent);
      add(out, this.modules.packages.whole(referent));
    } else if (walk) this.followValues(referent, throughVariables, walk, out);
    else addAll(out, this.behindAlias.get(throughVariables, referent));
  }

  /** `limit` in `module.exports = { limit }`: the object has no name, so only what it lists can be referred to. */
  private isExportedByName(member: Entity): boolean {
    if (member.parent!.declaration.kind !== "object" || member.declaration.symbol) return false;
    this.program.readShape(member.unit.module);
    if (member.parent !== member.unit.moduleValue) return false;
    this.program.readBody(member);
    const { values = [] } = member.declaration;
    return values.length === 1 && values[0]!.op === "ref";
  }

  private followValues(alias: Entity, throughVariables: boolean, walk: Walk, out: Referent[]): void {
    this.program.tracker.read(keyOf(Topic.Body, alias.key));
    if (walk.entered.includes(alias) || ++walk.steps > MAX_ALIASES) return add(out, UNKNOWN);
    walk.entered.push(alias);
    for (const value of alias.declaration.values ?? []) this.resolve(value, alias.unit, throughVariables, walk, out);
    walk.entered.pop();
  }
}
