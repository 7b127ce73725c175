import type { LoadedConfig } from "../config/load-config";
import type { SwappedFiles } from "../indexing/source";
import type { LeftOut, UnreadFiles } from "../indexing/unread-files";
import type { TaskOptions } from "../model/progress";
import type { Observations } from "../runtime/observations";
import type { GraphReader } from "../store/graph-reader";

/** One root, as every analysis sees it. The object lasts as long as its engine, so it can key a cache. */
export interface Project {
  /** The root's real path. */
  readonly root: string;
  /** For what cannot be rebuilt cheaply, and every face must find: traces, embeddings. It may not exist yet. */
  readonly dataFolder: string;
  /** For what can be rebuilt: the snapshot, the history. It may not exist yet. */
  readonly cacheFolder: string;
  readonly graph: GraphReader;
  /** Read from disk on first use. */
  readonly runtime: Observations;
  readonly config: LoadedConfig;
  /** The project's own text that gave the graph nothing: other languages, templates, configuration, skipped source. */
  readonly unread: UnreadFiles;
  leftOut(): LeftOut;
  /** The indexed folders that are git checkouts of their own, such as submodules, at any depth. */
  nestedCheckouts(): readonly string[];
  /** The decoded text of an indexed file, with lines ending in `\n`. Any other path is FILE_NOT_FOUND. */
  readSource(file: string): string;
  /** Lends `use` the graph as it would be with other content in some files, as at a base revision. */
  withFiles<T>(files: SwappedFiles, use: (graph: GraphReader) => T | Promise<T>, task?: TaskOptions): Promise<T>;
  /** Calls `release` when the engine has next been idle for long, so that a large cache can be dropped. */
  onceIdle(release: () => void): void;
  /** Tells the user something that they did not ask for. */
  notify(message: string): void;
}
