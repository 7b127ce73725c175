import { posix } from "node:path";
import { type AffectedSymbol, type ChangeImpact, changeImpact } from "../../changes/change-impact";
import { subjectOf, type SymbolChange } from "../../changes/changed-symbols";
import type { SelectedTest } from "../../changes/selection/select-tests";
import type { UncoveredLines } from "../../changes/uncovered-lines";
import type { EdgeKind } from "../../model/graph";
import { counted, formatNumber } from "../../model/wording";
import { Git } from "../../platform/git";
import type { QueryContext } from "../protocol";
import { describeKnowledge, joined } from "../wording";
import { entryRow } from "./entry-rows";
import { groupRow, type Listing, noteRow, type Row, symbolRow, unsureGroup } from "./rows";

/** A longer group starts closed, or it would push the others out of sight. */
const MOST_ROWS_OPEN = 8;

const CHANGE_LOOKS: Record<SymbolChange["change"], Pick<Row, "icon" | "color">> = {
  added: { icon: "diff-added", color: "gitDecoration.addedResourceForeground" },
  deleted: { icon: "diff-removed", color: "gitDecoration.deletedResourceForeground" },
  modified: { icon: "diff-modified", color: "gitDecoration.modifiedResourceForeground" },
  renamed: { icon: "diff-renamed", color: "gitDecoration.renamedResourceForeground" },
  moved: { icon: "diff-renamed", color: "gitDecoration.renamedResourceForeground" },
};

const VERBS: Record<EdgeKind, string> = {
  calls: "calls",
  references: "uses",
  inherits: "extends",
  overrides: "overrides",
};

const GAPS: Record<UncoveredLines["status"], [short: string, long: string]> = {
  not_run: ["no test runs it", "The trace shows that no test runs these lines."],
  not_reached: ["no test reaches it", "The source leads from no test to these lines. A trace may find one."],
  not_traced: [
    "not run since the edit",
    "Tests may reach this function. Run the affected tests to see if they run these lines.",
  ],
};

function shortName(id: string): string {
  return id.includes("::") ? id.slice(id.indexOf("::") + 2) : posix.basename(id);
}

function changedRow(each: SymbolChange): Row {
  const { change, before, after } = each;
  const row = symbolRow(
    subjectOf(each),
    change,
    before && after && before.id !== after.id ? `It was ${before.id}.` : "",
  );
  // What was deleted has no place to go to, and no graph to show.
  return { ...row, ...CHANGE_LOOKS[change], ...(!after && { place: undefined, symbol: undefined }) };
}

function affectedRow({ symbol, on, via, line, call, channel, depth }: AffectedSymbol): Row {
  const link = `${VERBS[via]} ${shortName(on)}`;
  const distance = `It ${link}, and is ${counted(depth, "step")} from a change.`;
  const row = symbolRow(symbol, joined(link, call ? describeKnowledge(call) : channel), distance);
  // The line of a link to something that is gone is a line of the old file.
  const isInside = line !== undefined && symbol.startLine <= line && line <= symbol.endLine;
  return isInside ? { ...row, place: { file: symbol.file, line } } : row;
}

function testRow({ id, file, line = 1, reason }: SelectedTest): Row {
  const tooltip = `${id}\nSelected because ${reason}.`;
  return { key: id, label: shortName(id), description: reason, tooltip, icon: "beaker", place: { file, line } };
}

function uncoveredRow({ file, startLine, endLine, symbol, status }: UncoveredLines): Row {
  const lines = startLine === endLine ? `${startLine}` : `${startLine}–${endLine}`;
  const [short, long] = GAPS[status];
  return {
    key: `${file}:${startLine}`,
    label: shortName(symbol),
    description: joined(short, `${posix.basename(file)}:${lines}`),
    tooltip: `${file}:${lines}\n${long}`,
    ...(status === "not_traced" ? { icon: "history" } : { icon: "warning", color: "list.warningForeground" }),
    place: { file, line: startLine },
    symbol,
  };
}

function unmappedRow({ file, reason }: ChangeImpact["unmapped"][number], { files }: ChangeImpact): Row {
  const isDeleted = files.some(({ path, status }) => path === file && status === "deleted");
  const place = isDeleted ? undefined : { file, line: 1 };
  return {
    key: file,
    label: posix.basename(file),
    tooltip: `${file}\nNot mapped to symbols: ${reason}.`,
    icon: "file",
    place,
  };
}

/** What the working tree's changes since `base` touch. */
export async function changesListing({ project, signal }: QueryContext, base: string | undefined): Promise<Listing> {
  if (!project.runtime.summary() && !(await Git.find(project.root, signal))) return { rows: [], emptyBecause: "noGit" };
  const impact = await changeImpact(project, { base, signal });
  const { files, changed, selection, uncovered, unmapped, warnings } = impact;
  const beforeAnyCommit = files.length === 0 ? undefined : "no commit yet";
  const summary = impact.base === undefined ? beforeAnyCommit : `since ${base ?? "the last commit"}`;
  if (changed.length + selection.tests.length + unmapped.length === 0) {
    return { rows: [], summary, emptyBecause: files.length === 0 ? "noChanges" : "noCodeChanges" };
  }
  // The tests and the routes have groups of their own.
  const affected = impact.affected.filter(({ symbol }) => !symbol.isTest && symbol.kind !== "route");
  const groups = [
    groupRow("Changed", changed, changedRow),
    groupRow("Entry points reached", impact.entries, entryRow),
    groupRow("Not covered", uncovered, uncoveredRow),
    groupRow("Affected", affected, affectedRow),
    ...unsureGroup(impact.unsure),
    {
      ...groupRow("Tests to run", selection.tests, testRow),
      description: `${formatNumber(selection.tests.length)} of ${formatNumber(selection.known)}`,
    },
    { ...groupRow("Other files", unmapped, (each) => unmappedRow(each, impact)), startsOpen: false },
  ]
    .filter(({ key, children }) => children!.length > 0 || key === "Tests to run")
    .map((group) =>
      group.children!.length > MOST_ROWS_OPEN && group.key !== "Changed" ? { ...group, startsOpen: false } : group,
    );
  return { rows: [...groups, ...warnings.map(noteRow)], summary };
}
