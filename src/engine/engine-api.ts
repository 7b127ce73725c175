import type { Project } from "../graph/project";
import type { FileChanges } from "../indexing/changes";
import type { TaskOptions } from "../model/progress";
import type { Envelope } from "../tools/tool";

export interface EngineOptions {
  root: string;
  /** Puts the snapshot and the traces in this one folder. `CALLWEAVE_STORE` is the default. */
  store?: string;
  /** Where the snapshot goes when there is no `store`. The default is in the user's cache folder. */
  snapshotFolder?: string;
  /** Language ids to index. The default is what was last kept, or all. */
  languages?: string[];
  /** Keeps `languages` for the engines that use this saved graph later. Without any, they index all again. */
  keepLanguages?: boolean;
  /** Globs to leave out, beside those of the configuration. */
  ignore?: string[];
  /** Ignores the saved snapshot. */
  rebuild?: boolean;
  /** After this long without a call the graph leaves memory until it is next read. `CALLWEAVE_IDLE_SECONDS`, or 600. */
  idleMs?: number;
  /** Told what the user should know but did not ask for, such as a damaged snapshot being rebuilt. */
  onNotice?: (message: string) => void;
}

export type { FileChanges };

export interface UpdateSummary extends FileChanges {
  parsed: number;
  resolved: number;
  durationMs: number;
}

export interface WatchOptions {
  debounceMs?: number;
  /** One watcher for the whole root, which is the default where the system has such a thing. */
  recursive?: boolean;
  onUpdate?: (summary: UpdateSummary) => void;
  onError?: (error: unknown) => void;
}

/** One root's graph, kept true to the files. Calls may overlap: they are served in turn. */
export interface Engine {
  /** As of the last refresh. Reading it between awaits never shows half an update. */
  readonly project: Project;

  /** Catches up with the files, the configuration and new traces. With `paths`, only those files are looked at. */
  refresh(options?: TaskOptions & { paths?: string[] }): Promise<UpdateSummary>;
  /** What `refresh` would find. */
  pendingChanges(): Promise<FileChanges>;
  /** Refreshes, unless `asIs`, and then runs a tool of the catalogue. It never rejects. */
  callTool(name: string, args: unknown, options?: TaskOptions & { asIs?: boolean }): Promise<Envelope>;
  /** Refreshes as files change, until the returned function is called. */
  watch(options?: WatchOptions): Promise<() => Promise<void>>;
  /** Calls the listener after a refresh that changed the graph, an unread file, the configuration or the traces. */
  onDidChange(listener: () => void): () => void;
  /** Writes the snapshot now if it is behind. Otherwise that happens after a quiet while, and on `close`. */
  save(): Promise<void>;
  close(): Promise<void>;
}
