import type { FileFacts } from "../model/facts";
import type { GraphSymbol } from "../model/graph";

/** A decoded source file, or a family's library summary. */
export type ParseJob = { path: string; text: string } | { family: string };

/** What the store keeps of a file beside the resolver's facts. */
export interface Listing extends Pick<FileFacts, "spellings" | "errorLine"> {
  /** With the fields after them. */
  symbols: GraphSymbol[];
}

export interface Parsed {
  /** For `unpackFacts`, or those of a library summary for `unpack`. */
  packedFacts: Uint8Array;
  mentions: Int32Array;
  packedListing: Uint8Array;
}

/** `problem` is why the file is skipped. */
export type ParseResult = Parsed | { problem: string };

/**
 * A worker says that it is `ready`, then answers each job in turn. After `failed` its wasm memory cannot be trusted, and
 * it is replaced. `broken` is no fault of the file: a grammar did not load.
 */
export type WorkerReply = { ready: true } | { parsed: Parsed } | { failed: string } | { broken: string };
