// What is indexed, and how far to trust it.
import { sum } from "d3";
import type { CallRow, Dashboard } from "../../src/views/dashboard/dashboard-model";
import type { CallTally } from "../../src/model/graph";
import { counted, formatNumber } from "../../src/model/wording";
import { element } from "../support/dom";
import type { Lists, SymbolRow } from "./lists";
import { box, button, card, emptyState, meter, note, percent, stackedBar, text } from "./parts";
import { shares } from "./shares";

const LANGUAGE_NAMES: Record<string, string> = {
  ...{ typescript: "TypeScript", javascript: "JavaScript", tsx: "TSX" },
  ...{ csharp: "C#", cpp: "C++", php: "PHP" },
};

export function languageName(id: string): string {
  return LANGUAGE_NAMES[id] ?? id.charAt(0).toUpperCase() + id.slice(1);
}

function allSites({ resolved, external, unresolved }: CallTally): number {
  return resolved + external + unresolved;
}

function sharesOf({ resolved, external, unresolved }: CallTally): string[] {
  return shares([resolved, external, unresolved]);
}

/** The row of large numbers. Each leads to the card with its title, or to the map. */
export function figures(dashboard: Dashboard, goTo: (card: string) => void, showMap: () => void): HTMLElement {
  const { files, lines, symbols, edges, calls, trace } = dashboard;
  const figure = (label: string, value: string, detail: string, go: () => void): HTMLElement =>
    button("figure", label, go, text("muted", label), text("large", value), text("muted", detail));
  const [resolved, external, unresolved] = sharesOf(calls);
  const seen = trace ? trace.agreement.both + trace.agreement.runtimeOnly.total : 0;
  return box(
    "figures",
    figure("Files", formatNumber(files.length), counted(lines, "line"), () => goTo("Treemap")),
    figure(
      "Symbols",
      formatNumber(sum(Object.values(symbols))),
      `${counted(symbols.function + symbols.method, "function")} · ${counted(symbols.class, "class", "classes")}`,
      () => goTo("Hubs"),
    ),
    figure(
      "Edges",
      formatNumber(sum(Object.values(edges))),
      `${counted(edges.calls, "call")} · ${counted(edges.imports, "import")}`,
      showMap,
    ),
    figure("Calls resolved", resolved!, `${external} external · ${unresolved} unresolved`, () => goTo("Call sites")),
    figure(
      "Traced calls predicted",
      percent(trace?.agreement.both ?? 0, seen),
      trace
        ? `${formatNumber(trace.agreement.both)} of ${formatNumber(seen)}, in ${counted(trace.tests, "test")}${trace.gap ? " (partial)" : ""}`
        : "No trace",
      () => goTo("Static and runtime"),
    ),
  );
}

export function languagesCard(dashboard: Dashboard, lists: Lists, showOnly: (language: string) => void): HTMLElement {
  const { languages, incomplete } = dashboard;
  const rows = languages.map(({ name, files, lines, calls }) => {
    const detail = counted(files, "file") + (allSites(calls) > 0 ? ` · ${sharesOf(calls)[2]} of calls unresolved` : "");
    const words = text("words", text("name", languageName(name)), text("muted", detail));
    const value = text("value", counted(lines, "line"), meter(lines / (dashboard.lines || 1)));
    const row = button("row", `language ${name}`, () => showOnly(name), words, value);
    row.title = `Show ${languageName(name)} in the treemap`;
    return element("li", {}, row);
  });
  const result = card("Languages", "", box("list", element("ol", {}, ...rows)));
  if (incomplete.total > 0) {
    const summary = `${counted(incomplete.total, "file")} skipped or partly parsed`;
    result.append(
      lists.disclosure("incomplete", [summary], lists.findings("files", incomplete, "callweave tool graph_status")),
    );
  }
  return result;
}

export function callSitesCard({ calls }: Dashboard): HTMLElement {
  return card(
    "Call sites",
    `${formatNumber(allSites(calls))} in the source`,
    stackedBar([
      { label: "Resolved", count: calls.resolved, look: "known", meaning: "to this project's code" },
      { label: "External", count: calls.external, look: "plain", meaning: "to a library or built-in" },
      { label: "Unresolved", count: calls.unresolved, look: "unknown", meaning: "target not known" },
    ]),
  );
}

/** What stands in for anything that only a trace can tell. */
export function withoutTrace({ canTrace }: Dashboard, lists: Lists, key: string, gain: string): HTMLElement {
  return canTrace
    ? emptyState("No trace yet", `Run the tests under the tracer to see ${gain}.`, lists.action(key, "traceTests"))
    : emptyState("Tests in these languages are not traced", `Use your test runner's coverage report to see ${gain}.`);
}

export function agreementCard(dashboard: Dashboard, lists: Lists): HTMLElement {
  const title = "Static and runtime";
  if (!dashboard.trace) return card(title, "", withoutTrace(dashboard, lists, title, "what really runs"));
  const { agreement, tracedAt, staleEdges, gap } = dashboard.trace;
  const { both, runtimeOnly, neverMade, unjudged, indirect } = agreement;
  const describe = ({ from, to, count }: CallRow): SymbolRow => ({
    place: from,
    title: `${from.name} → ${to.name}`,
    value: count > 0 ? `×${formatNumber(count)}` : undefined,
    view: "callees",
  });
  const when = new Date(tracedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const result = card(
    title,
    `traced ${when}`,
    stackedBar([
      { label: "Both", count: both, look: "known", meaning: "predicted and seen" },
      { label: "Runtime only", count: runtimeOnly.total, look: "observed", meaning: "seen, not predicted" },
      { label: "Static only", count: neverMade.total, look: "plain", meaning: "its caller ran without it" },
      { label: "Not judged", count: unjudged, look: "unknown", meaning: "its caller has not run" },
    ]),
  );
  if (runtimeOnly.total > 0) {
    const rows = lists.symbols("runtime only", runtimeOnly, "callweave tool runtime_only_calls", describe);
    const throughLibraries = note(`${formatNumber(indirect)} of them went through a library's code.`);
    result.append(lists.disclosure("seen", ["Runtime-only calls"], throughLibraries, rows));
  }
  if (neverMade.total > 0) {
    const rows = lists.symbols("never made", neverMade, "callweave tool dead_static_calls", describe);
    result.append(lists.disclosure("predicted", ["Static-only calls"], rows));
  }
  if (gap) result.append(note(gap));
  if (staleEdges > 0) {
    const warning = note(`Stale: the code of ${counted(staleEdges, "traced call")} was edited since.`);
    result.append(box("stale", warning, lists.action(title, "traceTests")));
  }
  return result;
}
