import { type FSWatcher, lstatSync, watch } from "node:fs";
import { join, posix, sep } from "node:path";
import { hasForeignName } from "../../indexing/foreign-folders";
import { isRelevantFile, type Watcher, type WatchTarget } from "./watcher";

/** One handle for the whole root. It hears of ignored folders too, so their events are dropped here. */
export function recursiveWatcher({ root, scanner, onEvent, onError }: WatchTarget): Watcher {
  let watcher: FSWatcher | undefined;
  let isStale = true;

  function matters(path: string): boolean {
    const { entered, remainder } = scanner();
    const isEntered = (folder: string): boolean => folder === "." || entered.has(folder);
    const folder = posix.dirname(path);
    if (hasForeignName(posix.basename(folder))) return false;
    // A file directly in a folder that is left out can be what takes it in, or be tracked there.
    if (isRelevantFile(path)) return isEntered(folder) || isEntered(posix.dirname(folder));
    if (!isEntered(folder) || hasForeignName(posix.basename(path))) return false;
    return entered.has(path) || remainder?.links.some(([link]) => link === path) === true || isFolderOrLink(path);
  }

  function isFolderOrLink(path: string): boolean {
    try {
      return !lstatSync(join(root, path)).isFile();
    } catch {
      return false;
    }
  }

  return {
    markStale: () => void (isStale = true),
    restartIfStale() {
      if (!isStale) return Promise.resolve(false);
      watcher?.close();
      // The system gives no name when it had to drop events.
      watcher = watch(root, { recursive: true }, (_event, name) => {
        if (!name || matters(name.replaceAll(sep, "/"))) onEvent();
      }).on("error", (error) => {
        isStale = true;
        onError(error);
        onEvent();
      });
      isStale = false;
      return Promise.resolve(true);
    },
    close: () => Promise.resolve(watcher?.close()),
  };
}
