import type { TaskOptions } from "../../model/progress";
import type { Finding } from "../../architecture/checks/finding";
import { runChecks } from "../../architecture/checks/run-checks";
import { findHotspots } from "../../history/hotspots";
import { historyOf, type HistoryView } from "../../history/project-history";
import { changesSince, DEFAULT_WINDOW_DAYS, startOfWindow } from "../../history/windows";
import { findHubs } from "../../architecture/hubs";
import { projectName, totalCounts } from "../../graph/overview";
import type { Project } from "../../graph/project";
import { isTraceable } from "../../runners/registry";
import type { Dashboard, FindingRow, HistoryFindings } from "./dashboard-model";
import { measuredFiles } from "./measured-files";
import { namedPlace, topOf } from "./rows";
import { traceFindings } from "./trace-findings";

/** A project at rest would show no churn at all, so the window widens until it holds the newest commit. */
const WINDOWS_IN_DAYS = [DEFAULT_WINDOW_DAYS, 365, 5 * 365, 50 * 365];

/** Gathers the answers of the other analyses for one page. */
export async function buildDashboard(project: Project, task: TaskOptions = {}): Promise<Dashboard> {
  const history = await historyOf(project, "symbols", task);
  const newest = history.commits[0]?.committedAt ?? Infinity;
  const windowDays = WINDOWS_IN_DAYS.find((days) => startOfWindow(days) <= newest) ?? DEFAULT_WINDOW_DAYS;
  const findingsOfHistory = await historyFindings(project, history, windowDays, task);
  const report = await runChecks(project, task);

  // Nothing is awaited from here on, so that the counts and the files are of one graph.
  const { graph } = project;
  const since = startOfWindow(windowDays);
  const commitsOf = (file: string, name?: string): number | undefined =>
    history.commits.length === 0 ? undefined : changesSince(history.index.changesOf(file, name), since).length;
  const languages = Object.entries(graph.countsByLanguage());
  const { lines, symbols, calls } = totalCounts(languages.map(([, counts]) => counts));
  const { calls: callEdges, references, imports, inherits, overrides } = graph.edgeCounts();
  const ofChecks = new Set(report.checks.flatMap((check) => check.findings));
  // Every test calls the fixtures, which would lead the list.
  const hubs = findHubs(project, { onlyNamed: true }).filter(({ symbol }) => !project.graph.file(symbol.file)?.isTest);
  return {
    ...{ name: projectName(project), lines, symbols, calls },
    files: measuredFiles(project, commitsOf),
    edges: { calls: callEdges, references, imports, inherits, overrides },
    languages: languages
      .map(([name, counts]) => ({ name, files: counts.files, lines: counts.lines, calls: counts.calls }))
      .sort((a, b) => b.lines - a.lines),
    incomplete: topOf(
      graph.files().filter(({ status }) => status !== "indexed"),
      ({ path, status, problem }) => ({ message: `${status}: ${problem}`, file: path, line: 1, column: 0 }),
    ),
    hubs: topOf(hubs, ({ symbol, fanIn, files }) => ({
      ...namedPlace(symbol),
      callers: fanIn,
      files,
    })),
    trace: traceFindings(project),
    history: findingsOfHistory,
    checks: report.checks.map(({ name, status, findings, baselined, allowed }) => ({
      ...{ name, status, allowed },
      findings: topOf(findings, findingRow),
      baselined: baselined.length,
    })),
    configProblems: topOf(
      report.findings.filter((finding) => !ofChecks.has(finding)),
      findingRow,
    ),
    canTrace: graph.files().some(({ path }) => isTraceable(path)),
    cycleScope: project.config.config.checks.cycles.scope,
  };
}

function findingRow({ message, file, line, column }: Finding): FindingRow {
  return { message, file, line, column };
}

async function historyFindings(
  project: Project,
  { failure, isWhole }: HistoryView,
  windowDays: number,
  task: TaskOptions,
): Promise<HistoryFindings> {
  const { hotspots, warnings } = failure
    ? { hotspots: [], warnings: [] }
    : await findHotspots(project, windowDays, task);
  return {
    windowDays,
    hotspots: topOf(hotspots, ({ symbol, score, commits, complexity, tests }) => ({
      ...namedPlace(symbol),
      ...{ score, commits, complexity, tests },
    })),
    isPartial: !failure && !isWhole,
    failure: failure?.message,
    notes: warnings,
  };
}
