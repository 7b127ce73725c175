import type { LanguageFamily } from "../languages/language";
import { languageOf } from "../languages/registry";
import type { FileFacts } from "../model/facts";
import type { GraphFile } from "../model/graph";
import { Resolver } from "../resolve/resolver";
import type { ResolverState, SourceChanges, SourceFile } from "../resolve/sources";
import type { GraphStore } from "../store/graph-store";
import { pack, type Parsed, unpack } from "./parse-job";

const DEPENDENCIES = "resolver dependencies";
const OTHER_STATE = "resolver state";

export function libraryBlobName(familyId: string): string {
  return `library ${familyId}`;
}

/** @param unpacked Handed over once and not kept, so that the resolver alone decides how long facts live. */
export function sourceFileOf({ path, isTest }: GraphFile, parsed: Parsed, unpacked?: FileFacts): SourceFile {
  const loadFacts = (): FileFacts => {
    const facts = unpacked ?? unpack<FileFacts>(parsed.packedFacts);
    unpacked = undefined;
    return facts;
  };
  return { path, family: languageOf(path)!.family, isTest, mentions: parsed.mentions, loadFacts };
}

/** Keeps a resolver in step with a store. The resolver is built only once something has changed. */
export class ResolverHost {
  private resolver: Resolver | undefined;
  private stateIsSaved = true;

  constructor(private readonly store: GraphStore) {}

  /** Call it before the store takes the changes: replaced files' old facts are read from there. */
  update(changes: SourceChanges): { resolver: Resolver; stale: string[] } {
    const resolver = (this.resolver ??= new Resolver((family) => this.libraryFacts(family), this.saved()));
    this.stateIsSaved = false;
    return { resolver, stale: resolver.update(changes) };
  }

  /** Writes what the next process needs into the store. */
  saveState(): void {
    if (this.stateIsSaved || !this.resolver) return;
    const { dependencies, ...other } = this.resolver.saveState();
    this.store.putBlob(
      DEPENDENCIES,
      new Uint8Array(dependencies.buffer, dependencies.byteOffset, dependencies.byteLength),
    );
    this.store.putBlob(OTHER_STATE, pack(other));
    this.stateIsSaved = true;
  }

  private libraryFacts(family: LanguageFamily): FileFacts {
    return unpack(this.store.blob(libraryBlobName(family.id))!);
  }

  private saved(): ConstructorParameters<typeof Resolver>[1] {
    const { store } = this;
    const [dependencies, other] = [store.blob(DEPENDENCIES), store.blob(OTHER_STATE)];
    if (!dependencies || !other) return undefined;
    const files = [...store.allMentions()].map(([path, mentions]): SourceFile => {
      const { isTest } = store.files.get(path)!.file;
      return {
        path,
        family: languageOf(path)!.family,
        isTest,
        mentions,
        loadFacts: () => unpack(store.packedFacts(path)),
      };
    });
    const manifests = new Map([...store.manifests].map(([path, { text }]) => [path, text]));
    const state = { ...unpack<ResolverState>(other), dependencies: new Int32Array(dependencies.buffer) };
    return { files, manifests, state };
  }
}
