/** What a preprocessor changes about names that all files share. */
import { keyOf, textKey, Topic } from "../incremental/keys";
import { Query } from "../incremental/tracker";
import type { Modules, Referent } from "./modules";
import type { Program } from "./program";
import { Entity, type Unit } from "./unit";

export class Macros {
  private readonly included: Query<Entity, Set<string>>;

  constructor(
    private readonly program: Program,
    private readonly modules: Modules,
  ) {
    this.included = new Query(
      program.tracker,
      ({ key }) => keyOf(Topic.Included, key),
      ({ unit }) => this.findIncluded(unit),
    );
  }

  /** Those of the declarations of one name that the file can mean. */
  meantIn(unit: Unit, found: readonly Referent[]): readonly Referent[] {
    const real = found.filter((each) => {
      const needed = each instanceof Entity ? each.declaration.onlyWith : undefined;
      return needed === undefined || this.modules.packages.member("", needed, unit)[0] instanceof Entity;
    });
    const macros = real.filter(isMacro);
    if (macros.length === 0 || macros.length === real.length) return real;
    const paths = this.included.get(unit.module);
    const seen = macros.filter((each) => paths.has(each.unit.path));
    if (seen.length === 0) return real;
    // Where the function is announced too, a condition chooses between the two.
    const isAnnounced = [...paths].some((path) =>
      this.program
        .declaredNamed(this.program.unit(path)!.module, seen[0]!.declaration.name)
        .some((each) => !isMacro(each)),
    );
    return isAnnounced ? real : seen;
  }

  private findIncluded(start: Unit): Set<string> {
    const units = new Set([start]);
    for (const unit of units) {
      this.program.tracker.read(textKey(Topic.Text, unit.path));
      for (const { specifier } of unit.facts.imports)
        for (const each of this.modules.unitsOf(this.modules.locate(specifier, unit))) units.add(each);
    }
    return new Set([...units].map(({ path }) => path));
  }
}

function isMacro(referent: Referent): referent is Entity {
  return referent instanceof Entity && !!referent.declaration.expandsTo && !!referent.declaration.symbol;
}
