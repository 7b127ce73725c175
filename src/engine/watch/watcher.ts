import { posix } from "node:path";
import { CONFIG_FILES } from "../../config/load-config";
import { shapesScan } from "../../indexing/foreign-folders";
import type { Scanner } from "../../indexing/scanner";
import { isManifest, languageOf } from "../../languages/registry";
import { unreadTypeOf } from "../../languages/unread";

export interface Watcher {
  /** The root may have been replaced. */
  markStale(): void;
  /** Starts watching, or starts over if it must. Returns whether it did, since events may have been missed then. */
  restartIfStale(): Promise<boolean>;
  close(): Promise<void>;
}

export interface WatchTarget {
  root: string;
  scanner: () => Scanner;
  onEvent: () => void;
  onError: (error: unknown) => void;
}

export function isRelevantFile(path: string): boolean {
  const name = posix.basename(path);
  if (CONFIG_FILES.some((file) => file === name) || shapesScan(name)) return true;
  return languageOf(path) !== undefined || isManifest(path) || unreadTypeOf(path) !== undefined;
}
