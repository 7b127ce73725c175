import { followHistory } from "../analysis/history/project-history";
import type { Engine, EngineOptions } from "../engine/engine-api";
import { CallweaveError, throwIfCancelled } from "../model/errors";
import type { Progress, TaskOptions } from "../model/progress";
import { describeProgress } from "../model/wording";

/** For a process that serves many questions. Without it, a session waits as long as it takes and starts nothing else. */
export interface Patience {
  /** How long a question waits for the first index. */
  waitMs: number;
  /** After this long without a question the graph leaves memory. The next one loads it again. */
  idleMs: number;
}

interface Opened {
  engine: Engine;
  stopHistory?: () => Promise<void>;
}

/** One root's engine. Its first index runs apart from any question, so that giving up on a question loses no work. */
export class Session {
  private opening?: Promise<Opened>;
  private released: Promise<void> = Promise.resolve();
  private progress: Progress = { phase: "Opening the graph" };
  private readonly listeners = new Set<(progress: Progress) => void>();
  private readonly closing = new AbortController();
  private users = 0;
  private idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly options: EngineOptions,
    private readonly patience?: Patience,
  ) {}

  /** @param isFresh Whether the graph was brought up to date for this very use, in a process that asks only once. */
  async use<Result>(
    action: (engine: Engine, isFresh: boolean) => Result | Promise<Result>,
    task: TaskOptions & { waitsForIndex?: boolean } = {},
  ): Promise<Result> {
    this.users++;
    clearTimeout(this.idleTimer);
    try {
      const isFresh = !this.opening && !this.patience;
      const { engine } = await this.opened(task, task.waitsForIndex ? undefined : this.patience?.waitMs);
      return await action(engine, isFresh);
    } finally {
      if (--this.users === 0 && this.patience) {
        this.idleTimer = setTimeout(() => void this.release(), this.patience.idleMs).unref();
      }
    }
  }

  close(): Promise<void> {
    clearTimeout(this.idleTimer);
    this.closing.abort();
    return this.release();
  }

  private async opened({ signal, onProgress }: TaskOptions, waitMs: number | undefined): Promise<Opened> {
    throwIfCancelled(signal);
    const opening = (this.opening ??= this.open());
    let cleanUp = (): void => {};
    const givenUp = new Promise<never>((_resolve, reject) => {
      const cancel = (): void => reject(new CallweaveError("CANCELLED", "Cancelled."));
      const timer = waitMs === undefined ? undefined : setTimeout(() => reject(this.stillIndexing()), waitMs);
      signal?.addEventListener("abort", cancel);
      if (onProgress) this.listeners.add(onProgress);
      cleanUp = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        if (onProgress) this.listeners.delete(onProgress);
      };
    });
    return Promise.race([opening, givenUp]).finally(cleanUp);
  }

  private stillIndexing(): CallweaveError {
    const message = `The graph is partial: ${this.options.root} is still being indexed (${describeProgress(this.progress)}).`;
    return new CallweaveError("TIMEOUT", `${message} Ask again shortly.`, { indexing: this.progress });
  }

  private async open(): Promise<Opened> {
    await this.released;
    let engine: Engine | undefined;
    try {
      const { openEngine } = await import("../engine/engine").catch((error) => Promise.reject(error));
      engine = (await openEngine(this.options)) as Engine;
      const onProgress = (progress: Progress): void => {
        this.progress = progress;
        for (const listener of this.listeners) listener(progress);
      };
      await engine.refresh({ signal: this.closing.signal, onProgress });
      return { engine, stopHistory: this.patience && followHistory(engine.project) };
    } catch (error) {
      // The next question tries again: the cause may be gone by then.
      this.opening = undefined;
      await engine?.close();
      throw error;
    }
  }

  private release(): Promise<void> {
    const { opening } = this;
    if (!opening) return this.released;
    this.opening = undefined;
    const close = async ({ engine, stopHistory }: Opened): Promise<void> => {
      await stopHistory?.();
      await engine.close();
    };
    // Whoever asked has been told of a failure to open, and the engine itself reports a failure to save.
    return (this.released = opening.then(close).catch(() => {}));
  }
}
