import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { FileFacts } from "../model/facts";

/** A decoded source file, or a family's library summary. */
export type ParseJob = { path: string; text: string } | { family: string };

export interface Parsed {
  packedFacts: Uint8Array;
  mentions: Int32Array;
}

/** `problem` is why the file is skipped. */
export type ParseResult = Parsed | { problem: string };

/**
 * A worker says that it is `ready`, then answers each job in turn. After `failed` its wasm memory cannot be trusted, and
 * it is replaced. `broken` is no fault of the file: a grammar did not load.
 */
export type WorkerReply = { ready: true } | { parsed: Parsed } | { failed: string } | { broken: string };

/** As JSON, compressed: about a tenth of the size, and one copy from a worker to the store. */
export function pack(value: unknown): Uint8Array {
  // The copy frees the rest of zlib's output buffer, which would otherwise travel between threads too.
  return new Uint8Array(deflateRawSync(JSON.stringify(value), { level: 1 }));
}

export function unpack<T = FileFacts>(packed: Uint8Array): T {
  return JSON.parse(inflateRawSync(packed, { chunkSize: Math.max(packed.length * 12, 1024) }).toString()) as T;
}
