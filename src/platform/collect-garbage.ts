import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Gives freed memory back to the system now. A process that has gone idle allocates nothing, so V8 never would. */
export function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  // The first pass frees the objects, and the second the buffers and pages that they held.
  collect();
  collect();
}
