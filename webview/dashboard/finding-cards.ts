// Where to look first.
import type { CheckSummary, Dashboard } from "../../src/views/dashboard/dashboard-model";
import { counted, formatNumber } from "../../src/model/wording";
import { element } from "../support/dom";
import type { ViewRequest } from "../view-model";
import type { Lists } from "./lists";
import { describeWindow } from "./metrics";
import { withoutTrace } from "./overview-cards";
import { box, card, emptyState, graphButton, note, text } from "./parts";

const STATUS_WORDS = { passed: "✓ Passed", failed: "✕ Failed", error: "! Cannot run" };
const FINDINGS_AT_FIRST = 2;

export function hotspotsCard({ history }: Dashboard, lists: Lists): HTMLElement {
  const { hotspots, failure, notes, windowDays } = history;
  if (failure) return card("Hotspots", "", emptyState("No git history", failure));
  const content =
    hotspots.total === 0
      ? emptyState("No changed functions", "Hotspots appear once changes to functions are committed.")
      : lists.symbols("hotspots", hotspots, "callweave tool hotspots", (row) => ({
          place: row,
          detail: [
            `${counted(row.commits, "commit")} · complexity ${row.complexity}`,
            ...(row.tests === null ? [] : [counted(row.tests, "test")]),
          ].join(" · "),
          value: `score ${formatNumber(Math.round(row.score))}`,
          share: row.score / hotspots.rows[0]!.score,
          view: "impact",
        }));
  return card("Hotspots", `changed and complex, ${describeWindow(windowDays)}`, content, ...notes.map(note));
}

export function hubsCard({ hubs }: Dashboard, lists: Lists): HTMLElement {
  if (hubs.total === 0) {
    return card("Hubs", "", emptyState("No calls within the project", "Open a folder that holds the callers too."));
  }
  const rows = lists.symbols("hubs", hubs, "callweave tool hubs", (row) => ({
    place: row,
    detail: `from ${counted(row.files, "file")}`,
    value: counted(row.callers, "caller"),
    share: row.callers / hubs.rows[0]!.callers,
    view: "callers",
  }));
  return card("Hubs", "the most called by name", rows);
}

export function untestedCard(dashboard: Dashboard, lists: Lists): HTMLElement {
  const title = "Untested code";
  const { trace } = dashboard;
  if (!trace) return card(title, "", withoutTrace(dashboard, lists, title, "which functions no test runs"));
  const { untested, tests, gap } = trace;
  if (gap) return card(title, "", emptyState("Not known yet", gap, lists.action(title, "traceTests")));
  if (untested.total === 0) {
    return card(
      title,
      "",
      emptyState("Every Python function ran in a test", "Colour the treemap by coverage to find lines that did not."),
    );
  }
  const rows = lists.symbols("untested", untested, "callweave tool untested_symbols", (row) => ({
    place: row,
    value: `complexity ${row.complexity}`,
    share: row.complexity / untested.rows[0]!.complexity,
    view: "callers",
  }));
  return card(title, `${counted(untested.total, "Python function")}, after ${counted(tests, "test")}`, rows);
}

export function checksCard({ checks, configProblems, cycleScope }: Dashboard, lists: Lists): HTMLElement {
  const views: Record<string, ViewRequest> = {
    cycles: { kind: "cycles", options: { scope: cycleScope } },
    layering: { kind: "layering" },
  };
  const passed = checks.filter(({ status }) => status === "passed").length;
  const result = card("Checks", checks.length > 0 ? `${passed} of ${checks.length} passed` : "");
  if (configProblems.total > 0) {
    result.append(note("Fix the configuration:"), lists.findings("config", configProblems, "callweave check"));
  } else if (checks.length === 0) {
    const hint =
      "Enable checks of cycles, layers or complexity in .callweave.toml. A draft of the layers is a good start.";
    result.append(emptyState("No checks are enabled", hint, lists.action("checks", "suggestLayers")));
  }
  result.append(...checks.map((check) => checkRow(check, lists, views[check.name])));
  return result;
}

function checkRow(check: CheckSummary, lists: Lists, request: ViewRequest | undefined): HTMLElement {
  const { name, status, findings, baselined, allowed } = check;
  const counts = [
    counted(findings.total, "finding"),
    ...(allowed > 0 ? [`${formatNumber(allowed)} allowed`] : []),
    ...(baselined > 0 ? [`${formatNumber(baselined)} in the baseline`] : []),
  ];
  const heading = box(
    "check-heading",
    element("h3", {}, name),
    text("muted", status === "error" ? "" : counts.join(" · ")),
    text(`status ${status}`, STATUS_WORDS[status]),
  );
  if (request && lists.host.isEditor) {
    heading.append(graphButton(name, `Show ${name} as a graph`, () => lists.host.send({ type: "view", request })));
  }
  return box("check", heading, lists.findings(`check ${name}`, findings, "callweave check", FINDINGS_AT_FIRST));
}
