import type { Stats } from "node:fs";
import type { SourceEntry } from "./source";

/** A file written again within one tick of the file system's clock keeps its times, so such times prove nothing. */
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2100;

export function stampedFile(path: string, stats: Stats, now: number): SourceEntry & { isFresh: boolean } {
  const { size, mtimeMs, ctimeMs, ino } = stats;
  const isFresh = (time: number): boolean => Math.abs(now - time) < (time % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS);
  return { path, size, stamp: `${size} ${mtimeMs} ${ctimeMs} ${ino}`, isFresh: isFresh(mtimeMs) || isFresh(ctimeMs) };
}

export function entryOf(path: string, stats: Stats, now: number): SourceEntry {
  if (!stats.isFile()) return { path, size: 0, stamp: "", problem: "not a regular file" };
  const { size, stamp, isFresh } = stampedFile(path, stats, now);
  return { path, size, stamp: isFresh ? "" : stamp };
}
