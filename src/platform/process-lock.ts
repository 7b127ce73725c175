import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

const KEY = "callweave.processLock";
/** A thread that was ended while it held the lock never gives it back. */
const PATIENCE_MS = 20_000;

/** Call before starting a thread that may take the lock: it inherits the one that its parent has by then. */
export function shareProcessLock(): Int32Array {
  const lock = (getEnvironmentData(KEY) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(4));
  setEnvironmentData(KEY, lock);
  return lock;
}

/** For a short change to something that all threads share. It blocks the thread while another holds the lock. */
export function withProcessLock<T>(work: () => T): T {
  const lock = shareProcessLock();
  while (Atomics.exchange(lock, 0, 1) === 1) if (Atomics.wait(lock, 0, 1, PATIENCE_MS) === "timed-out") break;
  try {
    return work();
  } finally {
    Atomics.store(lock, 0, 0);
    Atomics.notify(lock, 0);
  }
}
