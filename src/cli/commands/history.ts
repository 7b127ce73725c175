import { type Command, InvalidArgumentError } from "commander";
import { counted } from "../../model/wording";
import { wholeNumber } from "../options";
import { print, warn } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";

/** Well within the largest count that git accepts. */
const MAX_DEPTH = 10_000_000;

function commitCount(value: string): number {
  const count = wholeNumber(value);
  if (count === 0) throw new InvalidArgumentError("It must be 1 or more.");
  return Math.min(count, MAX_DEPTH);
}

export function addHistoryCommands(program: Command): void {
  program
    .command("ingest-history")
    .description("attach git commits and authors to files and symbols")
    .option("--since-last", "read only the commits that have not been read before")
    .option("--max-commits <n>", "how far back to read, now and later (at first 2,000)", commitCount)
    .action(async (options: { sinceLast?: boolean; maxCommits?: number }, command: Command) => {
      const { ingestHistory } = await import("../../history/status");
      await withEngine(command, async ({ project }) => {
        const { read, status, warnings } = await ingestHistory(project, { ...options, onProgress: showProgress });
        const held = `${counted(status.commits, "commit")} by ${counted(status.authors, "author")}`;
        print(
          status.head === null
            ? "This repository has no commits yet."
            : `Read ${counted(read, "commit")}. History holds ${held}.`,
        );
        warnings.forEach(warn);
      });
    });
}
