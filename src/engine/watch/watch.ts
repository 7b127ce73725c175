import { unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import { excludeFileOf, gitFolderAround } from "../../indexing/git-ignore";
import type { Scanner } from "../../indexing/scanner";
import type { Engine, WatchOptions } from "../engine-api";
import { Debouncer } from "./debouncer";
import { FolderWatcher } from "./folder-watcher";
import { recursiveWatcher } from "./recursive-watcher";

/** On macOS a watcher for each file runs out of descriptors. Linux has no recursive one, and Node's walks everything. */
const HAS_RECURSIVE_WATCHER = process.platform === "darwin" || process.platform === "win32";
const DEFAULT_DEBOUNCE_MS = 300;
/** For the few paths outside the watched folders, which may not exist yet. */
const POLL_MS = 500;

/** Refreshes the engine as files change. Events only say when to look: the scan decides what changed. */
export async function watchProject(
  engine: Engine,
  scanner: () => Scanner,
  { debounceMs = DEFAULT_DEBOUNCE_MS, onUpdate, onError, recursive = HAS_RECURSIVE_WATCHER }: WatchOptions,
): Promise<() => Promise<void>> {
  const { root, dataFolder } = engine.project;
  const stopping = new AbortController();
  const debouncer = new Debouncer(debounceMs, catchUp, onError);
  let hasFailed = false;
  const reportOnce = (error: unknown): void => {
    if (!hasFailed) onError?.(error);
    hasFailed = true;
  };
  const target = { root, scanner, onEvent: () => debouncer.poke(), onError: reportOnce };
  const folders = recursive ? recursiveWatcher(target) : new FolderWatcher(target);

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
  const gitFolder = gitFolderAround(root);
  const polled = [
    root,
    join(dataFolder, "traces"),
    excludeFileOf(root) ?? [],
    gitFolder ? join(gitFolder, "index") : [],
  ].flat();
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
