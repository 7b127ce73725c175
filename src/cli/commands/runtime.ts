import { type Command, Option } from "commander";
import { CallweaveError } from "../../model/errors";
import { counted } from "../../model/wording";
import { collect } from "../options";
import { notice } from "../output";
import { withEngine } from "../with-engine";

interface TraceOptions {
  python?: string;
  out?: string;
  import?: string[];
}

export function addRuntimeCommands(program: Command): void {
  program
    .command("trace")
    .description("run pytest, and record what each test calls")
    .usage("[options] [-- pytest arguments]")
    .argument("[pytest-arguments...]", "passed on to pytest; put -- before them")
    .option("--python <program>", "the interpreter or environment (default: the project's)")
    .option("--out <file>", "also write the project's traces to one file")
    .addOption(
      new Option("--import <file>", "add a file made by --out, and run nothing (repeatable)")
        .argParser(collect)
        .conflicts("python"),
    )
    .action((pytestArgs: string[], options: TraceOptions, command: Command) =>
      withEngine(command, async (engine) => {
        const { exportTraces, importTraces } = await import("../../runtime/traces/transfer");
        if (options.import) {
          if (pytestArgs.length > 0) {
            throw new CallweaveError("INVALID_ARGUMENT", "--import runs no tests. Repeat it for each file to import.");
          }
          notice(`Imported the traces of ${counted(importTraces(engine.project, options.import), "test")}.`);
        } else {
          const { traceTests } = await import("../trace-tests");
          process.exitCode = await traceTests(engine, { python: options.python, pytestArgs });
        }
        if (options.out === undefined) return;
        notice(`Wrote the traces of ${counted(exportTraces(engine.project, options.out), "test")} to ${options.out}.`);
      }),
    );
}
