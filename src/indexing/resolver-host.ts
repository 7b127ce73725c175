import type { LanguageFamily } from "../languages/language";
import { languageOf } from "../languages/registry";
import type { FileFacts } from "../model/facts";
import { pack, unpack } from "../model/flat";
import type { GraphFile } from "../model/graph";
import { unpackFacts } from "../model/packed-facts";
import type { WiredResolution } from "../model/wiring";
import { Resolver } from "../resolve/resolver";
import type { ResolverState, SourceChanges, SourceFile } from "../resolve/sources";
import type { GraphStore } from "../store/graph-store";
import { asBytes, asNumbers } from "../store/saved-graph";
import { keepWithinHeap, makeRoom } from "./heap-budget";
import type { Parsed } from "./parse-job";
import { UnlistedDisk } from "./unlisted-disk";

const DEPENDENCIES = "resolver dependencies";
const DIGESTS = "resolver digests";
const OTHER_STATE = "resolver state";

/** Each family's library summary is the same for every root, so a process parses it once. */
export const packedLibraries = new Map<string, Uint8Array>();

export function libraryBlobName(familyId: string): string {
  return `library ${familyId}`;
}

export function sourceFileOf(
  { path, isTest }: GraphFile,
  { packedFacts, mentions }: Pick<Parsed, "packedFacts" | "mentions">,
): SourceFile {
  return { path, family: languageOf(path)!.family, isTest, mentions, loadFacts: () => unpackFacts(packedFacts) };
}

/** Keeps a resolver in step with a store. The resolver is built only once something has changed. */
export class ResolverHost {
  private resolver: Resolver | undefined;
  /** What the resolver has been given, which is ahead of the store during an update. */
  private readonly files = new Map<string, SourceFile>();
  private readonly manifests = new Map<string, string>();
  private stateIsSaved = true;

  readonly disk: UnlistedDisk;

  constructor(
    private readonly store: GraphStore,
    root?: string,
  ) {
    this.disk = new UnlistedDisk(store, root);
  }

  /**
   * Takes the changes, and has `visit` resolve each file that they outdate. Returns how many there were. Call it before
   * the store takes the changes: replaced files' old facts are read from there.
   * @param visit Returns false, and is called again later, if the disk was left waiting for a parser.
   */
  async update(
    changes: Required<SourceChanges>,
    visit: (path: string, done: number, total: number) => Promise<boolean> | boolean,
  ): Promise<number> {
    await this.disk.loadParsers();
    const pending = new Set(this.take(changes));
    const done = new Set<string>();
    for (;;) {
      // Whatever saw an answer that was left open is outdated, and so is all else that asked the same.
      if (this.disk.isWaiting) {
        const onDisk = await this.disk.loadParsers();
        for (const path of this.take({ files: [], manifests: new Map(), removed: [], onDisk })) pending.add(path);
      }
      if (pending.size === 0) return done.size;
      for (const path of pending) {
        this.keepWithinHeap();
        if (!(await visit(path, done.size, done.size + pending.size))) break;
        pending.delete(path);
        done.add(path);
      }
    }
  }

  /** Other files can still be resolved after it throws. */
  resolve(path: string): WiredResolution {
    try {
      return this.resolver!.resolve(path);
    } catch (error) {
      // Its half-finished answers are void, while the dependencies that it recorded still hold.
      this.resolver = this.resume(this.resolver!.saveState());
      throw error;
    }
  }

  /** After it has served another store with other versions of these paths, it returns to what its own store holds. */
  async restore(paths: readonly string[]): Promise<void> {
    await this.update(this.asStored(paths), (path) => this.retrack(path));
  }

  /** Call after a first index, which leaves far more behind than any edit needs. */
  makeRoom(): void {
    makeRoom(() => this.resolver?.forget());
  }

  /** Writes what the next process needs into the store. */
  saveState(): void {
    if (this.stateIsSaved || !this.resolver) return;
    const { dependencies, digests, ...other } = this.resolver.saveState();
    this.store.blobs
      .set(DEPENDENCIES, asBytes(dependencies))
      .set(DIGESTS, asBytes(digests))
      .set(OTHER_STATE, pack(other));
    this.disk.save();
    this.stateIsSaved = true;
  }

  private take(changes: Required<SourceChanges>): string[] {
    this.resolver ??= this.resume(this.loadSaved());
    this.stateIsSaved = false;
    this.disk.forget(changes.onDisk);
    for (const path of changes.removed) if (!this.files.delete(path)) this.manifests.delete(path);
    for (const file of changes.files) this.files.set(file.path, file);
    for (const [path, text] of changes.manifests) this.manifests.set(path, text);
    return this.resolver.update(changes, () => this.keepWithinHeap());
  }

  private keepWithinHeap(): void {
    keepWithinHeap(() => this.resolver?.forget());
  }

  /** Records again what the file depends on. False if it needs a parser first. */
  private retrack(path: string): boolean {
    try {
      this.resolve(path);
    } catch {
      // The store has listed this failure already.
    }
    return !this.disk.isWaiting;
  }

  private resume(state: ResolverState | undefined): Resolver {
    const libraryFacts = (family: LanguageFamily): FileFacts =>
      unpack(packedLibraries.get(family.id) ?? this.store.blobs.get(libraryBlobName(family.id))!);
    const saved = state && { files: [...this.files.values()], manifests: this.manifests, state };
    return new Resolver(libraryFacts, saved, this.disk);
  }

  private asStored(paths: readonly string[]): Required<SourceChanges> {
    const changes: Required<SourceChanges> = { files: [], manifests: new Map(), removed: [], onDisk: [] };
    for (const path of paths) {
      const [stored, manifest] = [this.store.files.get(path), this.store.manifests.get(path)];
      const parsed = stored && this.store.factsOf(stored);
      if (parsed) changes.files.push(sourceFileOf(stored.file, parsed));
      else if (manifest) changes.manifests.set(path, manifest.text);
      else if (this.files.has(path) || this.manifests.has(path)) changes.removed.push(path);
    }
    return changes;
  }

  private loadSaved(): ResolverState | undefined {
    const { store } = this;
    const [dependencies, digests, other] = [DEPENDENCIES, DIGESTS, OTHER_STATE].map((name) => store.blobs.get(name));
    if (!dependencies || !digests || !other) return undefined;
    for (const file of this.asStored(store.files.all().map(({ file }) => file.path)).files)
      this.files.set(file.path, file);
    for (const [path, { text }] of store.manifests) this.manifests.set(path, text);
    return { ...unpack<ResolverState>(other), dependencies: asNumbers(dependencies), digests: asNumbers(digests) };
  }
}
