import { followHistory } from "../history/project-history";
import type { Engine, EngineOptions } from "../engine/engine-api";
import { CallweaveError, throwIfCancelled } from "../model/errors";
import type { Progress, TaskOptions } from "../model/progress";
import { describeProgress } from "../model/wording";

interface Opened {
  engine: Engine;
  stopHistory?: () => Promise<void>;
}

/** One root's engine. Its first index runs apart from any question, so that giving up on a question loses no work. */
export class Session {
  private opening?: Promise<Opened>;
  private progress: Progress = { phase: "Opening the graph" };
  private readonly listeners = new Set<(progress: Progress) => void>();
  private readonly closing = new AbortController();

  /** @param isLongLived Whether the process will be asked again, so that history is worth reading ahead. */
  constructor(
    private readonly options: EngineOptions,
    private readonly isLongLived: boolean,
  ) {}

  /** The engine, once its first index is done. After `waitMs` it is TIMEOUT, with how far that has come. */
  async engine({ signal, onProgress }: TaskOptions = {}, waitMs?: number): Promise<Engine> {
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
    return (await Promise.race([opening, givenUp]).finally(cleanUp)).engine;
  }

  async close(): Promise<void> {
    this.closing.abort();
    // Whoever asked has been told of a failure to open.
    const opened = await this.opening?.catch(() => undefined);
    await opened?.stopHistory?.();
    await opened?.engine.close();
  }

  private stillIndexing(): CallweaveError {
    const state = `${this.options.root} is still being indexed (${describeProgress(this.progress)})`;
    const message = `The graph is partial: ${state}. Ask again shortly.`;
    return new CallweaveError("TIMEOUT", message, { indexing: this.progress });
  }

  private async open(): Promise<Opened> {
    let engine: Engine | undefined;
    try {
      const { openEngine } = await import("../engine/engine");
      engine = await openEngine(this.options);
      const onProgress = (progress: Progress): void => {
        this.progress = progress;
        for (const listener of this.listeners) listener(progress);
      };
      await engine.refresh({ signal: this.closing.signal, onProgress });
      return { engine, stopHistory: this.isLongLived ? followHistory(engine.project) : undefined };
    } catch (error) {
      // The next question tries again: the cause may be gone by then.
      this.opening = undefined;
      await engine?.close();
      throw error;
    }
  }
}
