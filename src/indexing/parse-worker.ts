import type { Worker } from "node:worker_threads";
import { CallweaveError, messageOf } from "../model/errors";
import { startWorker } from "../platform/start-worker";
import type { Parsed, ParseJob, WorkerReply } from "./parse-job";

export interface WorkerSettings {
  script: string;
  /** For one file. */
  timeoutMs: number;
}

/** The job that a worker was busy with when it crashed, hung or threw. */
export class JobFailure extends Error {}
/** A job that only waited behind the one that failed. */
export class JobNotRun extends Error {}

/** Extractors recurse, and nest no deeper than this allows. The young generation is small to save memory. */
const RESOURCE_LIMITS = { stackSizeMb: 8, maxYoungGenerationSizeMb: 24 };

/** One parser thread. It serves jobs in turn until one fails, and is then of no more use. */
export class ParseWorker {
  alive = true;
  private ready = false;
  private readonly thread: Worker;
  private readonly waiting: { resolve(parsed: Parsed): void; reject(error: Error): void }[] = [];
  private watchdog: NodeJS.Timeout | undefined;
  private ending: Promise<unknown> | undefined;

  constructor(private readonly settings: WorkerSettings) {
    this.thread = startWorker(settings.script, { resourceLimits: RESOURCE_LIMITS })
      .on("message", (reply: WorkerReply) => this.receive(reply))
      .on("error", (error) => this.died(messageOf(error)))
      .on("exit", (code) => this.died(`it exited with ${code}`));
    this.thread.unref();
  }

  parse(job: ParseJob): Promise<Parsed> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ resolve, reject }) === 1) this.watchNextJob();
      this.thread.postMessage(job);
    });
  }

  async stop(): Promise<void> {
    this.end(new JobNotRun());
    await this.ending;
  }

  private receive(reply: WorkerReply): void {
    if (!this.alive) return;
    if ("ready" in reply) this.ready = true;
    else if ("parsed" in reply) this.waiting.shift()!.resolve(reply.parsed);
    else if ("failed" in reply) this.end(new JobFailure(`the parser failed (${reply.failed})`));
    else this.end(cannotStart(reply.broken));
    this.watchNextJob();
  }

  private died(cause: string): void {
    this.end(this.ready ? new JobFailure(`the parser crashed (${cause})`) : cannotStart(cause));
  }

  /** The timer is also what keeps the process alive while there is work. */
  private watchNextJob(): void {
    clearTimeout(this.watchdog);
    if (this.waiting.length === 0) return;
    const { timeoutMs } = this.settings;
    const giveUp = (): void => this.end(new JobFailure(`parsing took more than ${timeoutMs / 1000} s`));
    this.watchdog = setTimeout(giveUp, timeoutMs);
  }

  private end(firstJobsError: Error): void {
    if (!this.alive) return;
    this.alive = false;
    clearTimeout(this.watchdog);
    this.ending = this.thread.terminate();
    this.waiting.splice(0).forEach(({ reject }, place) => reject(place === 0 ? firstJobsError : new JobNotRun()));
  }
}

function cannotStart(cause: string): Error {
  return new CallweaveError("INDEX_FAILED", `The parser cannot start: ${cause}. Install Callweave again.`);
}
