import type { LanguageFamily } from "../languages/language";
import type { FileFacts } from "../model/facts";
import type { PackageUse } from "../model/packages";

/** No file has this path. Its text is the JSON of all `[link, target]` pairs: symbolic links that stay in the root. */
export const LINKS_MANIFEST = "/links";
/** Nor this one. Its text is the name of the root folder, by which a package at the root is imported. */
export const NAME_MANIFEST = "/name";

/** A source file as the resolver is given it. */
export interface SourceFile {
  path: string;
  family: LanguageFamily;
  isTest: boolean;
  /** `mentionsOf` its facts. It tells which files to load, so that most never are. */
  mentions: Int32Array;
  /** Called when the facts are first needed. For a replaced file that is inside `update`, at the latest. */
  loadFacts(): FileFacts;
}

export interface SourceChanges {
  /** New files, and new versions of known ones. */
  files?: SourceFile[];
  /** New and changed manifests: their text by path. */
  manifests?: Map<string, string>;
  /** The paths of source files and manifests that are gone. */
  removed?: string[];
}

/** What a resolver must remember from one process to the next to update a graph without resolving all of it. */
export interface ResolverState {
  dependencies: Int32Array;
  /** Each class that has a project supertype, with that supertype, as pairs of entity ids. */
  supertypes: [string, string][];
  /** Each file that uses another package than its own. */
  packageUses: [string, PackageUse][];
}
