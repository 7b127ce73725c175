import type { ImportEdge } from "../../model/graph";
import { EXTERNAL, Kind, type Value } from "../flow/values";
import type { Modules, Referent } from "../program/modules";
import { Entity, type Unit } from "../program/unit";
import { autoImportEdges } from "./auto-imports";

export function importEdges(unit: Unit, modules: Modules): ImportEdge[] {
  return [...writtenImports(unit, modules), ...autoImportEdges(unit, modules)];
}

function writtenImports(unit: Unit, modules: Modules): ImportEdge[] {
  return unit.facts.imports.map(({ specifier, name, alias, owner, line, column, typeOnly, deferred }) => {
    const module = modules.locate(specifier, unit);
    const isNamed = module.kind === Kind.Module && name !== undefined && name !== "*";
    const found = isNamed ? modules.member(module, name) : [];
    const submodule = found.find((each): each is Value => !(each instanceof Entity) && each.kind === Kind.Module);
    return {
      file: unit.path,
      from: unit.entities[owner]!.symbolId,
      specifier,
      name,
      alias,
      target: fileOf(submodule ?? module, found, unit, modules),
      broken: module.kind === Kind.Unknown || (isNamed && found.length === 0 && listsAllItsNames(module, modules)),
      line,
      column,
      typeOnly: typeOnly === true,
      deferred: deferred === true,
    };
  });
}

function fileOf({ module }: Value, found: readonly Referent[], unit: Unit, modules: Modules): string | undefined {
  if (module?.package === undefined) return module?.files[0];
  if (found.includes(EXTERNAL)) return undefined;
  const declared = modules.packages.nearestTo(unit, found).find((each) => each instanceof Entity);
  return declared?.unit.path ?? modules.packages.firstFile(module.package, unit);
}

function listsAllItsNames(module: Value, modules: Modules): boolean {
  const { missingMember } = module.module!.family.traits.methods;
  const isPlain = ({ moduleValue, facts }: Unit): boolean => !moduleValue && facts.errorLine === undefined;
  return modules.unitsOf(module).every(isPlain) && modules.member(module, missingMember).length === 0;
}
