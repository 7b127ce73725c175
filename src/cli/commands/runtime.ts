import { type Command, Option } from "commander";
import { CallweaveError } from "../../model/errors";
import { counted } from "../../model/wording";
import type { RunnerName } from "../../runners/runner-names";
import { collect, runnerOption } from "../options";
import { notice } from "../output";
import { withEngine } from "../with-engine";

interface TraceOptions {
  runner?: RunnerName;
  python?: string;
  out?: string;
  sources: boolean;
  import?: string[];
}

export function addRuntimeCommands(program: Command): void {
  program
    .command("trace")
    .description("run the tests, and record what each one calls")
    .usage("[options] [-- runner arguments]")
    .argument("[runner-arguments...]", "passed on to the runner; put -- before them")
    .addOption(runnerOption())
    .option("--python <program>", "the interpreter or environment (default: the project's)")
    .option("--out <file>", "also write the project's traces to one file")
    .option("--no-sources", "with --out, leave out the copies of the traced source files")
    .addOption(
      new Option("--import <file>", "add a file made by --out, and run nothing (repeatable)")
        .argParser(collect)
        .conflicts(["python", "runner"]),
    )
    .action((args: string[], options: TraceOptions, command: Command) =>
      withEngine(command, async (engine) => {
        const { exportTraces, importTraces } = await import("../../runtime/traces/transfer");
        if (options.import) {
          if (args.length > 0) {
            throw new CallweaveError("INVALID_ARGUMENT", "--import runs no tests. Repeat it for each file to import.");
          }
          notice(`Imported the traces of ${counted(importTraces(engine.project, options.import), "test")}.`);
        } else {
          const { planTests, traceTests } = await import("../trace-tests");
          const request = { runner: options.runner, python: options.python, args };
          process.exitCode = await traceTests(engine, request, (await planTests(engine, request)).suites);
        }
        if (options.out === undefined) return;
        notice(
          `Wrote the traces of ${counted(exportTraces(engine.project, options.out, options.sources), "test")} to ${options.out}.`,
        );
      }),
    );
}
