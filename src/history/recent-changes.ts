import type { Commit } from "./commits/records";
import { compareText } from "../model/collections";
import { CallweaveError } from "../model/errors";
import type { SymbolKind } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import { shortened } from "../model/wording";
import { Git } from "../platform/git";
import type { Project } from "../graph/project";
import { type ChangedSymbol, changedSymbols } from "./churn";
import { cutWarnings, type HistoryView, requireHistory } from "./project-history";
import { startOfWindow } from "./windows";

const DAYS_IN: Record<string, number> = { h: 1 / 24, d: 1, w: 7, m: 30, y: 365 };

/** The symbols changed since a date, an age or a revision, the most recently changed first. */
export async function recentChanges(
  project: Project,
  since: string | undefined,
  kind: SymbolKind | undefined,
  options: TaskOptions = {},
): Promise<{ symbols: ChangedSymbol[]; warnings: string[] }> {
  const history = await requireHistory(project, "symbols", options);
  const { commits, warnings } = await commitsSince(project, history, since?.trim(), options.signal);
  const order = new Map(commits.map(({ id }, position) => [id, position]));
  const age = ({ changes }: ChangedSymbol): number => order.get(changes[0]!.commit.id)!;
  const symbols = changedSymbols(project, history, kind, (changes) =>
    changes.filter(({ commit }) => order.has(commit.id)),
  );
  symbols.sort((a, b) => age(a) - age(b) || compareText(a.symbol.id, b.symbol.id));
  return { symbols, warnings: [...history.warnings, ...warnings] };
}

async function commitsSince(
  project: Project,
  history: HistoryView,
  since: string | undefined,
  signal?: AbortSignal,
): Promise<{ commits: Commit[]; warnings: string[] }> {
  const time = since === undefined ? -Infinity : parseTime(since);
  if (!Number.isNaN(time)) {
    return {
      commits: history.commits.filter(({ committedAt }) => committedAt >= time),
      warnings: cutWarnings(history, time),
    };
  }
  const git = await Git.open(project.root, signal);
  const base = await git.findCommit(since!, signal);
  if (base === undefined) {
    const message = `since must be a date (2025-01-31), an age (14d, 2 weeks) or a git revision, and "${shortened(since!, 80)}" is none.`;
    throw new CallweaveError("INVALID_ARGUMENT", message);
  }
  const newer = new Set((await git.text("rev-list", { revisions: [`${base}..HEAD`], signal })).split("\n"));
  const commits = history.commits.filter(({ id }) => newer.has(id));
  const reachesTheCut = commits.at(-1) === history.commits.at(-1);
  return { commits, warnings: reachesTheCut ? cutWarnings(history) : [] };
}

/** NaN for anything else. An age has at most four digits, so that a short commit id such as `123456d` is not one. */
function parseTime(text: string): number {
  const age = /^(\d{1,4}) ?(h|d|w|y|(?:hour|day|week|month|year)s?)(?: ago)?$/i.exec(text);
  if (age) return startOfWindow(Number(age[1]) * DAYS_IN[age[2]![0]!.toLowerCase()]!);
  return /^\d{4}-\d\d-\d\d([T ]\d|$)/.test(text) ? Date.parse(text) : NaN;
}
