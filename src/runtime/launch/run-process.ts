import { writeFileSync } from "node:fs";
import { constants } from "node:os";
import { CallweaveError } from "../../model/errors";
import { startProgram } from "../../platform/programs";
import type { Command } from "../../runners/runner";
import { clearUpIfKilled } from "./keeper";
import { signalRunner } from "./signal-runner";

/** How long a runner may take to tear its fixtures down once it is cancelled. */
const GRACE_MS = 10_000;

export interface ProcessOptions {
  /** What `env` of the command is added to. The default is this process's. */
  env?: Record<string, string | undefined>;
  /** Takes the runner's output. Without it the runner shares this process's terminal, and with that its Ctrl-C. */
  onOutput?: (text: string) => void;
  /** Interrupts the runner as Ctrl-C does. The tests that finished can still be ingested. */
  signal?: AbortSignal;
}

export function hasTerminal(): boolean {
  return process.stdin.isTTY || process.stderr.isTTY;
}

/** Resolves to the exit code, which for a signal is the one that a shell would give. */
export function runProcess(
  command: Command,
  { env = process.env, onOutput, signal }: ProcessOptions = {},
): Promise<number> {
  // In a terminal it stays in this group, for Ctrl-Z and a debugger's prompt.
  const leadsGroup = process.platform !== "win32" && (onOutput !== undefined || !hasTerminal());
  // A console sends Ctrl-C by itself.
  const stopFile = process.platform === "win32" && onOutput ? command.stopFile : undefined;
  const child = startProgram(command.program, command.args, {
    cwd: command.cwd,
    env: { ...env, ...(onOutput && { PYTHONUNBUFFERED: "1" }), ...command.env, CALLWEAVE_STOP_FILE: stopFile },
    stdio: onOutput ? ["ignore", "pipe", "pipe"] : "inherit",
    detached: leadsGroup,
    windowsHide: onOutput !== undefined,
  });
  const runners = child.pid === undefined ? [] : [{ pid: child.pid, leadsGroup }];
  const send = (name: NodeJS.Signals): void => runners.forEach((runner) => signalRunner(runner, name));
  const release = clearUpIfKilled({ runners });
  let killer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    if (stopFile) askToStop(stopFile);
    else send("SIGINT");
    killer = setTimeout(() => send("SIGKILL"), GRACE_MS);
  };
  if (signal?.aborted) interrupt();
  signal?.addEventListener("abort", interrupt, { once: true });
  const outputs = onOutput ? [child.stdout!, child.stderr!] : [];
  for (const output of outputs) output.setEncoding("utf8").on("data", onOutput!);
  return new Promise<number>((resolve, reject) => {
    child.on("error", (error) =>
      reject(new CallweaveError("ENVIRONMENT", `Cannot start ${command.program}: ${error.message}`)),
    );
    // A server that a test left running holds the pipes open for ever.
    child.on("exit", () => setTimeout(() => outputs.forEach((output) => output.destroy()), 1000).unref());
    child.on("close", (status, signalName) => resolve(status ?? 128 + constants.signals[signalName!]));
  }).finally(() => {
    if (signal?.aborted && leadsGroup) send("SIGKILL");
    release();
    clearTimeout(killer);
    signal?.removeEventListener("abort", interrupt);
  });
}

function askToStop(file: string): void {
  try {
    writeFileSync(file, "");
  } catch {
    // It is killed when its time is over.
  }
}
