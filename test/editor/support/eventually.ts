import { setTimeout as delay } from "node:timers/promises";

/** Long, because a window on a busy machine is slow. A passing test never waits this long. */
export const PATIENCE_MS = Number(process.env.CALLWEAVE_TEST_PATIENCE_MS ?? 90_000);

/** Tries the check until it stops throwing, and returns what it returned. */
export async function eventually<T>(check: () => T | PromiseLike<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(150);
    }
  }
}
