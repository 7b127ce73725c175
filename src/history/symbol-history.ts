import type { Change } from "./commits/lineage";
import type { Commit } from "./commits/records";
import { compareText, groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import type { Project } from "../graph/project";
import { cutWarnings, historyOf, type HistoryView } from "./project-history";
import { changesSince, DEFAULT_WINDOW_DAYS, startOfWindow } from "./windows";

const MAX_MAIN_AUTHORS = 3;

export interface CommitSummary {
  commit: string;
  /** When it was authored, in ISO 8601. */
  date: string;
  author: string;
  email: string;
  subject: string;
}

export interface Author {
  name: string;
  email: string;
  commits: number;
}

export interface HistorySummary {
  lastChange?: CommitSummary;
  /** The main ones, by their number of commits. */
  authors: Author[];
  commits: number;
  /** Those within the last `windowDays`. */
  recentCommits: number;
  windowDays: number;
  warnings: string[];
}

export function commitSummary({ id, authoredAt, author, email, subject }: Commit): CommitSummary {
  return { commit: id, date: new Date(authoredAt).toISOString(), author, email, subject };
}

/** Those with the most commits first, each under the name that they used last. */
export function authorsOf(changes: readonly Change[]): Author[] {
  return [...groupBy(changes, ({ commit }) => commit.email)]
    .map(([email, own]) => ({ name: own[0]!.commit.author, email, commits: own.length }))
    .sort((a, b) => b.commits - a.commits || compareText(a.email, b.email));
}

/** Newest first. */
export function changesToSymbol(history: HistoryView, symbol: GraphSymbol): { changes: Change[]; warnings: string[] } {
  const changes = history.index.changesOf(symbol.file, symbol.qualifiedName);
  const warnings = [...history.warnings];
  if (changes.at(-1)?.type !== "added") warnings.push(...cutWarnings(history));
  if (changes.length === 0 && warnings.length === 0) {
    warnings.push("No commit holds this symbol: it is uncommitted, inside a submodule, or came with a merge.");
  }
  return { changes, warnings };
}

/** What a hover shows. */
export async function summarizeHistory(
  project: Project,
  symbol: GraphSymbol,
  options?: TaskOptions,
): Promise<HistorySummary> {
  const { changes, warnings } = changesToSymbol(await historyOf(project, "symbols", options), symbol);
  return {
    lastChange: changes[0] && commitSummary(changes[0].commit),
    authors: authorsOf(changes).slice(0, MAX_MAIN_AUTHORS),
    commits: changes.length,
    recentCommits: changesSince(changes, startOfWindow(DEFAULT_WINDOW_DAYS)).length,
    windowDays: DEFAULT_WINDOW_DAYS,
    warnings,
  };
}
