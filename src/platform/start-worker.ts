import { Worker, type WorkerOptions } from "node:worker_threads";
import { shareProcessLock } from "./process-lock";
import { expectBriefWork } from "./v8-flags";

export function startWorker(script: string, options: WorkerOptions = {}): Worker {
  shareProcessLock();
  expectBriefWork(false);
  // Inherited options, such as a loader or an inspector port, only slow or break the thread.
  return new Worker(script, { ...options, execArgv: [] });
}
