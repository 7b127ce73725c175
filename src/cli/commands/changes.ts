import { type Command, Option } from "commander";
import { CallweaveError } from "../../model/errors";
import { counted, formatNumber } from "../../model/wording";
import { printEnvelope, withJsonOption } from "../answer";
import { columns, notice, printLines, warn } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";

interface AffectedOptions {
  base?: string;
  lang?: string;
  run?: boolean;
  why?: boolean;
  python?: string;
  json?: boolean;
}

export function addChangeCommands(program: Command): void {
  withJsonOption(program.command("affected"))
    .description("list or run the tests for the working tree's changes")
    .usage("[options] [-- pytest arguments]")
    .argument("[pytest-arguments...]", "with --run, passed on to pytest; put -- before them")
    .option("--base <revision>", "what to compare with (default: HEAD)")
    .option("--lang <language>", "whose tests to list (default: python, or the only ones that the project has)")
    .addOption(new Option("--why", "list each test with its reason").conflicts("json"))
    .addOption(new Option("--run", "run them with pytest, under the tracer").conflicts(["json", "why"]))
    .option("--python <program>", "with --run, the interpreter or environment (default: the project's)")
    .action(listOrRun);
}

async function listOrRun(pytestArgs: string[], options: AffectedOptions, command: Command): Promise<void> {
  const { base, lang, run, why, python } = options;
  const { familyOfLanguage: familyOf, LANGUAGES } = await import("../../languages/registry");
  if (lang !== undefined && !familyOf(lang)) {
    const known = LANGUAGES.map(({ id }) => id).join(", ");
    throw new CallweaveError("INVALID_ARGUMENT", `${JSON.stringify(lang)} is no known language. Give one of ${known}.`);
  }
  if (!run && pytestArgs.length > 0) {
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      `Arguments are for pytest and need --run. For a revision, use --base ${pytestArgs[0]}.`,
    );
  }
  if (options.json) {
    const args = { base, lang, limit: Number.MAX_SAFE_INTEGER };
    return withEngine(command, async ({ project }) => {
      const { runTool } = await import("../../tools/run-tool");
      printEnvelope(await runTool("change_impact", args, { project, onProgress: showProgress, unlimited: true }));
    });
  }

  await withEngine(command, async (engine) => {
    const { project } = engine;
    const tested = project.graph
      .files()
      .filter(({ isTest }) => isTest)
      .map(({ language }) => language);
    const family = familyOf(lang ?? (tested.includes("python") ? "python" : (tested[0] ?? "python")));
    if (run && family !== "python") {
      throw new CallweaveError(
        "INVALID_ARGUMENT",
        "--run runs pytest only. Without it, the test files are printed for your own runner.",
      );
    }
    const { compareChanges } = await import("../../changes/comparison");
    const { selectTests } = await import("../../changes/selection/select-tests");
    const selection = await compareChanges(project, { base, onProgress: showProgress }, (comparison) => {
      comparison.warnings.forEach(warn);
      return selectTests(comparison);
    });
    selection.warnings.forEach(warn);
    const tests = selection.tests.filter(({ language }) => familyOf(language) === family);
    const others = selection.tests.filter(({ language }) => familyOf(language) !== family);
    const known = Object.entries(selection.knownByLanguage).reduce(
      (sum, [id, count]) => sum + (familyOf(id) === family ? count : 0),
      0,
    );
    notice(`Selected ${formatNumber(tests.length)} of ${counted(known, family === "python" ? "test" : "test file")}.`);
    if (others[0] && lang === undefined)
      notice(`${formatNumber(others.length)} more in other languages: see --lang ${others[0].language}.`);

    const names = family === "python" ? selection.pytestArguments : tests.map(({ id }) => id);
    if (!run) return printLines(why ? columns(tests.map(({ id, reason }) => [id, reason])) : names);
    if (names.length === 0) return;
    const { traceTests } = await import("../trace-tests");
    process.exitCode = await traceTests(engine, { python, pytestArgs, tests: names, obeysIgnores: true });
  });
}
