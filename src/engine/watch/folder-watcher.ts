import { type FSWatcher, watch } from "chokidar";
import { getOrCreate } from "../../model/collections";
import { pathWithin } from "../../platform/project-root";
import { isRelevantFile, type Watcher, type WatchTarget } from "./watcher";

/** Watches the folders that a scan enters, and no others. */
export class FolderWatcher implements Watcher {
  private watcher: FSWatcher | undefined;
  /** Whether each folder that chokidar asked about is watched. */
  private readonly decisions = new Map<string, boolean>();
  private stale = true;

  constructor(private readonly target: WatchTarget) {}

  markStale(): void {
    this.stale = true;
  }

  /** chokidar never asks about a folder again, so when the rules for one change it has to start over. */
  async restartIfStale(): Promise<boolean> {
    const { root, scanner, onEvent, onError } = this.target;
    const { entered } = scanner();
    for (const [folder, watched] of this.decisions) this.stale ||= watched !== entered.has(folder);
    if (!this.stale) return false;
    await this.close();
    this.stale = false;
    this.decisions.clear();
    const watcher = watch(root, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        stats !== undefined && !stats.isSymbolicLink() && !this.matters(pathWithin(root, path), stats.isDirectory()),
    });
    this.watcher = watcher
      .on("all", onEvent)
      .on("unlinkDir", (path) => this.decisions.delete(pathWithin(root, path) ?? ""))
      // Reported as they come, including a second write that chokidar's own throttle would swallow.
      .on("raw", (_event, name) => isRelevantFile(name ?? "") && onEvent())
      .on("error", onError);
    await new Promise<void>((resolve) => watcher.once("ready", resolve));
    return true;
  }

  async close(): Promise<void> {
    await this.watcher?.close();
  }

  private matters(path: string | undefined, isFolder: boolean): boolean {
    if (!path) return true;
    if (isFolder) return getOrCreate(this.decisions, path, () => this.target.scanner().enters(path));
    return isRelevantFile(path);
  }
}
