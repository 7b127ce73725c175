import { Command, CommanderError } from "commander";
import { CallweaveError } from "../model/errors";
import { buildInfo } from "../platform/assets";
import { explainFileError } from "../platform/file-errors";
import { addAgentCommands } from "./commands/agents";
import { addArchitectureCommands } from "./commands/architecture";
import { addAskCommand } from "./commands/ask";
import { addChangeCommands } from "./commands/changes";
import { addDeadCodeCommands } from "./commands/dead-code";
import { addDoctorCommand } from "./commands/doctor";
import { addExportCommands } from "./commands/export";
import { addHistoryCommands } from "./commands/history";
import { addHookCommand } from "./commands/hook";
import { addIndexingCommands } from "./commands/indexing";
import { addPushCommand } from "./commands/push";
import { addQuestionCommands } from "./commands/questions";
import { addRepositoryCommands } from "./commands/repos";
import { addReviewCommand } from "./commands/review";
import { addRuntimeCommands } from "./commands/runtime";
import { addSearchCommands } from "./commands/search";
import { EXIT_CANNOT_RUN, reportFailure } from "./exit";
import { addHelp } from "./help";
import { printTimings } from "./print-timings";

// A reader such as `head` may stop listening. The command still ends as it would have, and saves the graph.
let hasLostOutput = false;
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE" || error.code === "EOF" || hasLostOutput) return;
    hasLostOutput = true;
    // Set last, since a command that goes on may still set its own.
    process.once("exit", () => (process.exitCode = EXIT_CANNOT_RUN));
    const message = `Cannot write the output: ${explainFileError(error)}. What was written is incomplete.`;
    if (stream === process.stdout) reportFailure(new CallweaveError("ENVIRONMENT", message));
  });
}

const program = new Command("callweave")
  .description("A code graph that fuses what the source says with what the tests really ran.")
  .version(buildInfo().version)
  .option("--root <dir>", "the project (default: the one around the current folder)")
  .option("--store <dir>", "keep the snapshot, traces and embeddings here (or set CALLWEAVE_STORE)")
  .option("--timings", "say at the end where the time went")
  .on("option:timings", () => process.once("exit", printTimings))
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

addIndexingCommands(program);
addQuestionCommands(program);
addSearchCommands(program);
addRuntimeCommands(program);
addChangeCommands(program);
addReviewCommand(program);
addAskCommand(program);
addArchitectureCommands(program);
addDeadCodeCommands(program);
addHistoryCommands(program);
addExportCommands(program);
addPushCommand(program);
addAgentCommands(program);
addHookCommand(program);
addRepositoryCommands(program);
addDoctorCommand(program);
addHelp(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_CANNOT_RUN;
  else reportFailure(error);
});
