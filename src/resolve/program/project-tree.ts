import type { ProjectView } from "../../languages/language";
import { getOrCreate } from "../../model/collections";
import { textKey, Topic } from "../incremental/keys";
import type { Cell, Tracker } from "../incremental/tracker";
import type { Unlisted } from "../installed/unlisted-files";
import { LINKS_MANIFEST, NAME_MANIFEST } from "../sources";

const LINKS_KEY = textKey(Topic.Manifest, LINKS_MANIFEST);
const MANIFESTS_KEY = textKey(Topic.Manifests, "");

/** The project's paths and manifests. Changing it returns the keys of the questions whose answers changed. */
export class ProjectTree implements ProjectView {
  private readonly sources = new Set<string>();
  private readonly manifests = new Map<string, string>();
  private readonly sourcesBelow = new Map<string, number>();
  private readonly filesByName = new Map<string, Set<string>>();
  private readonly foldersByName = new Map<string, Set<string>>();
  private readonly remembered = new Map<string, Cell<unknown>>();
  private links = new Map<string, string>();

  constructor(
    private readonly tracker: Tracker,
    readonly unlisted: Unlisted,
    readonly aliasesIn: ProjectView["aliasesIn"],
  ) {}

  get rootName(): string {
    this.tracker.read(textKey(Topic.Manifest, NAME_MANIFEST));
    return this.manifests.get(NAME_MANIFEST) ?? "";
  }

  setSource(path: string, present: boolean): number[] {
    if (this.sources.has(path) === present) return [];
    if (present) this.sources.add(path);
    else this.sources.delete(path);
    const changed = this.listFile(path);
    for (let folder = path; folder !== "";) {
      folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/")));
      const count = (this.sourcesBelow.get(folder) ?? 0) + (present ? 1 : -1);
      this.sourcesBelow.set(folder, count);
      if (count !== Number(present)) continue;
      changed.push(textKey(Topic.Folder, folder), textKey(Topic.FolderName, list(this.foldersByName, folder, present)));
    }
    return changed;
  }

  setManifest(path: string, text: string | undefined): number[] {
    const previous = this.manifests.get(path);
    if (previous === text) return [];
    if (text === undefined) this.manifests.delete(path);
    else this.manifests.set(path, text);
    if (path === LINKS_MANIFEST) this.links = new Map(JSON.parse(text ?? "[]") as [string, string][]);
    const cameOrWent = previous === undefined || text === undefined;
    return [textKey(Topic.Manifest, path), ...(cameOrWent ? [MANIFESTS_KEY, ...this.listFile(path)] : [])];
  }

  /** The path with each symbolic link in it replaced by its target, which is how the graph spells it. */
  realPath(path: string): string {
    this.tracker.read(LINKS_KEY);
    if (this.links.size === 0) return path;
    return path.split("/").reduce((real, name) => {
      const next = real === "" ? name : `${real}/${name}`;
      return this.links.get(next) ?? next;
    }, "");
  }

  hasFile(spelled: string): boolean {
    const path = this.realPath(spelled);
    this.tracker.read(textKey(Topic.File, path));
    return this.sources.has(path) || this.manifests.has(path);
  }

  hasFolder(spelled: string): boolean {
    const path = this.realPath(spelled);
    this.tracker.read(textKey(Topic.Folder, path));
    return (this.sourcesBelow.get(path) ?? 0) > 0;
  }

  filesNamed(name: string): readonly string[] {
    this.tracker.read(textKey(Topic.FileName, name));
    return [
      ...(this.filesByName.get(name) ?? []),
      ...this.linksNamed(name).filter((link) => this.hasFile(link)),
    ].sort();
  }

  foldersNamed(name: string): readonly string[] {
    this.tracker.read(textKey(Topic.FolderName, name));
    return [
      ...(this.foldersByName.get(name) ?? []),
      ...this.linksNamed(name).filter((link) => this.hasFolder(link)),
    ].sort();
  }

  manifestsEndingIn(ending: string): string[] {
    this.tracker.read(MANIFESTS_KEY);
    return [...this.manifests.keys()].filter((path) => path.endsWith(ending));
  }

  manifestText(spelled: string): string | undefined {
    const path = this.realPath(spelled);
    this.tracker.read(textKey(Topic.Manifest, path));
    return this.manifests.get(path);
  }

  remember<T>(key: string, compute: () => T): T {
    const known = this.remembered.get(key);
    const cell = this.tracker.holds(known) ? known : this.tracker.compute(textKey(Topic.Remembered, key), compute);
    this.remembered.set(key, cell);
    return this.tracker.readCell(cell) as T;
  }

  /** A link with its target's own name adds nothing to a search by name. */
  private linksNamed(name: string): string[] {
    this.tracker.read(LINKS_KEY);
    const isNamed = (path: string): boolean => path === name || path.endsWith(`/${name}`);
    return [...this.links].flatMap(([link, target]) => (isNamed(link) && !isNamed(target) ? [link] : []));
  }

  private listFile(path: string): number[] {
    const name = list(this.filesByName, path, this.sources.has(path) || this.manifests.has(path));
    return [textKey(Topic.File, path), textKey(Topic.FileName, name)];
  }
}

/** Returns the name that the path is listed under. */
function list(byName: Map<string, Set<string>>, path: string, present: boolean): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const paths = getOrCreate(byName, name, () => new Set<string>());
  if (present) paths.add(path);
  else paths.delete(path);
  return name;
}
