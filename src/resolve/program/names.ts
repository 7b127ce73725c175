import type { Expr } from "../../model/facts";
import { add, addAll, EXTERNAL, Kind, UNKNOWN } from "../flow/values";
import { keyOf, Topic } from "../incremental/keys";
import { PairQuery } from "../incremental/tracker";
import { MAX_ALIASES } from "../limits";
import type { Modules, Referent } from "./modules";
import type { Program } from "./program";
import { Entity, type Unit } from "./unit";

/** One question's walk. Nothing is remembered half-way, so a cycle is cut at the same place whoever asks first. */
interface Walk {
  entered: Entity[];
  steps: number;
}

/** Says which declarations a dotted name stands for, without evaluating any code. Types and supertypes rest on it. */
export class Names {
  private readonly behindAlias: PairQuery<boolean, Entity, Referent[]>;

  constructor(
    private readonly program: Program,
    private readonly modules: Modules,
  ) {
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

  private resolve(name: Expr, unit: Unit, throughVariables: boolean, walk: Walk | undefined, out: Referent[]): void {
    switch (name.op) {
      case "ref":
        return this.follow(unit.entities[name.to]!, throughVariables, walk, out);
      case "global":
        return this.followAll(this.modules.global(name.name, unit), throughVariables, walk, out);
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
        const members =
          owners.length === 1
            ? this.membersOf(owners[0]!, name.name)
            : owners.flatMap((owner) => this.membersOf(owner, name.name));
        return this.followAll(members, throughVariables, walk, out);
      }
      case "external":
        return add(out, EXTERNAL);
      default:
        return add(out, UNKNOWN);
    }
  }

  private membersOf(owner: Referent, name: string): readonly Referent[] {
    if (!(owner instanceof Entity) && owner.kind === Kind.Module) return this.modules.member(owner, name);
    const scope = owner instanceof Entity ? owner : owner.entity;
    if (!scope) return [owner];
    const members = scope.declaration.kind === "parameter" ? [] : this.program.membersNamed(scope, name);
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
    if (kind !== "import" && !(throughVariables && kind === "variable" && !type)) {
      this.program.readShape(referent);
      add(out, referent);
    } else if (walk) this.followValues(referent, throughVariables, walk, out);
    else addAll(out, this.behindAlias.get(throughVariables, referent));
  }

  private followValues(alias: Entity, throughVariables: boolean, walk: Walk, out: Referent[]): void {
    this.program.tracker.read(keyOf(Topic.Body, alias.key));
    if (walk.entered.includes(alias) || ++walk.steps > MAX_ALIASES) return add(out, UNKNOWN);
    walk.entered.push(alias);
    for (const value of alias.declaration.values ?? []) this.resolve(value, alias.unit, throughVariables, walk, out);
    walk.entered.pop();
  }
}
