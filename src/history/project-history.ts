import { type Detail, HistoryTracker } from "./commits/history-tracker";
import { HistoryIndex } from "./commits/lineage";
import type { CommitList } from "./commits/records";
import { CallweaveError, throwIfCancelled } from "../model/errors";
import type { TaskOptions } from "../model/progress";
import { counted, formatNumber } from "../model/wording";
import type { Project } from "../graph/project";

/** How long a question waits for history that is being read in the background. */
const BRIEF_WAIT_MS = 3000;

export interface HistoryView extends CommitList {
  index: HistoryIndex;
  /** Why git could not be read. The view is then empty. */
  failure?: CallweaveError;
  /** Whether all the listed commits have been read in the detail asked for. */
  isWhole: boolean;
  /** What is true of every answer from this view. `cutWarnings` adds what depends on the question. */
  warnings: string[];
}

interface State {
  tracker: HistoryTracker;
  followers: number;
  /** How long a question waits while there are followers. */
  waitMs: number;
  waiters: number;
}

const states = new WeakMap<Project, State>();

function stateOf(project: Project): State {
  let state = states.get(project);
  if (!state)
    states.set(project, (state = { tracker: new HistoryTracker(project), followers: 0, waitMs: 0, waiters: 0 }));
  return state;
}

export function trackerOf(project: Project): HistoryTracker {
  return stateOf(project).tracker;
}

/**
 * For a process that lives on: reads history in the background, now and after each question, and lets questions wait
 * only briefly. Call the returned function before closing the engine.
 */
export function followHistory(project: Project, waitMs = BRIEF_WAIT_MS): () => Promise<void> {
  const state = stateOf(project);
  state.followers++;
  state.waitMs = waitMs;
  catchUpInBackground(state.tracker);
  return async () => {
    if (--state.followers === 0) await state.tracker.stop();
  };
}

function catchUpInBackground(tracker: HistoryTracker): void {
  // The next question meets the same failure, and reports it to somebody who asked.
  tracker.catchUp("symbols").catch(() => undefined);
}

/** Catches up, and says whether that was done within `waitMs`. */
export async function catchUp(
  project: Project,
  detail: Detail,
  { signal, onProgress }: TaskOptions,
  waitMs?: number,
): Promise<boolean> {
  throwIfCancelled(signal);
  const state = stateOf(project);
  const listener: NonNullable<typeof onProgress> = (progress) => onProgress?.(progress);
  let giveUp!: () => void;
  const gaveUp = new Promise<boolean>((resolve) => (giveUp = () => resolve(false)));
  const timer = waitMs === undefined ? undefined : setTimeout(giveUp, waitMs);
  signal?.addEventListener("abort", giveUp);
  state.tracker.progressListeners.add(listener);
  state.waiters++;
  try {
    const isDone = await Promise.race([state.tracker.catchUp(detail).then(() => true), gaveUp]);
    throwIfCancelled(signal);
    return isDone;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
    state.tracker.progressListeners.delete(listener);
    if (--state.waiters === 0 && state.followers === 0 && signal?.aborted) await state.tracker.stop();
  }
}

/** The history as of HEAD. Where git cannot be read, the view is empty and says why. */
export async function historyOf(project: Project, detail: Detail, options: TaskOptions = {}): Promise<HistoryView> {
  const { tracker, followers, waitMs } = stateOf(project);
  const deadline = Date.now() + waitMs;
  const reach = (level: Detail): Promise<boolean> =>
    catchUp(project, level, options, followers > 0 ? Math.max(0, deadline - Date.now()) : undefined);
  const warnings: string[] = [];
  let isListed = false;
  let isWhole = false;
  try {
    isListed = await reach("files");
    const isParsed = tracker.unparsedRecords().length === 0;
    if (followers > 0 && !(isListed && isParsed)) catchUpInBackground(tracker);
    isWhole = isListed && (detail === "files" || isParsed || (await reach("symbols")));
    if (!isWhole) warnings.push(describePartial(tracker, isListed));
  } catch (error) {
    if (!(error instanceof CallweaveError) || error.code !== "ENVIRONMENT") throw error;
    warnings.push(error.message);
    if (!isListed) return { commits: [], index: new HistoryIndex([], new Map()), failure: error, isWhole, warnings };
  }
  if (isListed && tracker.head === undefined) warnings.push("This repository has no commits yet.");
  const incomplete = detail === "symbols" ? tracker.listedRecords().filter((record) => record.incomplete).length : 0;
  if (incomplete > 0)
    warnings.push(`${counted(incomplete, "commit")} could not be parsed in full, and may be missing for symbols.`);
  return { ...tracker.list, index: tracker.index, isWhole, warnings };
}

/** For a question that has no answer without git. */
export async function requireHistory(project: Project, detail: Detail, options?: TaskOptions): Promise<HistoryView> {
  const history = await historyOf(project, detail, options);
  if (history.failure) throw history.failure;
  return history;
}

function describePartial(tracker: HistoryTracker, isListed: boolean): string {
  const total = tracker.list.commits.length;
  const progress = isListed
    ? ` (${formatNumber(total - tracker.unparsedRecords().length)} of ${counted(total, "commit")}, newest first)`
    : "";
  return `History is partial: it is still being read${progress}. Ask again shortly.`;
}

/** Says so if commits made after `since` may be missing. */
export function cutWarnings({ commits, cutBy }: CommitList, since = -Infinity): string[] {
  if (cutBy === undefined || (commits.at(-1)?.committedAt ?? Infinity) < since) return [];
  const known = counted(commits.length, "commit");
  return cutBy === "shallow"
    ? [`This is a shallow clone, so history holds only ${known}. Run "git fetch --unshallow" for the rest.`]
    : [`History holds only the newest ${known}. Run "callweave ingest-history --max-commits N" for more.`];
}
