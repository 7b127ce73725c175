import type { LanguageFamily } from "../../languages/language";
import { folderOf, foldersUpFrom } from "../../languages/support/paths";
import { PackageGraph, type PackageMember, type PackageUse } from "../../model/packages";
import { dropSites } from "../../model/packed-facts";
import { importEdges } from "../edges/imports";
import { textKey, Topic } from "../incremental/keys";
import type { Modules } from "./modules";
import type { Names } from "./names";
import type { Program } from "./program";
import { Entity, type Unit } from "./unit";

const LINKS_KEY = textKey(Topic.PackageLinks, "");

/** Which of a repository's separately built packages use each other. A name or a shape is no evidence across the rest. */
export class PackageLinks {
  /** Of the files that use another package. */
  private readonly usesByFile: Map<string, PackageUse>;
  /** How many files make each link. */
  private readonly counts = new Map<string, number>();
  private graph: PackageGraph | undefined;

  constructor(
    private readonly program: Program,
    private readonly modules: Modules,
    private readonly names: Names,
    saved: [string, PackageUse][] = [],
  ) {
    this.usesByFile = new Map(saved);
    for (const use of this.usesByFile.values()) this.count(linksOf(use), 1);
  }

  save(): [string, PackageUse][] {
    return [...this.usesByFile];
  }

  /** Finds what the file uses again, and returns a key if that made or broke a link. */
  refresh(path: string): number[] {
    const unit = this.program.unit(path);
    const use = unit && this.program.tracker.runAs(textKey(Topic.Hierarchy, path), () => this.useBy(unit));
    if (unit) dropSites(unit.facts);
    const [before, after] = [linksOf(this.usesByFile.get(path)), linksOf(use)];
    if (use && after.length > 0) this.usesByFile.set(path, use);
    else this.usesByFile.delete(path);
    const isNew = after.some((link) => !this.counts.get(link));
    this.count(after, 1);
    this.count(before, -1);
    if (!isNew && before.every((link) => this.counts.get(link))) return [];
    this.graph = undefined;
    return [LINKS_KEY];
  }

  /** Undefined where all of the family's files are one package. */
  useBy(unit: Unit): PackageUse | undefined {
    const { family, facts } = unit;
    if (this.foldersOf(family).size === 0) return undefined;
    const paths = importEdges(unit, this.modules).flatMap(({ target }) => target ?? []);
    // Some languages reach other files without an import.
    for (let { callee } of facts.sites) {
      while (callee.op === "member") callee = callee.of;
      if (callee.op !== "global") continue;
      for (const each of this.names.referents(callee, unit))
        if (each instanceof Entity && !each.unit.isLibrary) paths.push(each.unit.path);
    }
    const member = this.memberOf(unit);
    const uses = new Set([...new Set(paths)].map((path) => this.packageOf(path, family)));
    return { ...member, uses: [...uses].filter((name) => name !== member.name).sort() };
  }

  areLinked(user: Unit, other: Unit): boolean {
    return this.ask("areLinked", user, other);
  }

  mayMeet(user: Unit, other: Unit): boolean {
    return this.ask("mayMeet", user, other);
  }

  private ask(question: "areLinked" | "mayMeet", user: Unit, other: Unit): boolean {
    const [member, name] = [this.memberOf(user), this.packageOf(other.path, other.family)];
    if (member.name === name) return true;
    this.program.tracker.read(LINKS_KEY);
    return (this.graph ??= new PackageGraph(this.usesByFile.values()))[question](member, name);
  }

  private memberOf({ path, family, isTest }: Unit): PackageMember {
    return { name: this.packageOf(path, family), isTest };
  }

  private packageOf(path: string, family: LanguageFamily): string {
    const folders = this.foldersOf(family);
    return `${family.id}:${foldersUpFrom(folderOf(path)).find((folder) => folders.has(folder)) ?? ""}`;
  }

  /** The packages below the root. */
  private foldersOf({ id, packageFiles = [] }: LanguageFamily): ReadonlySet<string> {
    const { tree } = this.program;
    return tree.remember(`packages in ${id}`, () => {
      const files = packageFiles.flatMap((name) =>
        name.startsWith("*") ? tree.manifestsEndingIn(name.slice(1)) : tree.filesNamed(name),
      );
      return new Set(files.map(folderOf).filter((folder) => folder !== ""));
    });
  }

  private count(links: readonly string[], step: 1 | -1): void {
    for (const link of links) this.counts.set(link, (this.counts.get(link) ?? 0) + step);
  }
}

function linksOf(use: PackageUse | undefined): string[] {
  return use?.uses.map((other) => `${use.isTest} ${use.name}\0${other}`) ?? [];
}
