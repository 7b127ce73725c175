import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { isMissing } from "../../platform/file-errors";
import type { TestEvent } from "../../runners/protocol";
import { filesOfRun, recordsIn, type RunHandle } from "./run-folder";

const POLL_INTERVAL_MS = 100;

/**
 * Reports the events of a run that was prepared with `events`, from any process. Call the returned function when the
 * runner has ended and before `ingestRun`: it reports what is left, and stops.
 */
export function followTestEvents(handle: RunHandle, listener: (event: TestEvent) => void): () => void {
  const positions = new Map<string, number>();
  const poll = (): void => {
    const events: TestEvent[] = [];
    try {
      for (const path of filesOfRun(handle, ".events")) {
        const position = positions.get(path) ?? 0;
        const bytes = readFrom(path, position);
        positions.set(path, position + bytes.lastIndexOf("\n") + 1);
        for (const [event] of recordsIn<[TestEvent]>(bytes)) events.push(event);
      }
    } catch (error) {
      if (!isMissing(error)) throw error;
    }
    // Under xdist one worker lists the tests, and others report on them.
    events
      .sort((a, b) => Number(b.type === "collected") - Number(a.type === "collected"))
      .forEach((event) => listener(event));
  };
  const timer = setInterval(poll, POLL_INTERVAL_MS).unref();
  return () => {
    clearInterval(timer);
    poll();
  };
}

function readFrom(path: string, position: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(fstatSync(descriptor).size - position);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, position));
  } finally {
    closeSync(descriptor);
  }
}
