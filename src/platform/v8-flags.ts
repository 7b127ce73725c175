/** Every switch of a V8 flag. They hold for the whole process, so each is here only where a measurement asks for it. */
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { withProcessLock } from "./process-lock";

/** In this order: with `tier-up` on and `dynamic-tiering` off, even for a moment, V8 optimises everything at once. */
const TIERING_FLAGS = ["wasm-tier-up", "wasm-dynamic-tiering", "wasm-lazy-compilation"];

let collect: (() => void) | undefined;

/**
 * For a process that is Callweave's own, before it starts a thread or loads bytecode. Extractors and the resolver are many
 * small functions that call each other: inlining them costs the optimiser a third of an index's time, and wins little back.
 */
export function tuneForIndexing(): void {
  setFlagsFromString("--no-turbo-inlining");
}

/** For compiling wasm that must never be optimised. The flags are put back straight after. */
export function withoutWasmTiering<Result>(compile: () => Result): Result {
  return withProcessLock(() => {
    for (const flag of TIERING_FLAGS) setFlagsFromString(`--no-${flag}`);
    try {
      return compile();
    } finally {
      for (const flag of TIERING_FLAGS.toReversed()) setFlagsFromString(`--${flag}`);
    }
  });
}

/** Frees what is unreachable now. A process that has gone idle allocates nothing, so V8 never would. */
export function collectGarbage(): void {
  if (!collect) setFlagsFromString("--expose-gc");
  collect ??= runInNewContext("gc") as () => void;
  // The first pass frees the objects, and the second the buffers and pages that they held.
  collect();
  collect();
}
