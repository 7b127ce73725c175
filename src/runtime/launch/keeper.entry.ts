/**
 * Outlives the process that starts test runs, and clears up after it. That process may be killed by a signal that it
 * cannot catch; all that this one sees is its input ending. Each line is the whole of what is still to be cleared up.
 */
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { rmSync } from "node:fs";
import type { Belongings } from "./keeper";
import { signalRunner } from "./signal-runner";

/** Long enough for a runner to stop its workers. Nobody is waiting for its report. */
const GRACE_MS = 3000;
const POLL_MS = 50;

async function clearUp({ folders, runners }: Belongings): Promise<void> {
  for (const runner of runners) signalRunner(runner, "SIGINT");
  for (let waited = 0; waited < GRACE_MS && runners.some((runner) => signalRunner(runner, 0)); waited += POLL_MS) {
    await sleep(POLL_MS);
  }
  for (const runner of runners) signalRunner(runner, "SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
}

let belongings: Belongings = { folders: [], runners: [] };
createInterface({ input: process.stdin })
  .on("line", (line) => (belongings = JSON.parse(line) as Belongings))
  .on("close", () => void clearUp(belongings));
