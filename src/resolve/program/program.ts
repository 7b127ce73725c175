import type { LanguageFamily } from "../../languages/language";
import { getOrCreate } from "../../model/collections";
import type { FileFacts } from "../../model/facts";
import { changedKeys, fingerprintsOf } from "../incremental/fingerprints";
import { keyOf, namedKey, textKey, Topic } from "../incremental/keys";
import type { Tracker } from "../incremental/tracker";
import { Unlisted } from "../installed/unlisted-files";
import type { MentionTopic } from "../mentions";
import type { Disk, SourceFile } from "../sources";
import { withContainers } from "./framework-containers";
import { MentionIndex } from "./mention-index";
import { ProjectTree } from "./project-tree";
import { type Entity, Unit } from "./unit";

const NO_ENTITIES: readonly Entity[] = [];

export type Asker = Pick<Unit, "family" | "isTest">;

/** The files of the project, loaded as they are needed. Whatever is read through it is recorded as a dependency. */
export class Program {
  readonly tree: ProjectTree;
  readonly mentions: MentionIndex;
  private readonly files = new Map<string, SourceFile>();
  private readonly units = new Map<string, Unit>();
  private readonly loadedExports = new Set<string>();
  private readonly libraries = new Map<LanguageFamily, Unit>();
  private readonly namesInLibraries = new Map<LanguageFamily, Set<string>>();

  constructor(
    readonly tracker: Tracker,
    private readonly libraryFacts: (family: LanguageFamily) => FileFacts,
    disk: Disk,
  ) {
    this.tree = new ProjectTree(tracker, new Unlisted(tracker, disk), (path) => {
      tracker.read(textKey(Topic.Text, path));
      return this.unit(path)?.facts.moduleAliases ?? [];
    });
    this.mentions = new MentionIndex(tracker);
  }

  get paths(): string[] {
    return [...this.files.keys()];
  }

  /** For a file that nothing can depend on yet, or whose dependents are up to date with it. */
  add(file: SourceFile): number[] {
    this.files.set(file.path, file);
    this.mentions.add(file);
    return this.tree.setSource(file.path, true);
  }

  /** Adds, replaces or removes a file, and returns the keys that changed. */
  replace(path: string, file: SourceFile | undefined): number[] {
    const previous = this.unit(path);
    const before = previous ? fingerprintsOf(previous) : new Map<number, number>();
    const changed = [
      ...this.mentions.replace(this.files.get(path), file),
      ...this.tree.setSource(path, file !== undefined),
    ];
    if (!file) {
      this.files.delete(path);
      this.units.delete(path);
      return [...changed, ...before.keys()];
    }
    const unit = this.load(file, previous);
    this.files.set(path, file);
    return [...changed, ...changedKeys(before, fingerprintsOf(unit))];
  }

  unit(path: string): Unit | undefined {
    const unit = this.units.get(path);
    if (unit) return unit;
    const file = this.files.get(path);
    return file && this.load(file);
  }

  /** Lets go of every file's facts. Nothing that holds one of their entities may be used again. */
  unload(): void {
    this.units.clear();
    this.libraries.clear();
    this.tree.unlisted.unload();
    this.loadedExports.clear();
  }

  /** False when no file that has been loaded exports the name. It records no dependency. */
  hasLoadedExport(name: string): boolean {
    return this.loadedExports.has(name);
  }

  /** The files of the asker's family that mention the name, in no fixed order. Undefined when it is too common. */
  pathsMentioning(topic: MentionTopic, name: string, asker: Asker): string[] | undefined {
    return this.mentions
      .pathsMentioning(topic, name, asker)
      ?.filter((path) => this.files.get(path)!.family === asker.family);
  }

  unitsMentioning(topic: MentionTopic, name: string, asker: Asker): Unit[] | undefined {
    return this.pathsMentioning(topic, name, asker)?.map((path) => this.unit(path)!);
  }

  /** For a topic that declarations mention, in the order of their files. */
  entitiesMentioning(topic: MentionTopic, name: string, asker: Asker): Entity[] {
    return (this.pathsMentioning(topic, name, asker) ?? []).sort().flatMap((path) => {
      const unit = this.unit(path)!;
      return unit.mentioning(topic, name).map((index) => unit.entities[index]!);
    });
  }

  /** A member that the standard library has too, such as `get` or `append`, most likely means that. */
  libraryNames(family: LanguageFamily): Set<string> {
    return getOrCreate(this.namesInLibraries, family, () => {
      const { entities } = this.library(family);
      return new Set(
        entities
          .slice(1)
          .flatMap(({ members, declaration }) => (declaration.local ? [] : [...(members?.keys() ?? [])])),
      );
    });
  }

  library(family: LanguageFamily): Unit {
    return getOrCreate(this.libraries, family, () => {
      const source = { path: `\0${family.id}`, family, isTest: false, isLibrary: true };
      return new Unit(source, withContainers(this.libraryFacts(family), family));
    });
  }

  /** One that a framework's summary describes. */
  container(family: LanguageFamily, name: string): Entity {
    const library = this.library(family);
    return library.typeById(`${library.path}\0${name}\0${0}`)!;
  }

  typeById(id: string): Entity | undefined {
    return this.unit(id.slice(0, id.indexOf("\0")))?.typeById(id);
  }

  /** Call before relying on anything in the declaration but its `values`. */
  readShape(entity: Entity): void {
    if (!entity.unit.isLibrary) this.tracker.read(entity.key);
  }

  /** Call before relying on the declaration's `values` too. */
  readBody(entity: Entity): void {
    if (!entity.unit.isLibrary) this.tracker.read(keyOf(Topic.Body, entity.key));
  }

  /** Its own members of that name. A module's are its exports. */
  membersNamed(owner: Entity, name: string): readonly Entity[] {
    if (!owner.unit.isLibrary) this.tracker.read(namedKey(Topic.Member, owner.key, name));
    return (owner.parent ? owner.members : owner.unit.exported)?.get(name) ?? NO_ENTITIES;
  }

  /** The same as code inside it sees them, exported or not. */
  declaredNamed(owner: Entity, name: string): readonly Entity[] {
    if (!owner.unit.isLibrary) this.tracker.read(namedKey(Topic.Member, owner.key, name));
    return owner.members?.get(name) ?? NO_ENTITIES;
  }

  memberNames(owner: Entity): string[] {
    this.tracker.read(keyOf(Topic.AllMembers, owner.key));
    return [...((owner.parent ? owner.members : owner.unit.exported)?.keys() ?? [])];
  }

  private load(file: SourceFile, previous?: Unit): Unit {
    const unit = new Unit(file, file.loadFacts(), previous);
    this.units.set(file.path, unit);
    for (const name of unit.exported.keys()) this.loadedExports.add(name);
    return unit;
  }
}
