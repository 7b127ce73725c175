/** Stable: scripts and agents match on these. */
export type ErrorCode =
  | "INVALID_ARGUMENT"
  | "SYMBOL_NOT_FOUND"
  | "AMBIGUOUS_SYMBOL"
  | "FILE_NOT_FOUND"
  | "GRAPH_NOT_FOUND"
  | "INVALID_GRAPH"
  | "GRAPH_UNREADABLE"
  | "INVALID_SOURCE"
  | "SOURCE_NOT_FOUND"
  | "PERMISSION_DENIED"
  | "INDEX_FAILED"
  | "INVALID_CONFIG"
  | "INVALID_DIFF"
  | "INVALID_TRACE"
  | "ENVIRONMENT"
  | "QUERY_REJECTED"
  | "TIMEOUT"
  | "CANCELLED"
  | "INTERNAL";

/** A failure that the user can act on. The message names the cause and the fix. */
export class CallweaveError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Further fields for the envelope's `error`, such as `candidates`. */
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new CallweaveError("CANCELLED", "Cancelled.");
}
