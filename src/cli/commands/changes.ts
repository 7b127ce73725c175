import { type Command, Option } from "commander";
import { CallweaveError } from "../../model/errors";
import { counted, formatNumber } from "../../model/wording";
import type { RunnerName } from "../../runners/runner-names";
import { printEnvelope, withJsonOption } from "../answer";
import { runnerOption } from "../options";
import { columns, notice, printLines, warn } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";

interface AffectedOptions {
  base?: string;
  lang?: string;
  run?: boolean;
  why?: boolean;
  runner?: RunnerName;
  python?: string;
  json?: boolean;
}

export function addChangeCommands(program: Command): void {
  withJsonOption(program.command("affected"))
    .description("list or run the tests for the working tree's changes")
    .usage("[options] [-- runner arguments]")
    .argument("[runner-arguments...]", "with --run, passed on to the runner; put -- before them")
    .option("--base <revision>", "what to compare with (default: HEAD)")
    .option("--lang <language>", "whose tests to list (default: python, or the only ones that the project has)")
    .addOption(new Option("--why", "list each test with its reason").conflicts("json"))
    .addOption(new Option("--run", "run them, and trace those that can be traced").conflicts(["json", "why"]))
    .addOption(runnerOption())
    .option("--python <program>", "with --run, the interpreter or environment (default: the project's)")
    .action(listOrRun);
}

async function listOrRun(args: string[], options: AffectedOptions, command: Command): Promise<void> {
  const { base, lang, run, why, runner, python } = options;
  const { familyOfLanguage: familyOf, LANGUAGES } = await import("../../languages/registry");
  if (lang !== undefined && !familyOf(lang)) {
    const known = LANGUAGES.map(({ id }) => id).join(", ");
    throw new CallweaveError("INVALID_ARGUMENT", `${JSON.stringify(lang)} is no known language. Give one of ${known}.`);
  }
  if (!run && args.length > 0) {
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      `Arguments are for the runner and need --run. For a revision, use --base ${args[0]}.`,
    );
  }
  if (options.json) {
    const input = { base, lang, limit: Number.MAX_SAFE_INTEGER };
    return withEngine(command, async ({ project }) => {
      const { runTool } = await import("../../tools/run-tool");
      printEnvelope(await runTool("change_impact", input, { project, onProgress: showProgress, unlimited: true }));
    });
  }

  await withEngine(command, async (engine) => {
    const { project } = engine;
    const tested = project.graph
      .files()
      .filter(({ isTest }) => isTest)
      .map(({ language }) => language);
    const { RUNNERS } = await import("../../runners/registry");
    const { collectsByName, DEFAULT_FAMILY } = await import("../../runners/conventions");
    const named = lang === undefined ? runner && RUNNERS[runner].family : familyOf(lang);
    const family = named ?? familyOf(tested.includes(DEFAULT_FAMILY) ? DEFAULT_FAMILY : (tested[0] ?? DEFAULT_FAMILY));
    // A list is for one runner's command line, while a run can serve several.
    const isWanted = (language: string): boolean => (run && !named) || familyOf(language) === family;
    const { compareChanges } = await import("../../changes/comparison");
    const { selectTests } = await import("../../changes/selection/select-tests");
    const selection = await compareChanges(project, { base, onProgress: showProgress }, (comparison) => {
      comparison.warnings.forEach(warn);
      return selectTests(comparison);
    });
    selection.warnings.forEach(warn);
    const tests = selection.tests.filter(({ language }) => isWanted(language));
    const others = selection.tests.filter(({ language }) => !isWanted(language));
    const counts = Object.entries(selection.knownByLanguage).filter(([language]) => isWanted(language));
    const known = counts.reduce((sum, [, count]) => sum + count, 0);
    const isByTest = (each?: string): boolean => collectsByName(each) || project.runtime.hasTraced(each ?? "");
    const unit = [family, ...counts.map(([language]) => familyOf(language))].some(isByTest) ? "test" : "test file";
    notice(`Selected ${formatNumber(tests.length)} of ${counted(known, unit)}.`);
    if (others[0] && !named)
      notice(`${formatNumber(others.length)} more in other languages: see --lang ${others[0].language}.`);

    if (why) return printLines(columns(tests.map(({ id, reason }) => [id, reason])));
    const families = new Set(tests.map(({ language }) => familyOf(language)!));
    const ids = [...families].flatMap((each) => selection.argumentsByFamily[each] ?? []);
    if (run) {
      const { runSelected } = await import("../run-selected");
      if (ids.length > 0)
        process.exitCode = await runSelected(engine, { runner, python, args, tests: ids }, family !== DEFAULT_FAMILY);
    } else if (runner) {
      const { planTests } = await import("../trace-tests");
      const { suites } = await planTests(engine, { runner, args, tests: ids });
      printLines(suites.flatMap((suite) => RUNNERS[runner].argumentsFor(suite.tests!, suite.folder)));
    } else printLines(collectsByName(family) ? ids : [...new Set(tests.map(({ file }) => file))]);
  });
}
