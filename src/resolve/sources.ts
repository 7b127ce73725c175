import type { LanguageFamily } from "../languages/language";
import type { FileFacts } from "../model/facts";
import type { PackageUse } from "../model/packages";
import type { SavedDigests } from "./incremental/digest-table";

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

/** What can be asked about a path that is no source file, or about a variable of the environment. */
export type DiskQuestion = `${"file" | "folder" | "names" | "variable"} ${string}`;

/** All that the resolver reads beside what it is given. Whoever supplies it reports the answers that change. */
export interface Disk {
  /** For a file, its real path. For a folder, anything or its names with a slash between them. Empty for nothing. */
  answer(question: DiskQuestion): string;
  text(path: string): string | undefined;
  /** The facts of a file that declares installed types. Its `file` question is reported when they can be had later. */
  declarations(path: string, family: LanguageFamily): FileFacts | undefined;
}

export const NO_DISK: Disk = { answer: () => "", text: () => undefined, declarations: () => undefined };

export interface SourceChanges {
  /** New files, and new versions of known ones. */
  files?: SourceFile[];
  /** New and changed manifests: their text by path. */
  manifests?: Map<string, string>;
  /** The paths of source files and manifests that are gone. */
  removed?: string[];
  /** The questions whose answers, or whose files, have changed. */
  onDisk?: DiskQuestion[];
}

/** What a resolver must remember from one process to the next to update a graph without resolving all of it. */
export interface ResolverState extends SavedDigests {
  dependencies: Int32Array;
  /** Each class that has a project supertype, with that supertype, as pairs of entity ids. */
  supertypes: [string, string][];
  /** Each file that uses another package than its own. */
  packageUses: [string, PackageUse][];
}
