import type { Command } from "commander";
import type { Project } from "../graph/project";
import { describeProblem } from "../config/load-config";
import { CallweaveError } from "../model/errors";
import { formatNumber } from "../model/wording";
import { failureEnvelope } from "../tools/envelope";
import { takeUnsure } from "../tools/present-unsure";
import type { Envelope, Meta } from "../tools/tool";
import { exitCodeFor } from "./exit";
import { wholeNumber } from "./options";
import { notice, printJson, printLines, warn } from "./output";
import { showProgress } from "./progress";
import { warnOfUnsure } from "./unsure-lines";
import { withEngine } from "./with-engine";

interface AnswerOptions {
  json?: boolean;
  limit?: number;
  offset?: number;
}

export function withJsonOption(command: Command): Command {
  return command.option("--json", "print the tool's envelope");
}

/** Adds `--limit`, `--offset` and `--json`, which `printAnswer` reads. */
export function withListOptions(command: Command): Command {
  return withJsonOption(
    command
      .option("--limit <n>", "show at most this many", wholeNumber)
      .option("--offset <n>", "skip this many", wholeNumber),
  );
}

export function printEnvelope(envelope: Envelope): void {
  if (envelope.text === undefined) printJson(envelope);
  else printLines(envelope.text.split("\n"));
  if (!envelope.ok) process.exitCode = exitCodeFor(envelope.error.code);
}

/** A tool's whole answer, for a person to read. A failure is thrown. */
export async function askTool<Data>(project: Project, name: string, args: object): Promise<{ data: Data; meta: Meta }> {
  const { runTool } = await import("../tools/run-tool");
  const envelope = await runTool(name, args, { project, onProgress: showProgress, unlimited: true });
  if (envelope.ok) return { data: envelope.data as Data, meta: envelope.meta };
  const { code, message, ...details } = envelope.error;
  throw new CallweaveError(code, message, details);
}

/** The whole action of a command that stands for a tool: prints the lines of `render`, or with `--json` the envelope. */
export async function printAnswer<Data>(
  command: Command,
  name: string,
  args: object,
  render: (data: Data, meta: Meta) => string[],
): Promise<void> {
  const { json, limit, offset } = command.opts<AnswerOptions>();
  const pagedArgs = { limit, offset, ...args };
  if (json) {
    const startedAt = performance.now();
    const call = withEngine(command, (engine) =>
      engine.callTool(name, pagedArgs, { asIs: true, onProgress: showProgress }),
    );
    return printEnvelope(await call.catch((error: unknown) => failureEnvelope(error, startedAt)));
  }
  await withEngine(command, async (engine) => {
    const { data, meta } = await askTool<Data>(engine.project, name, pagedArgs);
    printLines(render(data, meta));
    if (meta.next_offset !== undefined) {
      const shown = `${formatNumber(meta.count!)} of ${formatNumber(meta.total!)} shown`;
      notice(`${shown}. See more with --offset ${meta.next_offset}, or a higher --limit.`);
    }
    // The problems of the configuration have been shown already.
    const shown = engine.project.config.problems.map(describeProblem);
    const { unsure, warnings } = takeUnsure(meta);
    warnings.filter((warning) => !shown.includes(warning)).forEach(warn);
    warnOfUnsure(unsure);
  });
}
