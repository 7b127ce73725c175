import type { Expr } from "../../model/facts";
import { EXTERNAL, Kind, UNKNOWN } from "../flow/values";
import { Macros } from "./macros";
import type { Modules, Referent } from "./modules";
import type { Program } from "./program";
import { withoutAnnounced } from "./signatures";
import { Entity, isType } from "./unit";

export interface Visible {
  referents: readonly Referent[];
  /** The type that has them as members: one around the use, or else one that is opened. */
  holder?: Entity;
  isOpened?: boolean;
}

/** The two questions whose answers depend on how much the asker may know without going round in a circle. */
export interface Knowledge {
  membersOfType(type: Entity, name: string): readonly Entity[];
  opened(name: Expr, scope: Entity): readonly Referent[];
}

/** Finds a name in the declarations around its use. */
export class Outward {
  private readonly macros: Macros;

  constructor(
    private readonly program: Program,
    private readonly modules: Modules,
  ) {
    this.macros = new Macros(program, modules);
  }

  /** All uses between two scopes see the same names, so answers are kept by scope. */
  scopeAround(user: Entity): Entity {
    let scope = user;
    for (; scope.parent; scope = scope.parent) {
      this.program.readShape(scope);
      if (scope.declaration.opens || isType(scope) || scope.declaration.kind === "namespace") break;
    }
    return scope;
  }

  find(name: string, from: Entity, knowledge: Knowledge): Visible {
    const { unit } = from;
    for (let scope: Entity | undefined = from; scope; scope = scope.parent) {
      this.program.readShape(scope);
      const referents = isType(scope) ? knowledge.membersOfType(scope, name) : [];
      if (referents.length > 0) return { referents, holder: scope };
      const declared = this.declaredIn(scope, name);
      if (declared.length > 0) return { referents: declared };
      const { opens = [], package: joined } = scope.declaration;
      const shared = scope.parent || joined === undefined ? [] : this.modules.packages.sharedOpens(joined, unit);
      for (const opened of [...opens, ...shared]) {
        const visible = this.inOpened(knowledge.opened(opened, scope), name, from, knowledge);
        if (visible.referents.length > 0) return visible;
      }
    }
    const global = this.modules.global(name, unit);
    return { referents: global.some(isFound) ? withoutAnnounced(global) : [EXTERNAL] };
  }

  private declaredIn(scope: Entity, name: string): readonly Referent[] {
    const { modules, program } = this;
    const { unit, declaration } = scope;
    const own = isType(scope) ? [] : program.declaredNamed(scope, name);
    if (declaration.package === undefined || unit.isLibrary) return withoutAnnounced(own);
    const hides = ({ declaration: { fileOnly, prototype, kind } }: Entity): boolean =>
      !prototype && (fileOnly === true || kind === "import");
    if (own.some(hides)) return withoutAnnounced(own);
    const shared = modules.member(modules.packages.named(declaration.package, unit), name).filter(isFound);
    const all = [...new Set([...own, ...shared])];
    const meant = unit.family.traits.hasMacros ? this.macros.meantIn(unit, all) : all;
    return modules.packages.nearestTo(unit, withoutAnnounced(meant));
  }

  private inOpened(opened: readonly Referent[], name: string, from: Entity, knowledge: Knowledge): Visible {
    const found: Referent[] = [];
    for (const scope of opened) {
      if (!(scope instanceof Entity) && scope.kind === Kind.Module) found.push(...this.modules.member(scope, name));
      const entity = scope instanceof Entity ? scope : scope.entity;
      if (!entity) continue;
      const referents = isType(entity) ? knowledge.membersOfType(entity, name) : [];
      if (referents.length > 0) return { referents, holder: entity, isOpened: true };
      if (!isType(entity)) found.push(...this.program.membersNamed(entity, name));
    }
    return { referents: this.modules.packages.nearestTo(from.unit, found.filter(isFound)) };
  }
}

function isFound(referent: Referent): boolean {
  return referent !== EXTERNAL && referent !== UNKNOWN;
}
