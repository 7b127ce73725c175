/**
 * A check must be usable on a codebase that fails it today. Each finding has a fingerprint that holds no line, a
 * baseline lists those that are accepted, and only the others can fail.
 */
import type { Config } from "../../config/config";
import { CallweaveError, throwIfCancelled } from "../../model/errors";
import type { TaskOptions } from "../../model/progress";
import { configProblems } from "../../graph/left-out";
import type { Project } from "../../graph/project";
import { baselineFile, baselineMatcher, readBaseline } from "./baseline";
import { churnFindings } from "./churn-check";
import { deadCodeFindings } from "./dead-code-check";
import { CHECK_NAMES, type CheckName, configFinding, type Finding } from "./finding";
import { complexityFindings, cycleFindings, hubFindings, layeringFindings } from "./graph-checks";
import { ruleFindings } from "./rules-check";

/** `error` means that it could not be judged. */
export type CheckStatus = "passed" | "failed" | "error";

export interface CheckResult {
  name: CheckName;
  status: CheckStatus;
  /** Those that the baseline does not hold. Only a failed check has any of severity `error`. */
  findings: Finding[];
  baselined: Finding[];
  /** How many findings the configuration tolerates. */
  allowed: number;
  /** Why it could not be judged. */
  error?: string;
}

export interface CheckReport {
  status: CheckStatus;
  /** The enabled checks. None runs while the configuration or the baseline has an error. */
  checks: CheckResult[];
  /** All to show: the problems of the configuration, then each check's new findings. */
  findings: Finding[];
}

interface Check {
  find(project: Project, task: TaskOptions): Finding[] | Promise<Finding[]>;
  allowed?(checks: Config["checks"]): number;
}

const CHECKS: Record<CheckName, Check> = {
  cycles: { find: cycleFindings, allowed: (checks) => checks.cycles.max_cycles },
  layering: { find: layeringFindings, allowed: (checks) => checks.layering.max_violations },
  rules: { find: ruleFindings },
  dead_code: { find: deadCodeFindings },
  churn: { find: churnFindings },
  hubs: { find: hubFindings, allowed: (checks) => checks.hubs.max_hubs },
  complexity: { find: complexityFindings },
};

/** Runs the configured checks, for the command line and the Problems panel alike. */
export async function runChecks(
  project: Project,
  options: TaskOptions & { failFast?: boolean } = {},
): Promise<CheckReport> {
  const problems = configProblems(project).map(configFinding);
  let isBaselined = baselineMatcher([]);
  try {
    isBaselined = baselineMatcher(readBaseline(project));
  } catch (error) {
    if (!(error instanceof CallweaveError)) throw error;
    problems.push(configFinding({ severity: "error", file: baselineFile(project), line: 1, message: error.message }));
  }
  if (problems.some(isError)) return { status: "error", checks: [], findings: problems };

  const checks: CheckResult[] = [];
  const settings = project.config.config.checks;
  for (const name of CHECK_NAMES.filter((each) =>
    each === "rules" ? settings.rules.length > 0 : settings[each].enabled,
  )) {
    throwIfCancelled(options.signal);
    checks.push(await runCheck(project, name, isBaselined, options));
    if (options.failFast && checks.at(-1)!.status !== "passed") break;
  }
  const status = (["error", "failed"] as const).find((worst) => checks.some((check) => check.status === worst));
  return { status: status ?? "passed", checks, findings: [...problems, ...checks.flatMap((check) => check.findings)] };
}

function isError(finding: Finding): boolean {
  return finding.severity === "error";
}

async function runCheck(
  project: Project,
  name: CheckName,
  isBaselined: (finding: Finding) => boolean,
  task: TaskOptions,
): Promise<CheckResult> {
  const allowed = CHECKS[name].allowed?.(project.config.config.checks) ?? 0;
  let all: Finding[];
  try {
    all = await CHECKS[name].find(project, task);
  } catch (error) {
    if (!(error instanceof CallweaveError) || error.code === "CANCELLED") throw error;
    const { file, lineOf } = project.config;
    const message = `The ${name} check cannot run. ${error.message}`;
    const findings = [configFinding({ severity: "error", file: file!, line: lineOf(["checks", name]), message })];
    return { name, status: "error", findings, baselined: [], allowed, error: error.message };
  }
  const fresh = all.filter((finding) => !isBaselined(finding));
  const hasFailed = fresh.some(isError) && all.filter(isError).length > allowed;
  const findings = hasFailed ? fresh : fresh.map((finding): Finding => ({ ...finding, severity: "warning" }));
  return { name, status: hasFailed ? "failed" : "passed", findings, baselined: all.filter(isBaselined), allowed };
}
