import { z } from "zod";
import { type ChangedSymbol, countLines, topChurn } from "../../history/churn";
import { findHotspots } from "../../history/hotspots";
import { requireHistory } from "../../history/project-history";
import { recentChanges } from "../../history/recent-changes";
import { authorsOf, changesToSymbol, commitSummary } from "../../history/symbol-history";
import { DEFAULT_WINDOW_DAYS } from "../../history/windows";
import { lookUpSymbol } from "../../graph/lookup";
import { inScope } from "../../graph/scope";
import { kindArgument, scopeArguments, symbolArgument, textArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { symbolReference } from "../present";
import { defineTool, type Tool } from "../tool";

const MAX_AUTHORS = 10;

const windowArgument = z.int().min(1).default(DEFAULT_WINDOW_DAYS);

function presentChanged({ symbol, changes }: ChangedSymbol): object {
  const { added, removed } = countLines(changes);
  return {
    ...symbolReference(symbol),
    commits: changes.length,
    authors: authorsOf(changes).length,
    lines_added: added,
    lines_removed: removed,
    last_change: commitSummary(changes[0]!.commit),
  };
}

const symbolHistory = defineTool({
  name: "symbol_history",
  description: "Who changed a symbol or file, when and why: its git commits, newest first, through renames and moves.",
  input: z.object({ symbol: symbolArgument, ...pagingArguments(20) }),
  async run(args, context) {
    const symbol = lookUpSymbol(context.project, args.symbol);
    const { changes, warnings } = changesToSymbol(await requireHistory(context.project, "symbols", context), symbol);
    const page = pageOf(changes, args, ({ commit, type, id, lines }) => ({
      ...commitSummary(commit),
      change: type,
      lines_added: lines?.added,
      lines_removed: lines?.removed,
      known_as: id === symbol.id ? undefined : id,
    }));
    return { ...page, warnings, meta: { symbol: symbol.id, authors: authorsOf(changes).slice(0, MAX_AUTHORS) } };
  },
});

const recentChangesTool = defineTool({
  name: "recent_changes",
  description: "What was committed lately: functions and methods (or `kind`; module for files), latest change first.",
  input: z.object({
    since: textArgument.describe("Date, age (14d) or git revision").optional(),
    kind: kindArgument,
    ...scopeArguments,
    ...pagingArguments(20),
  }),
  async run(args, context) {
    const { symbols, warnings } = await recentChanges(context.project, args.since, args.kind, context);
    return {
      ...pageOf(
        inScope(context.project, args, symbols, ({ symbol }) => symbol.file),
        args,
        presentChanged,
      ),
      warnings,
    };
  },
});

const topChurnTool = defineTool({
  name: "top_churn",
  description: "What keeps changing: functions and methods (or `kind`; module for files) by number of git commits.",
  input: z.object({ window_days: windowArgument, kind: kindArgument, ...scopeArguments, ...pagingArguments(20) }),
  async run(args, context) {
    const { symbols, warnings } = await topChurn(context.project, args.window_days, args.kind, context);
    return {
      ...pageOf(
        inScope(context.project, args, symbols, ({ symbol }) => symbol.file),
        args,
        presentChanged,
      ),
      warnings,
    };
  },
});

const hotspotsTool = defineTool({
  name: "hotspots",
  description:
    "Where to refactor or add tests first: functions that are often changed, complex, much called and little tested, with each factor of the score.",
  input: z.object({ window_days: windowArgument, ...scopeArguments, ...pagingArguments(20) }),
  async run(args, context) {
    const { hotspots, warnings } = await findHotspots(context.project, args.window_days, context);
    return {
      ...pageOf(
        inScope(context.project, args, hotspots, ({ symbol }) => symbol.file),
        args,
        ({ symbol, ...parts }) => ({ ...symbolReference(symbol), ...parts }),
      ),
      warnings,
    };
  },
});

export const historyTools: Tool[] = [symbolHistory, recentChangesTool, topChurnTool, hotspotsTool];
