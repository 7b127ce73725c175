import type { ModuleLocation } from "../../languages/language";
import { EXTERNAL, type Value } from "../flow/values";
import type { Referent } from "../program/modules";
import type { Program } from "../program/program";
import type { Entity, Unit } from "../program/unit";
import { INSTALLED } from "./unlisted-files";

/** The modules of installed packages. Behind a star, a file is parsed only if its text may have the name. */
export class InstalledModules {
  constructor(
    private readonly program: Program,
    private readonly valueAt: (location: ModuleLocation, asker: Pick<Unit, "family" | "isTest">) => Value,
  ) {}

  /** The importer is the project's or installed. */
  locate(specifier: string, importer: Unit): Value {
    const { tree } = this.program;
    const path = importer.path.slice(importer.isInstalled ? INSTALLED.length : 0);
    const location = tree.remember(`installed ${specifier}\0${path}`, () =>
      importer.family.installed!.locate(specifier, path, tree),
    );
    return this.valueAt(marked(location), importer);
  }

  unitOf({ module }: Value): Unit | undefined {
    return this.program.tree.unlisted.installedUnit(module!.files[0]!, module!.family);
  }

  member(module: Value, name: string): Referent[] {
    const unit = this.unitOf(module);
    const own = unit ? this.declared(unit, name, new Set()) : [];
    if (own.length > 0) return own;
    const { folder, family } = module.module!;
    const submodule = folder && family.installed!.submodule?.(folder.slice(INSTALLED.length), name, this.program.tree);
    if (submodule) return [this.valueAt(marked(submodule), { family, isTest: false })];
    return unit?.moduleValue ? [] : [EXTERNAL];
  }

  global(name: string, unit: Unit): readonly Referent[] {
    const builtIn = this.program.library(unit.family).module.members?.get(name);
    const starred = builtIn ?? (unit.facts.starImports ? this.declared(unit, name, new Set()) : []);
    return starred.length > 0 ? starred : [EXTERNAL];
  }

  private declared(unit: Unit, name: string, seen: Set<Unit>): Entity[] {
    const { unlisted } = this.program.tree;
    seen.add(unit);
    // A declaration file may export all that it declares.
    const unexported = unit.module.members?.get(name)?.filter(({ declaration }) => declaration.kind !== "import");
    const own = (unit.exported.get(name) ?? unexported ?? []).filter((each) => !this.importsItself(each));
    if (own.length > 0 || name === unit.family.traits.defaultExport) return own;
    for (const star of unit.facts.starExports ?? []) {
      const module = star.op === "module" ? this.locate(star.specifier, unit) : undefined;
      const text =
        module && isInstalled(module) ? unlisted.text(module.module!.files[0]!.slice(INSTALLED.length)) : undefined;
      if (!text || !(text.includes(name) || unit.family.installed!.passesOn.test(text))) continue;
      const next = this.unitOf(module!);
      const found = next && !seen.has(next) ? this.declared(next, name, seen) : [];
      if (found.length > 0) return found;
    }
    return [];
  }

  /** `from . import x` in a package's own file means the submodule. */
  private importsItself({ declaration: { kind, name, values }, unit }: Entity): boolean {
    const source = kind === "import" ? values?.[0] : undefined;
    if (source?.op !== "member" || source.name !== name || source.of.op !== "module") return false;
    return this.locate(source.of.specifier, unit).module?.files[0] === unit.path;
  }
}

export function isInstalled({ module }: Value): boolean {
  return module?.files[0]?.startsWith(INSTALLED) === true;
}

function marked(location: ModuleLocation): ModuleLocation {
  if (location.found !== "project") return location;
  const { files, folder } = location;
  return { found: "project", files: files.map((file) => INSTALLED + file), folder: folder && INSTALLED + folder };
}
