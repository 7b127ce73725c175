import { type Command, Option } from "commander";
import type { Finding } from "../../architecture/checks/finding";
import type { CheckReport, CheckResult } from "../../architecture/checks/run-checks";
import type { Project } from "../../graph/project";
import { CONFIG_FILES } from "../../config/load-config";
import type { Engine } from "../../engine/engine-api";
import { githubAnnotation } from "../../export/checks/github";
import { jsonOf } from "../../export/checks/json";
import { sarifOf } from "../../export/checks/sarif";
import { CallweaveError } from "../../model/errors";
import { counted } from "../../model/wording";
import { Git } from "../../platform/git";
import { EXIT_CANNOT_RUN, EXIT_FAILED } from "../exit";
import { columns, notice, print, printJson, printLines, styled, warn } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";

const FORMATS = ["text", "json", "sarif", "github"] as const;
const EXIT_CODES = { passed: 0, failed: EXIT_FAILED, error: EXIT_CANNOT_RUN };

interface CheckOptions {
  format: (typeof FORMATS)[number];
  failFast?: boolean;
  strict?: boolean;
  updateBaseline?: boolean;
}

export function addArchitectureCommands(program: Command): void {
  program
    .command("check")
    .summary("run the configured checks")
    .description("Runs the checks of .callweave.toml. Exits with 0 if all pass, 1 if one fails, 2 if it cannot judge.")
    .addOption(new Option("--format <format>", "how to print the findings").choices(FORMATS).default("text"))
    .option("--fail-fast", "stop after the first check that fails")
    .option("--strict", "judge the store as it is, and exit with 2 if it lags the files")
    .addOption(
      new Option("--update-baseline", "accept today's findings, so that only new ones fail").conflicts("failFast"),
    )
    .action((options: CheckOptions, command: Command) =>
      withEngine(command, (engine) => check(engine, options), { asIs: options.strict, quietConfig: true }),
    );

  program
    .command("suggest-layers")
    .description("draft layers for .callweave.toml from today's imports")
    .action((_options: object, command: Command) =>
      withEngine(command, async ({ project }) => {
        const { suggestLayers } = await import("../../architecture/suggest/suggest-layers");
        const { toml } = suggestLayers(project);
        if (toml === "") notice("No part of the project imports another, so there are no layers to suggest.");
        else print(toml.trimEnd());
      }),
    );

  program
    .command("import-rules")
    .description("turn the rules of import-linter, tach or dependency-cruiser into ones for .callweave.toml")
    .argument("[file]", "the other tool's configuration (default: each one that is at the root)")
    .action((file: string | undefined, _options: object, command: Command) =>
      withEngine(command, async ({ project }) => {
        const { importRules } = await import("../../architecture/rules/imported/import-rules");
        for (const { tool, file: read, rules, toml, left } of importRules(project, file)) {
          if (toml !== "") print(`\n# From ${tool}.\n${toml.trimEnd()}`);
          notice(`${counted(rules, "rule")} from ${read}.`);
          for (const sentence of left) warn(`Not carried over: ${sentence}`);
        }
      }),
    );
}

async function check(engine: Engine, { format, failFast, strict, updateBaseline }: CheckOptions): Promise<void> {
  const { project } = engine;
  if (strict) await requireFreshStore(engine);
  const { runChecks } = await import("../../architecture/checks/run-checks");
  let report = await runChecks(project, { failFast, onProgress: showProgress });
  if (updateBaseline && report.status !== "error") {
    const { baselineFile, writeBaseline } = await import("../../architecture/checks/baseline");
    const accepted = writeBaseline(
      project,
      report.checks.flatMap((each) => [...each.findings, ...each.baselined]),
    );
    notice(`${baselineFile(project)} now holds ${counted(accepted, "finding")}. Commit it.`);
    report = await runChecks(project);
  }
  await printReport(project, report, format);
  if (report.status === "passed" && report.checks.length === 0) {
    notice(`No check is enabled. Add one to ${CONFIG_FILES[0]}, or start with \`callweave suggest-layers\`.`);
  }
  process.exitCode = EXIT_CODES[report.status];
}

async function requireFreshStore(engine: Engine): Promise<void> {
  const { added, changed, deleted } = await engine.pendingChanges();
  const behind = [...added, ...changed, ...deleted];
  if (behind.length === 0) return;
  const message = `The store lags ${counted(behind.length, "file")}. Run \`callweave update\`, or leave out --strict.`;
  throw new CallweaveError("ENVIRONMENT", message, { candidates: behind.slice(0, 10) });
}

async function printReport(project: Project, report: CheckReport, format: CheckOptions["format"]): Promise<void> {
  if (format === "json") return printJson(jsonOf(report));
  if (format === "text") {
    const gap = report.findings.length > 0 && report.checks.length > 0 ? [""] : [];
    return printLines([...report.findings.flatMap(findingLines), ...gap, ...columns(report.checks.map(summaryRow))]);
  }
  const prefix = (await Git.find(project.root))?.prefix ?? "";
  if (format === "sarif") printJson(sarifOf(report, prefix));
  else printLines(report.findings.map((finding) => githubAnnotation(finding, prefix)));
}

function findingLines({ file, line, column, severity, message, rule, related }: Finding): string[] {
  const label = styled(severity === "error" ? "red" : "yellow", severity);
  return [
    `${file}:${line}:${column + 1}: ${label}: ${message} ${styled("dim", `[${rule}]`)}`,
    ...related.map((place) => styled("dim", `  ${place.file}:${place.line}: ${place.message}`)),
  ];
}

function summaryRow({ name, status, findings, baselined, allowed }: CheckResult): string[] {
  const count = (severity: string): number => findings.filter((finding) => finding.severity === severity).length;
  const details = [
    count("error") > 0 && counted(count("error"), "error"),
    count("warning") > 0 && counted(count("warning"), "warning"),
    baselined.length > 0 && `${baselined.length} in the baseline`,
    allowed > 0 && `${allowed} allowed`,
  ];
  const verdict = styled(status === "passed" ? "green" : "red", status === "error" ? "not judged" : status);
  return [name, verdict, details.filter(Boolean).join(", ")];
}
