import { constants } from "node:os";
import spawn from "cross-spawn";
import { CallweaveError } from "../../model/errors";
import type { PreparedRun } from "./prepare";

/** How long pytest may take to tear its fixtures down once it is cancelled. */
const GRACE_MS = 10_000;

export interface PytestOptions {
  /** What `env` of the prepared run is added to. The default is this process's. */
  env?: Record<string, string | undefined>;
  /** Takes pytest's output. Without it pytest shares this process's terminal, and with that its Ctrl-C. */
  onOutput?: (text: string) => void;
  /** Interrupts pytest as Ctrl-C does. The tests that finished can still be ingested. */
  signal?: AbortSignal;
}

/** Resolves to the exit code, which for a signal is the one that a shell would give. */
export function runPytest(
  run: PreparedRun,
  { env = process.env, onOutput, signal }: PytestOptions = {},
): Promise<number> {
  const child = spawn(run.python, run.args, {
    cwd: run.cwd,
    env: { ...env, ...(onOutput && { PYTHONUNBUFFERED: "1" }), ...run.env },
    stdio: onOutput ? ["ignore", "pipe", "pipe"] : "inherit",
  });
  let killer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    child.kill("SIGINT");
    killer = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
  };
  if (signal?.aborted) interrupt();
  signal?.addEventListener("abort", interrupt, { once: true });
  const outputs = onOutput ? [child.stdout!, child.stderr!] : [];
  for (const output of outputs) output.setEncoding("utf8").on("data", onOutput!);
  return new Promise<number>((resolve, reject) => {
    child.on("error", (error) =>
      reject(new CallweaveError("ENVIRONMENT", `Cannot start ${run.python}: ${error.message}`)),
    );
    // A server that a test left running holds the pipes open for ever.
    child.on("exit", () => setTimeout(() => outputs.forEach((output) => output.destroy()), 1000).unref());
    child.on("close", (status, signalName) => resolve(status ?? 128 + constants.signals[signalName!]));
  }).finally(() => {
    clearTimeout(killer);
    signal?.removeEventListener("abort", interrupt);
  });
}
