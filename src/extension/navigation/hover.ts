import * as vscode from "vscode";
import { describeTestCount } from "../../graph/test-wording";
import type { TestCount } from "../../graph/tested";
import type { HistorySummary } from "../../history/symbol-history";
import { counted, formatNumber, shortened } from "../../model/wording";
import type { HoverFacts } from "../../editor-service/hover";
import { logFailure } from "../log";
import { cursorAt, type SymbolArgument, symbolArgument } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import { SOURCE_FILES } from "../workspace/languages";
import { signalOf } from "../workspace/progress";

const COMMANDS = ["showCallers", "showCallees", "goToTests", "goToUnsure"] as const;
const MAX_SUBJECT_LENGTH = 72;
const DAY_MS = 86_400_000;

/** Names and commit messages stay text: no link, image, icon or emphasis can be spelled in them. */
function escaped(text: string): string {
  // An address would be made a link even with its punctuation escaped.
  return text
    .replace(/[!-/:-@[-`{-~]/g, "\\$&")
    .replace(/\\@|\\:(?=\\\/)|(?<=www)\\\./gi, "$&\u200b")
    .replace(/\\\$\\\(/g, "\\$\u200b\\(");
}

function link(text: string, command: (typeof COMMANDS)[number], target: SymbolArgument): string {
  const query = encodeURIComponent(JSON.stringify([target]))
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
  return `[${text}](command:callweave.${command}?${query})`;
}

function age(date: string): string {
  const days = Math.floor((Date.now() - Date.parse(date)) / DAY_MS);
  if (days < 1) return "today";
  if (days < 60) return `${counted(days, "day")} ago`;
  return days < 730 ? `${Math.floor(days / 30)} months ago` : `${Math.floor(days / 365)} years ago`;
}

function testsPart(tests: TestCount, target: SymbolArgument): string {
  if (tests.count > 0) return link(describeTestCount(tests), "goToTests", target);
  return tests.unknown ? describeTestCount(tests) : "no test runs it";
}

function graphLine(facts: HoverFacts, target: SymbolArgument): string {
  const { callers, runtimeOnlyCallers, unsure, callees, tests, isStale, complexity } = facts;
  const dynamic = runtimeOnlyCallers > 0 ? ` (${formatNumber(runtimeOnlyCallers)} only at run time)` : "";
  return [
    link(counted(callers, "caller"), "showCallers", target) + dynamic,
    unsure > 0 && link(`${formatNumber(unsure)} unsure`, "goToUnsure", target),
    link(counted(callees, "callee"), "showCallees", target),
    tests && testsPart(tests, target),
    isStale && "edited since the trace",
    complexity && `complexity ${complexity.value} (${complexity.band})`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function historyLines({ lastChange, authors, commits, recentCommits, windowDays, warnings }: HistorySummary): string[] {
  const { commit, date, author, subject } = lastChange!;
  const names = authors.map(({ name, commits: own }) => `${escaped(name)} (${formatNumber(own)})`);
  return [
    `$(git-commit) Last changed ${age(date)} by ${escaped(author)}: ${escaped(shortened(subject, MAX_SUBJECT_LENGTH))} \`${commit.slice(0, 7)}\``,
    `$(person) Mainly by ${names.join(", ")}`,
    `$(history) ${counted(commits, "commit")}, ${formatNumber(recentCommits)} in the last ${windowDays} days`,
    ...warnings.map((warning) => `$(info) ${escaped(warning)}`),
  ];
}

function markdownOf(facts: HoverFacts, target: SymbolArgument): vscode.MarkdownString {
  const { label, history } = facts;
  const lines = [`$(type-hierarchy) **${escaped(label)}**: ${graphLine(facts, target)}`];
  if (history)
    lines.push(...(history === "reading" ? ["$(history) History is still being read."] : historyLines(history)));
  const markdown = new vscode.MarkdownString(lines.join("  \n"), true);
  markdown.isTrusted = { enabledCommands: COMMANDS.map((command) => `callweave.${command}`) };
  return markdown;
}

/** Adds what only Callweave knows to the hover of a name: its calls, tests, complexity and history. */
export function registerHover(engines: Engines): vscode.Disposable {
  return vscode.languages.registerHoverProvider(SOURCE_FILES, {
    async provideHover(document, position, token) {
      const where = vscode.workspace.getConfiguration("callweave", document).get("hover");
      const located = engines.locate(document.uri);
      const range = document.getWordRangeAtPosition(position);
      if (where === "off" || !range || located?.engine.state.is !== "ready") return undefined;
      const { engine, file } = located;
      const request = { onUses: where === "everywhere", withHistory: vscode.workspace.isTrusted };
      const facts = await engine
        .ask("hover", [cursorAt(file, document, position), request], { signal: signalOf(token) })
        .catch(logFailure);
      return facts ? new vscode.Hover(markdownOf(facts, symbolArgument(engine, facts.symbol)), range) : undefined;
    },
  });
}
