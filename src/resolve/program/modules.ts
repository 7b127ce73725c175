import type { LanguageFamily, ModuleLocation } from "../../languages/language";
import { getOrCreate } from "../../model/collections";
import { BARE, EXTERNAL, Kind, Mode, PLAIN_EXTERNAL, UNKNOWN, Value, valueFor } from "../flow/values";
import { keyOf, namedKey, textKey, Topic } from "../incremental/keys";
import { PairQuery, Query } from "../incremental/tracker";
import { InstalledModules, isInstalled } from "../installed/installed-modules";
import { Packages } from "./packages";
import type { Asker, Program } from "./program";
import { Stars } from "./stars";
import { Entity, type Unit } from "./unit";

/** What a name stands for: a declaration, or else a module, something external, or something unknown. */
export type Referent = Entity | Value;

export function isExternal(referent: Referent): boolean {
  return referent === EXTERNAL || referent === PLAIN_EXTERNAL;
}

/** Finds modules and their members, through star imports and packages. It follows no import that it finds. */
export class Modules {
  readonly packages: Packages;
  readonly installed: InstalledModules;
  private readonly stars: Stars;
  private readonly interned = new Map<string, Value>();
  private readonly located: PairQuery<Entity, string, Value>;
  private readonly members: PairQuery<Value, string, Referent[]>;
  private readonly globals: PairQuery<Entity, string, readonly Referent[]>;
  private readonly standIns: Query<Value, Entity[]>;

  constructor(private readonly program: Program) {
    const { tracker, tree } = program;
    this.packages = new Packages(program);
    this.installed = new InstalledModules(program, (location, asker) => this.valueAt(location, asker));
    this.stars = new Stars(program, this);
    const keyOfModule = ({ module }: Value): number =>
      textKey(Topic.Location, module!.files[0] ?? module!.folder ?? module!.package ?? "");
    this.located = new PairQuery(
      tracker,
      (importer, specifier) => namedKey(Topic.Location, importer.key, specifier),
      ({ unit }, specifier) => this.valueAt(unit.family.modules.locate(specifier, unit.path, tree), unit),
    );
    this.members = new PairQuery(
      tracker,
      (module, name) => namedKey(Topic.Member, keyOfModule(module), name),
      (module, name) => this.findMember(module, name),
    );
    this.globals = new PairQuery(
      tracker,
      // A file's globals depend on the same few things, so they share a key.
      (user) => keyOf(Topic.Global, user.key),
      (user, name) => this.findGlobal(name, user.unit),
    );
    this.standIns = new Query(tracker, keyOfModule, (module) =>
      this.unitsOf(module).flatMap((unit) => unit.moduleValue ?? []),
    );
  }

  /** A module, a namespace of the library summary, EXTERNAL, or UNKNOWN where it should be in the project and is not. */
  locate(specifier: string, importer: Unit): Value {
    if (importer.isInstalled) return this.installed.locate(specifier, importer);
    return importer.isLibrary ? EXTERNAL : this.located.get(importer.module, specifier);
  }

  unitsOf(value: Value): Unit[] {
    if (isInstalled(value)) return [this.installed.unitOf(value) ?? []].flat();
    const units = (value.module?.files ?? []).flatMap((path) => this.program.unit(path) ?? []);
    for (const unit of units) this.program.readShape(unit.module);
    return units;
  }

  /** What importing the module gives in its place. */
  standInsFor(value: Value): readonly Entity[] {
    return value.module ? this.standIns.get(value) : [];
  }

  /** Empty when the module certainly has no such name. */
  member(module: Value, name: string): readonly Referent[] {
    return this.members.get(module, name);
  }

  /** A name that the file uses without declaring it. Empty when nothing declares it. */
  global(name: string, unit: Unit): readonly Referent[] {
    if (unit.isInstalled) return this.installed.global(name, unit);
    return unit.isLibrary ? (unit.module.members?.get(name) ?? []) : this.globals.get(unit.module, name);
  }

  libraryClass(family: LanguageFamily, name: string): Entity | undefined {
    const declared = this.program.library(family).module.members?.get(name);
    return declared?.find(
      ({ declaration: { kind } }) => kind === "class" || kind === "interface" || kind === "namespace",
    );
  }

  private findMember(module: Value, name: string): Referent[] {
    if (isInstalled(module)) return this.installed.member(module, name);
    const { folder, family, package: packageName, isTest = false } = module.module!;
    if (packageName !== undefined) return this.packages.member(packageName, name, { family, isTest });
    const units = this.unitsOf(module);
    const own = units.flatMap((unit) => this.program.membersNamed(unit.module, name));
    const declared = own.filter((entity) => !this.importsItself(entity, module));
    if (declared.length > 0) return declared;
    const starred = this.stars
      .find(units, "starExports", name)
      .filter((each) => !(each instanceof Entity && this.importsItself(each, module)));
    if (starred.some((each) => each instanceof Entity)) return starred;
    const submodule = folder === undefined ? undefined : family.modules.submodule?.(folder, name, this.program.tree);
    return submodule?.found === "project" ? [this.valueAt(submodule, { family, isTest })] : starred;
  }

  private findGlobal(name: string, unit: Unit): readonly Referent[] {
    const { program } = this;
    program.readShape(unit.module);
    const starred = this.stars.find([unit], "starImports", name);
    if (starred.some((each) => each instanceof Entity)) return starred;
    for (const path of unit.family.modules.ambientFiles?.(name, unit.path, program.tree) ?? []) {
      const ambient = this.member(this.valueAt({ found: "project", files: [path] }, unit), name);
      if (ambient.some((each) => each instanceof Entity)) return ambient;
    }
    const imported = this.autoImported(name, unit);
    return imported.length > 0 ? imported : (program.library(unit.family).module.members?.get(name) ?? starred);
  }

  private autoImported(name: string, unit: Unit): Referent[] {
    const { mentions, tree } = this.program;
    const declaring = (declared: string): readonly string[] =>
      mentions.pathsMentioning(Topic.Declared, declared, unit)?.toSorted() ?? [];
    const found = unit.family.modules.autoImports?.(name, unit.path, tree, declaring) ?? [];
    if (found === "external") return [EXTERNAL];
    const members = found.flatMap((each) =>
      this.member(this.valueAt({ found: "project", files: [each.file] }, unit), each.name),
    );
    return members.filter((each) => each instanceof Entity);
  }

  private valueAt(location: ModuleLocation, asker: Asker): Value {
    const { family } = asker;
    if (location.found === "nothing") return UNKNOWN;
    if (location.found === "package") return this.packages.named(location.name, asker);
    if (location.found === "library") return valueFor(this.program.library(family).module, Kind.Namespace);
    if (location.found === "external") {
      const summary = location.summary === undefined ? undefined : this.libraryClass(family, location.summary);
      return summary ? valueFor(summary, Kind.Namespace) : location.isPlain ? PLAIN_EXTERNAL : EXTERNAL;
    }
    const { tree } = this.program;
    const files = location.files.map((file) => tree.realPath(file));
    const folder = location.folder && tree.realPath(location.folder);
    return getOrCreate(
      this.interned,
      `${family.id}\0${files.join("\0")}${folder === undefined ? "" : `\0\0${folder}`}`,
      () => new Value(Kind.Module, undefined, Mode.Exact, BARE, undefined, undefined, { family, files, folder }),
    );
  }

  /** `from . import x` and `import package.x as x` mean the submodule, in a package's own file or behind its stars. */
  private importsItself({ declaration: { kind, name, values }, unit }: Entity, module: Value): boolean {
    const source = kind === "import" ? values?.[0] : undefined;
    if (source?.op === "module") {
      const { folder, family } = module.module!;
      const submodule = folder === undefined ? undefined : family.modules.submodule?.(folder, name, this.program.tree);
      return submodule?.found === "project" && this.valueAt(submodule, unit) === this.locate(source.specifier, unit);
    }
    if (source?.op !== "member" || source.name !== name || source.of.op !== "module") return false;
    return this.locate(source.of.specifier, unit).module?.files[0] === module.module!.files[0];
  }
}
