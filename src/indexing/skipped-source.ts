import { lstatSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "../languages/registry";
import type { GraphReader } from "../store/graph-reader";
import { sortedUnlessSame, type UnreadEntry } from "./unread-files";

/** Adds the source files that the indexer skipped to the scan's unread files. The array lasts until either changes. */
export function withSkippedSource(
  root: string,
  graph: GraphReader,
  scanned: () => readonly UnreadEntry[],
): () => readonly UnreadEntry[] {
  let all: readonly UnreadEntry[] = [];
  let last: { scanned: readonly UnreadEntry[]; revision: number } | undefined;
  return () => {
    const now = { scanned: scanned(), revision: graph.revision };
    if (last?.scanned === now.scanned && last.revision === now.revision) return all;
    last = now;
    const entries = graph.files().flatMap(({ path, status, language }): UnreadEntry[] => {
      const stats =
        status === "skipped" && language !== "" && languageOf(path)?.role !== "template"
          ? regularFile(join(root, path))
          : undefined;
      return stats
        ? [{ path, kind: "source", language, size: stats.size, stamp: `${stats.size} ${stats.mtimeMs}` }]
        : [];
    });
    return (all = sortedUnlessSame([...now.scanned, ...entries], all));
  };
}

function regularFile(path: string): { size: number; mtimeMs: number } | undefined {
  try {
    const stats = lstatSync(path);
    return stats.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}
