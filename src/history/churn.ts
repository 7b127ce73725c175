import { listCommits, readFileChanges } from "./commits/commit-log";
import { type Change, HistoryIndex } from "./commits/lineage";
import { compareText } from "../model/collections";
import type { GraphSymbol, SymbolKind } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import { Git } from "../platform/git";
import type { Project } from "../graph/project";
import { catchUp, cutWarnings, historyOf, type HistoryView, requireHistory, trackerOf } from "./project-history";
import { changesSince, DEFAULT_WINDOW_DAYS, startOfWindow } from "./windows";

export interface ChangedSymbol {
  symbol: GraphSymbol;
  /** Newest first, and never empty. */
  changes: Change[];
}

/** Today's symbols of a kind, by default functions and methods, each with those of its changes that `select` keeps. */
export function changedSymbols(
  { graph }: Project,
  { index }: HistoryView,
  kind: SymbolKind | undefined,
  select: (changes: Change[]) => Change[],
): ChangedSymbol[] {
  const kinds: SymbolKind[] = kind ? [kind] : ["function", "method"];
  return graph
    .files()
    .filter(({ path }) => index.changesOf(path).length > 0)
    .flatMap(({ path }) => graph.symbolsIn(path))
    .filter((symbol) => kinds.includes(symbol.kind))
    .map((symbol) => ({ symbol, changes: select(index.changesOf(symbol.file, symbol.qualifiedName)) }))
    .filter(({ changes }) => changes.length > 0);
}

export function countLines(changes: readonly Change[]): { added: number; removed: number } {
  const sum = (side: "added" | "removed"): number =>
    changes.reduce((total, { lines }) => total + (lines?.[side] ?? 0), 0);
  return { added: sum("added"), removed: sum("removed") };
}

/** The symbols changed within the window, those with the most commits first. */
export async function topChurn(
  project: Project,
  windowDays: number,
  kind: SymbolKind | undefined,
  options?: TaskOptions,
): Promise<{ symbols: ChangedSymbol[]; warnings: string[] }> {
  const history = await requireHistory(project, "symbols", options);
  const since = startOfWindow(windowDays);
  const size = ({ changes }: ChangedSymbol): number => countLines(changes).added + countLines(changes).removed;
  const symbols = changedSymbols(project, history, kind, (changes) => changesSince(changes, since)).sort(
    (a, b) => b.changes.length - a.changes.length || size(b) - size(a) || compareText(a.symbol.id, b.symbol.id),
  );
  const warnings = [...history.warnings, ...cutWarnings(history, since)];
  const newest = history.commits[0]?.committedAt;
  if (newest !== undefined && newest < since) {
    warnings.push(
      `The newest commit, of ${new Date(newest).toISOString().slice(0, 10)}, is before the window. Raise window_days.`,
    );
  }
  return { symbols, warnings };
}

/** How many commits within the window changed each symbol of a file, by id. */
export async function churnInFile(
  project: Project,
  file: string,
  windowDays = DEFAULT_WINDOW_DAYS,
  options?: TaskOptions,
): Promise<{ commits: Map<string, number>; warnings: string[] }> {
  const history = await historyOf(project, "symbols", options);
  const since = startOfWindow(windowDays);
  const count = ({ qualifiedName }: GraphSymbol): number =>
    changesSince(history.index.changesOf(file, qualifiedName), since).length;
  const commits = new Map(project.graph.symbolsIn(file).map((symbol) => [symbol.id, count(symbol)]));
  return { commits, warnings: [...history.warnings, ...cutWarnings(history, since)] };
}

/**
 * The indexed files changed within the window, those with the most commits first. A check is judged by this, so it always
 * waits, reads the whole window whatever the depth, and throws where git cannot be read.
 */
export async function commitsPerFile(
  project: Project,
  windowDays: number,
  options: TaskOptions = {},
): Promise<{ files: { file: string; commits: number }[]; warnings: string[] }> {
  await catchUp(project, "files", options);
  const tracker = trackerOf(project);
  const since = startOfWindow(windowDays);
  let { list, index } = tracker;
  if (list.cutBy === "depth" && cutWarnings(list, since).length > 0) {
    const git = await Git.open(project.root, options.signal);
    const records = new Map(tracker.records);
    list = await listCommits(git, tracker.head!, { since }, options.signal);
    await readFileChanges(git, list.commits, records, options);
    index = new HistoryIndex(list.commits, records);
  }
  const files = project.graph
    .files()
    .map(({ path }) => ({ file: path, commits: changesSince(index.changesOf(path), since).length }))
    .filter(({ commits }) => commits > 0)
    .sort((a, b) => b.commits - a.commits || compareText(a.file, b.file));
  return { files, warnings: cutWarnings(list, since) };
}
