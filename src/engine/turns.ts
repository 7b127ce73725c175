import { CallweaveError } from "../model/errors";

/** Runs tasks one at a time, in the order they came. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  /** A task that is cancelled while it waits rejects at once, and never runs. */
  take<T>(task: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      const cancel = (): void => reject(new CallweaveError("CANCELLED", "Cancelled."));
      if (signal?.aborted) return cancel();
      signal?.addEventListener("abort", cancel, { once: true });
      this.last = this.last
        .then(async () => {
          signal?.removeEventListener("abort", cancel);
          if (!signal?.aborted) resolve(await task());
        })
        .catch(reject);
    });
  }
}
