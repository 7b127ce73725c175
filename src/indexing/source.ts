import { isManifest, languageOf } from "../languages/registry";

/** A source file or a manifest, before it is read. */
export interface SourceEntry {
  /** Relative to the root, with `/`. */
  path: string;
  size: number;
  /** Differs whenever the content does. Empty when the source cannot promise that. */
  stamp: string;
  /** Why it is not to be read. */
  problem?: string;
}

export interface Listing {
  entries: SourceEntry[];
  /** Whether the listing speaks for a path. Known files that it covers and does not list are gone. */
  covers(path: string): boolean;
  /** All the links that stay in the root, each with its target. Left out, they are as they were. */
  links?: [string, string][];
}

/** Where the indexer gets files from. */
export interface Source {
  list(): Listing;
  /** Undefined when the file has vanished since it was listed. */
  read(path: string): Uint8Array | undefined;
}

/** Other content for some paths, such as a base revision's or an unsaved buffer's. Undefined means no such file. */
export type SwappedFiles = ReadonlyMap<string, string | Uint8Array | undefined>;

/** A source that speaks only for the swapped paths, and leaves every other file as it was indexed. */
export function swappedSource(files: SwappedFiles, admits: (path: string) => boolean): Source {
  const contents = new Map<string, Uint8Array>();
  for (const [path, content] of files) {
    if (content === undefined || !(languageOf(path) || isManifest(path)) || !admits(path)) continue;
    // The BOM keeps text that is already decoded from being decoded again by its `coding` line.
    contents.set(path, typeof content === "string" ? Buffer.from(content.replace(/^\ufeff?/, "\ufeff")) : content);
  }
  const entries = [...contents].map(([path, { length }]) => ({ path, size: length, stamp: "" }));
  return { list: () => ({ entries, covers: (path) => files.has(path) }), read: (path) => contents.get(path) };
}
