/** Every switch of a V8 flag. They hold for the whole process, so each is here only where a measurement asks for it. */
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { withProcessLock } from "./process-lock";

/** It counts only for wasm without dynamic tiering, all of which V8 would otherwise optimise at once. So it stays off. */
const NO_EAGER_TIERING = "--no-wasm-tier-up";

let isBrief = false;
let collect: (() => void) | undefined;

/**
 * For a process that is Callweave's own, before it starts a thread or loads bytecode. Extractors and the resolver are many
 * small functions that call each other: inlining them costs the optimiser a third of an index's time, and wins little back.
 */
export function tuneForIndexing(): void {
  setFlagsFromString("--no-turbo-inlining");
  // Bytecode is cached for the flags as they are at the end, so they must be the same from the start.
  setFlagsFromString(NO_EAGER_TIERING);
}

/**
 * Wasm that is compiled during brief work is never optimised. A process cannot exit while V8 is optimising one of SQLite's
 * or the parser's large functions, and that wait was a third of a short command.
 */
export function expectBriefWork(isExpected: boolean): void {
  if (isExpected === isBrief) return;
  isBrief = isExpected;
  withProcessLock(() => setWasmTiering(!isBrief));
}

/** For wasm that must never be optimised. It is compiled whole, since a function that is compiled later reads the flags again. */
export function withoutWasmTiering<Result>(compile: () => Result): Result {
  return withProcessLock(() => {
    setWasmTiering(false);
    setFlagsFromString("--no-wasm-lazy-compilation");
    try {
      return compile();
    } finally {
      setFlagsFromString("--wasm-lazy-compilation");
      setWasmTiering(!isBrief);
    }
  });
}

function setWasmTiering(isOn: boolean): void {
  setFlagsFromString(NO_EAGER_TIERING);
  setFlagsFromString(isOn ? "--wasm-dynamic-tiering" : "--no-wasm-dynamic-tiering");
}

/** Frees what is unreachable now. A process that has gone idle allocates nothing, so V8 never would. */
export function collectGarbage(): void {
  if (!collect) setFlagsFromString("--expose-gc");
  collect ??= runInNewContext("gc") as () => void;
  // The first pass frees the objects, and the second the buffers and pages that they held.
  collect();
  collect();
}
