import type { ImportEdge } from "../../model/graph";
import type { Modules } from "../program/modules";
import { Entity, type Unit } from "../program/unit";

/** The imports that a build tool adds. They count as deferred, so that no check fails for a line that nobody wrote. */
export function autoImportEdges(unit: Unit, modules: Modules): ImportEdge[] {
  const edges = new Map<string, ImportEdge>();
  for (const { callee, owner, line, column } of unit.family.modules.autoImports ? unit.facts.sites : []) {
    if (callee.op !== "global" || edges.has(callee.name)) continue;
    const found = modules.global(callee.name, unit).find((each) => each instanceof Entity);
    if (!found || found.unit.isLibrary || found.unit === unit) continue;
    const [target, from] = [found.unit.path, unit.entities[owner]!.symbolId];
    const name = callee.name.startsWith("<") ? unit.family.traits.defaultExport : found.declaration.name;
    const flags = { broken: false, typeOnly: false, deferred: true };
    edges.set(callee.name, { file: unit.path, from, specifier: `./${target}`, name, target, line, column, ...flags });
  }
  return [...edges.values()];
}
