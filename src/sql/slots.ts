import { CallweaveError, throwIfCancelled } from "../model/errors";

/** Runs so many tasks at once. The others wait in the order they came, and one that is cancelled stops waiting. */
export function limitedTo(slots: number): <T>(task: () => Promise<T>, signal?: AbortSignal) => Promise<T> {
  const waiting = new Set<() => void>();
  const takeSlot = (signal?: AbortSignal): Promise<void> =>
    new Promise((resolve, reject) => {
      const start = (): void => {
        signal?.removeEventListener("abort", cancel);
        resolve();
      };
      const cancel = (): void => {
        waiting.delete(start);
        reject(new CallweaveError("CANCELLED", "Cancelled."));
      };
      waiting.add(start);
      signal?.addEventListener("abort", cancel);
    });
  return async (task, signal) => {
    throwIfCancelled(signal);
    if (slots > 0) slots--;
    else await takeSlot(signal);
    try {
      return await task();
    } finally {
      const [next] = waiting;
      if (next && waiting.delete(next)) next();
      else slots++;
    }
  };
}
