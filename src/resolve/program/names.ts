import type { Expr } from "../../model/facts";
import { add, addAll, EXTERNAL, Kind, UNKNOWN } from "../flow/values";
import { keyOf, Topic } from "../incremental/keys";
import type { Cell } from "../incremental/tracker";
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
  private readonly imported = new Map<Entity, Cell<Referent[]>>();
  private readonly aliased = new Map<Entity, Cell<Referent[]>>();

  constructor(
    private readonly program: Program,
    private readonly modules: Modules,
  ) {}

  /** Looks through imports. With `throughVariables`, also through variables that merely rename something. */
  referents(name: Expr, unit: Unit, throughVariables = false): Referent[] {
    const out: Referent[] = [];
    this.resolve(name, unit, throughVariables, undefined, out);
    return out;
  }

  /** The same for declarations that were found some other way. */
  behind(found: readonly Referent[]): Referent[] {
    const out: Referent[] = [];
    for (const referent of found) this.follow(referent, false, undefined, out);
    return out;
  }

  private resolve(name: Expr, unit: Unit, throughVariables: boolean, walk: Walk | undefined, out: Referent[]): void {
    const followAll = (found: readonly Referent[]): void => {
      for (const referent of found.length > 0 ? found : [UNKNOWN]) this.follow(referent, throughVariables, walk, out);
    };
    switch (name.op) {
      case "ref":
        return this.follow(unit.entities[name.to]!, throughVariables, walk, out);
      case "global":
        return followAll(this.modules.global(name.name, unit));
      case "module": {
        const module = this.modules.locate(name.specifier, unit);
        return followAll([module, ...this.modules.unitsOf(module).flatMap(({ moduleValue }) => moduleValue ?? [])]);
      }
      case "union":
        return name.of.forEach((part) => this.resolve(part, unit, throughVariables, walk, out));
      case "member": {
        const owners: Referent[] = [];
        this.resolve(name.of, unit, true, walk, owners);
        return followAll(owners.flatMap((owner) => this.membersOf(owner, name.name)));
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
    const members = this.program.membersNamed(scope, name);
    return members.length === 0 && scope.unit.isLibrary ? [EXTERNAL] : members;
  }

  private follow(referent: Referent, throughVariables: boolean, walk: Walk | undefined, out: Referent[]): void {
    if (!(referent instanceof Entity)) return add(out, referent);
    const { kind, type } = referent.declaration;
    this.program.readShape(referent);
    if (kind !== "import" && !(throughVariables && kind === "variable" && !type)) return add(out, referent);
    if (walk) return this.followValues(referent, throughVariables, walk, out);
    const table = throughVariables ? this.aliased : this.imported;
    const referents = this.program.tracker.remember(table, referent, keyOf(Topic.Referents, referent.key), () => {
      const found: Referent[] = [];
      this.followValues(referent, throughVariables, { entered: [], steps: 0 }, found);
      return found;
    });
    addAll(out, referents);
  }

  private followValues(alias: Entity, throughVariables: boolean, walk: Walk, out: Referent[]): void {
    const { kind, values = [] } = alias.declaration;
    if (walk.entered.includes(alias) || ++walk.steps > MAX_ALIASES) return add(out, UNKNOWN);
    this.program.tracker.read(kind === "import" ? alias.key : keyOf(Topic.Body, alias.key));
    walk.entered.push(alias);
    for (const value of values) this.resolve(value, alias.unit, throughVariables, walk, out);
    walk.entered.pop();
  }
}
