import type { Site } from "../../model/facts";
import type { ImportEdge } from "../../model/graph";
import type { Flow } from "../flow/flow";
import { Topic } from "../incremental/keys";
import { Entity, isType, type Unit } from "../program/unit";

/**
 * A namespace has no one file to point to. So its import becomes one edge for each type that the file takes from it.
 * A type of a namespace that is visible without an import gets its edge where it is first named.
 */
export function importsByUse(unit: Unit, written: ImportEdge[], flow: Flow): ImportEdge[] {
  const opening = written.filter(({ name }) => name === undefined);
  const edges = written.filter(({ name }) => name !== undefined);
  const outside = new Set(opening.filter(({ target }) => target === undefined));
  const taken = new Set(edges.map(({ target, name }) => `${target} ${name}`));
  for (const site of unit.facts.sites) {
    for (const { unit: home, parent, declaration } of typesUsedBy(site, unit, flow)) {
      const [specifier, target, { name }] = [parent!.declaration.package, home.path, declaration];
      if (specifier === undefined || home.isLibrary || home === unit || taken.has(`${target} ${name}`)) continue;
      if (specifier === namespaceAround(unit.entities[site.owner]!)) continue;
      taken.add(`${target} ${name}`);
      const statement = opening.find((each) => `.${specifier}`.endsWith(`.${each.specifier}`));
      if (statement) outside.delete(statement);
      const { line, column } = statement ?? site;
      const flags = { broken: false, typeOnly: false, deferred: false };
      edges.push({ file: unit.path, from: unit.module.symbolId, specifier, name, target, line, column, ...flags });
    }
  }
  return [...edges, ...outside].sort((a, b) => a.line - b.line || a.column - b.column);
}

/** The type that the site names, or the one that declares the extension which it calls. */
function typesUsedBy(site: Site, unit: Unit, { names, program, evaluator }: Flow): Entity[] {
  const { kind, callee } = site;
  if (kind === "read")
    return names.referents(callee, unit).filter((each): each is Entity => each instanceof Entity && isType(each));
  if (kind !== "call" || callee.op !== "member" || !program.mentions.exists(Topic.Added, callee.name, unit)) return [];
  return evaluator
    .valuesOf(callee, unit, site)
    .flatMap(({ entity }) => (entity?.parent?.declaration.kind === "extension" ? [entity.parent.parent!] : []));
}

function namespaceAround({ declaration, parent }: Entity): string | undefined {
  return declaration.package ?? (parent && namespaceAround(parent));
}
