import type { SourcePlace, ViewRequest } from "../../webview/view-model";
import { addToBaseline, type BaselineEntry, baselineFile } from "../architecture/checks/baseline";
import type { Finding } from "../architecture/checks/finding";
import { type CheckReport, runChecks } from "../architecture/checks/run-checks";
import type { Project } from "../graph/project";
import { type LayerSuggestion, suggestLayers } from "../architecture/suggest/suggest-layers";
import type { QueryContext } from "./protocol";

/** The Problems panel slows down with more, and so does the extension host that fills it. */
const MOST_PROBLEMS = 2000;

export interface Problem extends Pick<Finding, "rule" | "severity" | "message" | "related"> {
  place: SourcePlace;
  /** What "Show in graph" opens. */
  view?: ViewRequest;
  baselineEntry?: BaselineEntry;
  /** Of dead code: what to list under `keep`, and the last line to fade. */
  dead?: { id: string; endLine?: number; configFile: string };
}

function viewOf({ rule, file, symbol }: Finding, cycleScope: string): ViewRequest | undefined {
  if (rule.startsWith("layering")) return { kind: "layering", subject: file };
  if (rule.startsWith("rules") && symbol === file) return undefined;
  if (rule === "cycles") return { kind: "cycles", subject: symbol, options: { scope: cycleScope } };
  return symbol === undefined ? undefined : { kind: rule === "complexity" ? "callees" : "callers", subject: symbol };
}

const reports = new WeakMap<Project, Promise<CheckReport>>();

/** The Problems panel has the checks run after every change, so the side bar need not run them again. */
export function latestReport({ project, signal }: QueryContext): Promise<CheckReport> {
  const afresh = (): Promise<CheckReport> => runChecks(project, { signal });
  return reports.get(project)?.catch(afresh) ?? afresh();
}

export async function problems({ project, signal }: QueryContext): Promise<Problem[]> {
  const report = runChecks(project, { signal });
  reports.set(project, report);
  const { findings } = await report;
  const { config, file: configFile = "" } = project.config;
  const shown = findings.slice(0, MOST_PROBLEMS).map((finding): Problem => {
    const { rule, severity, message, related, file, line, column, fingerprint, members, names } = finding;
    const baselineEntry = fingerprint ? { fingerprint, members, names } : undefined;
    const view = viewOf(finding, config.checks.cycles.scope);
    const isKeepable = rule === "dead-code" || rule === "dependencies";
    const endLine = rule === "dead-code" ? project.graph.symbol(finding.symbol!)?.endLine : undefined;
    const dead = isKeepable ? { id: finding.symbol!, endLine, configFile } : undefined;
    return {
      rule,
      severity,
      message,
      related,
      place: { file, line, column },
      view: dead ? undefined : view,
      baselineEntry,
      dead,
    };
  });
  if (findings.length > shown.length) {
    const message = `${findings.length - shown.length} more findings are not shown. \`callweave check\` lists them all.`;
    shown.push({ rule: "config", severity: "warning", message, related: [], place: { file: configFile, line: 1 } });
  }
  return shown;
}

/** Returns the baseline's path. */
export function addProblemToBaseline({ project }: QueryContext, entry: BaselineEntry): string {
  addToBaseline(project, entry);
  return baselineFile(project);
}

export interface LayerDraft extends LayerSuggestion {
  /** The configuration that is read, if there is one. */
  configFile?: string;
}

export function layerDraft({ project }: QueryContext): LayerDraft {
  return { ...suggestLayers(project), configFile: project.config.file };
}
