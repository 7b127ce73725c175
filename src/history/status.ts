import type { TaskOptions } from "../model/progress";
import type { Project } from "../graph/project";
import { catchUp, cutWarnings, trackerOf } from "./project-history";

export interface HistoryStatus {
  /** When the commits were last listed, in ISO 8601. Null until history has been read. */
  read_at: string | null;
  head: string | null;
  commits: number;
  /** How many of them are attributed to symbols too. */
  commits_with_symbols: number;
  authors: number;
  /** The most commits that are read. */
  depth: number;
  /** Why older commits are missing, if any are. */
  cut_by: "depth" | "shallow" | null;
}

/** What has been read so far. It does not run git. */
export function historyStatus(project: Project): HistoryStatus {
  const tracker = trackerOf(project);
  const { commits, cutBy } = tracker.list;
  return {
    read_at: tracker.readAt ?? null,
    head: tracker.head ?? null,
    commits: commits.length,
    commits_with_symbols: commits.length - tracker.unparsedRecords().length,
    authors: new Set(commits.map(({ email }) => email)).size,
    depth: tracker.depth,
    cut_by: cutBy ?? null,
  };
}

export interface IngestOptions extends TaskOptions {
  /** Keeps what has been read, instead of reading every commit again. */
  sinceLast?: boolean;
  /** Sets the depth, for later catch-ups too. */
  maxCommits?: number;
}

/** Reads history in full detail, and says how many commits it had to parse. */
export async function ingestHistory(
  project: Project,
  { sinceLast, maxCommits, ...options }: IngestOptions = {},
): Promise<{ read: number; status: HistoryStatus; warnings: string[] }> {
  const tracker = trackerOf(project);
  if (!sinceLast) await tracker.forget();
  if (maxCommits !== undefined) tracker.depth = maxCommits;
  await catchUp(project, "files", options);
  const read = tracker.unparsedRecords().length;
  if (read > 0) await catchUp(project, "symbols", options);
  return { read, status: historyStatus(project), warnings: cutWarnings(tracker.list) };
}
