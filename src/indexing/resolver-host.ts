import type { LanguageFamily } from "../languages/language";
import { languageOf } from "../languages/registry";
import type { FileFacts } from "../model/facts";
import type { GraphFile } from "../model/graph";
import type { WiredResolution } from "../model/wiring";
import { Resolver } from "../resolve/resolver";
import type { ResolverState, SourceChanges, SourceFile } from "../resolve/sources";
import type { GraphStore } from "../store/graph-store";
import { keepWithinHeap } from "./heap-budget";
import { pack, type Parsed, unpack } from "./parse-job";
import { UnlistedDisk } from "./unlisted-disk";

const DEPENDENCIES = "resolver dependencies";
const OTHER_STATE = "resolver state";

export function libraryBlobName(familyId: string): string {
  return `library ${familyId}`;
}

export interface ParsedFile extends SourceFile {
  /** Drops the facts that were handed over, which are then unpacked again when they are needed. */
  release?(): void;
}

/** @param unpacked Handed over once and not kept, so that the resolver alone decides how long facts live. */
export function sourceFileOf(
  { path, isTest }: GraphFile,
  { packedFacts, mentions }: Parsed,
  unpacked?: FileFacts,
): ParsedFile {
  const release = (): void => (unpacked = undefined);
  const loadFacts = (): FileFacts => {
    const facts = unpacked ?? unpack<FileFacts>(packedFacts);
    release();
    return facts;
  };
  return { path, family: languageOf(path)!.family, isTest, mentions, loadFacts, release };
}

/** Keeps a resolver in step with a store. The resolver is built only once something has changed. */
export class ResolverHost {
  private resolver: Resolver | undefined;
  /** What the resolver has been given, which is ahead of the store during an update. */
  private readonly files = new Map<string, ParsedFile>();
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
   * Returns the paths to resolve. Call it before the store takes the changes: replaced files' old facts are read from
   * there.
   */
  update(changes: Required<SourceChanges>): string[] {
    this.resolver ??= this.resume(this.loadSaved());
    this.stateIsSaved = false;
    this.disk.forget(changes.onDisk);
    for (const path of changes.removed) if (!this.files.delete(path)) this.manifests.delete(path);
    for (const file of changes.files) this.files.set(file.path, file);
    for (const [path, text] of changes.manifests) this.manifests.set(path, text);
    return this.resolver.update(changes, () => this.keepWithinHeap());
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

  /** Call between files. */
  keepWithinHeap(): void {
    keepWithinHeap(() => {
      for (const file of this.files.values()) file.release?.();
      this.resolver?.forget();
    });
  }

  /** Writes what the next process needs into the store. */
  saveState(): void {
    if (this.stateIsSaved || !this.resolver) return;
    const { dependencies, ...other } = this.resolver.saveState();
    const { buffer, byteOffset, byteLength } = dependencies;
    this.store.putBlob(DEPENDENCIES, new Uint8Array(buffer, byteOffset, byteLength));
    this.store.putBlob(OTHER_STATE, pack(other));
    this.disk.save();
    this.stateIsSaved = true;
  }

  private resume(state: ResolverState | undefined): Resolver {
    const libraryFacts = (family: LanguageFamily): FileFacts => unpack(this.store.blob(libraryBlobName(family.id))!);
    const saved = state && { files: [...this.files.values()], manifests: this.manifests, state };
    return new Resolver(libraryFacts, saved, this.disk);
  }

  private loadSaved(): ResolverState | undefined {
    const { store } = this;
    const [dependencies, other] = [store.blob(DEPENDENCIES), store.blob(OTHER_STATE)];
    if (!dependencies || !other) return undefined;
    for (const [path, mentions] of store.allMentions()) {
      const { isTest } = store.files.get(path)!.file;
      const loadFacts = (): FileFacts => unpack(store.packedFacts(path));
      this.files.set(path, { path, family: languageOf(path)!.family, isTest, mentions, loadFacts });
    }
    for (const [path, { text }] of store.manifests) this.manifests.set(path, text);
    return { ...unpack<ResolverState>(other), dependencies: new Int32Array(dependencies.buffer) };
  }
}
