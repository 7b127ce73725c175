import { availableParallelism } from "node:os";
import { runInNewContext } from "node:vm";
import { throwIfCancelled } from "../model/errors";
import { assetPath } from "../platform/assets";
import type { Parsed, ParseJob, ParseResult } from "./parse-job";
import { JobFailure, JobNotRun, ParseWorker, type WorkerSettings } from "./parse-worker";

export interface PoolSettings extends WorkerSettings {
  /** Up to this many characters in all are parsed on this thread, sooner than a worker could start. */
  inProcessCharacters: number;
  workers: number;
}

/** A worker is worth starting for about as much as it parses in the time that starting takes. */
const CHARACTERS_PER_WORKER = 300_000;
/** The thread that stores the results cannot keep up with more. */
const MAX_WORKERS = 8;
/** So that a worker never waits while this thread stores a large file. */
const JOBS_IN_FLIGHT = 16;
/** A file that takes longer is handed to a worker. */
const IN_PROCESS_TIMEOUT_MS = 10_000;

/** After a failure here, the wasm memory that this thread's parsers share cannot be trusted. */
let inProcessFailed = false;

/** Parses files on every core. No file can take the process down or hold it for ever. */
export class ParserPool {
  private readonly settings: PoolSettings;

  constructor(settings: Partial<PoolSettings> = {}) {
    this.settings = {
      script: assetPath("dist", "parse-worker.js"),
      timeoutMs: 60_000,
      inProcessCharacters: 200_000,
      workers: Math.min(availableParallelism(), MAX_WORKERS),
      ...settings,
    };
  }

  /** Calls `onResult` once for each job, in no fixed order. */
  async parseAll<Job extends ParseJob>(
    jobs: readonly Job[],
    onResult: (job: Job, result: ParseResult) => void,
    signal?: AbortSignal,
  ): Promise<void> {
    // Taken from the end, so the largest go first and none is left for one core alone.
    const queue = [...jobs].sort((a, b) => sizeOf(a) - sizeOf(b));
    const characters = queue.reduce((sum, job) => sum + sizeOf(job), 0);
    while (queue.length > 0 && characters <= this.settings.inProcessCharacters && !inProcessFailed) {
      throwIfCancelled(signal);
      const parsed = await parseInProcess(queue.at(-1)!);
      if (parsed) onResult(queue.pop()!, parsed);
    }
    if (queue.length === 0) return;
    const count = Math.min(this.settings.workers, queue.length, Math.ceil((characters + 1) / CHARACTERS_PER_WORKER));
    await this.parseOnWorkers(queue, count, onResult, signal);
  }

  private async parseOnWorkers<Job extends ParseJob>(
    queue: Job[],
    count: number,
    onResult: (job: Job, result: ParseResult) => void,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    const workers: (ParseWorker | undefined)[] = [];
    const failedOnce = new Set<Job>();
    let stopped = false;
    const stop = async (): Promise<void> => {
      stopped = true;
      await Promise.all(workers.map(async (worker) => worker?.stop()));
    };
    const feed = async (slot: number): Promise<void> => {
      for (let job; !stopped && (job = queue.pop());) {
        if (!workers[slot]?.alive) workers[slot] = new ParseWorker(this.settings);
        let result: ParseResult;
        try {
          result = await workers[slot]!.parse(job);
        } catch (error) {
          if (!(error instanceof JobFailure || error instanceof JobNotRun)) throw error;
          // A first failure may be no fault of the file: an earlier one's damage, or a machine that slept.
          if (error instanceof JobNotRun || !failedOnce.has(job)) {
            if (error instanceof JobFailure) failedOnce.add(job);
            queue.push(job);
            continue;
          }
          result = { problem: error.message };
        }
        if (!stopped) onResult(job, result);
      }
    };
    const onAbort = (): void => void stop();
    throwIfCancelled(signal);
    signal?.addEventListener("abort", onAbort);
    try {
      await Promise.all(Array.from({ length: count * JOBS_IN_FLIGHT }, (_, lane) => feed(lane % count)));
    } finally {
      signal?.removeEventListener("abort", onAbort);
      await stop();
    }
    throwIfCancelled(signal);
  }
}

function sizeOf(job: ParseJob): number {
  return "text" in job ? job.text.length : 0;
}

/** Undefined when it fails in any way. A worker then decides, so that the result does not depend on the route. */
async function parseInProcess(job: ParseJob): Promise<Parsed | undefined> {
  try {
    const { prepareJob } = await import("./run-job");
    const work = await prepareJob(job);
    // This is the one way to interrupt synchronous code on the same thread.
    return runInNewContext("work()", Object.assign(sandbox, { work }), { timeout: IN_PROCESS_TIMEOUT_MS }) as Parsed;
  } catch {
    inProcessFailed = true;
    return undefined;
  }
}

/** Reused, so that its context is made once. */
const sandbox = {};
