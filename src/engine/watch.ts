import { unwatchFile, watchFile } from "node:fs";
import { join, posix } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { CONFIG_FILES } from "../config/load-config";
import { shapesScan } from "../indexing/foreign-folders";
import { excludeFileOf } from "../indexing/git-ignore";
import type { Scanner } from "../indexing/scanner";
import { isManifest, languageOf } from "../languages/registry";
import { unreadTypeOf } from "../languages/unread";
import { getOrCreate } from "../model/collections";
import { pathWithin } from "../platform/project-root";
import { Debouncer } from "./debouncer";
import type { Engine, WatchOptions } from "./engine-api";

const DEFAULT_DEBOUNCE_MS = 300;
/** For the few paths outside the watched folders, which may not exist yet. */
const POLL_MS = 500;

/** Refreshes the engine as files change. Events only say when to look: the scan decides what changed. */
export async function watchProject(
  engine: Engine,
  scanner: () => Scanner,
  { debounceMs = DEFAULT_DEBOUNCE_MS, onUpdate, onError }: WatchOptions,
): Promise<() => Promise<void>> {
  const { root, dataFolder } = engine.project;
  const stopping = new AbortController();
  const debouncer = new Debouncer(debounceMs, catchUp, onError);
  const folders = new FolderWatcher(root, scanner, () => debouncer.poke(), onError);

  async function catchUp(): Promise<void> {
    try {
      const summary = await engine.refresh({ signal: stopping.signal });
      if (summary.added.length + summary.changed.length + summary.deleted.length > 0) onUpdate?.(summary);
    } catch (error) {
      // The root may have been removed, and a new folder in its place is not watched.
      folders.markStale();
      throw error;
    }
    if (!stopping.signal.aborted && (await folders.restartIfStale())) debouncer.poke();
  }

  await folders.restartIfStale();
  const polled = [root, join(dataFolder, "traces"), excludeFileOf(root) ?? []].flat();
  const onPolledChange = (): void => debouncer.poke();
  for (const path of polled) watchFile(path, { interval: POLL_MS }, onPolledChange);
  // For what changed while the watchers were being set up.
  debouncer.poke();

  return async () => {
    for (const path of polled) unwatchFile(path, onPolledChange);
    const stopped = debouncer.stop();
    stopping.abort();
    await stopped;
    await folders.close();
  };
}

/** Watches the folders that a scan enters, and no others. */
class FolderWatcher {
  private watcher: FSWatcher | undefined;
  /** Whether each folder that chokidar asked about is watched. */
  private readonly decisions = new Map<string, boolean>();
  private stale = true;
  private reportedFailure = false;

  constructor(
    private readonly root: string,
    private readonly scanner: () => Scanner,
    private readonly onEvent: () => void,
    private readonly onError: WatchOptions["onError"],
  ) {}

  markStale(): void {
    this.stale = true;
  }

  /** chokidar never asks about a folder again, so when the rules for one change it has to start over. */
  async restartIfStale(): Promise<boolean> {
    const { entered } = this.scanner();
    for (const [folder, watched] of this.decisions) this.stale ||= watched !== entered.has(folder);
    if (!this.stale) return false;
    await this.close();
    this.stale = false;
    this.decisions.clear();
    const watcher = watch(this.root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path, stats) => stats !== undefined && !this.matters(pathWithin(this.root, path), stats.isDirectory()),
    });
    this.watcher = watcher
      .on("all", this.onEvent)
      .on("unlinkDir", (path) => this.decisions.delete(pathWithin(this.root, path) ?? ""))
      // Reported as they come, including a second write that chokidar's own throttle would swallow.
      .on("raw", (_event, name) => isRelevantName(name ?? "") && this.onEvent())
      .on("error", (error) => {
        if (!this.reportedFailure) this.onError?.(error);
        this.reportedFailure = true;
      });
    await new Promise<void>((resolve) => watcher.once("ready", resolve));
    return true;
  }

  async close(): Promise<void> {
    await this.watcher?.close();
  }

  private matters(path: string | undefined, isFolder: boolean): boolean {
    if (!path) return true;
    if (isFolder) return getOrCreate(this.decisions, path, () => this.scanner().enters(path));
    return isRelevantName(posix.basename(path));
  }
}

function isRelevantName(name: string): boolean {
  const isConfig = CONFIG_FILES.some((file) => file === name);
  return (
    isConfig ||
    shapesScan(name) ||
    languageOf(name) !== undefined ||
    isManifest(name) ||
    unreadTypeOf(name) !== undefined
  );
}
