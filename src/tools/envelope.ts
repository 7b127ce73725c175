import { CallweaveError, messageOf } from "../model/errors";
import type { Envelope } from "./tool";

/** `startedAt` is a reading of `performance.now()`. */
export function millisecondsSince(startedAt: number): number {
  return Math.round(performance.now() - startedAt);
}

export function failureEnvelope(error: unknown, startedAt: number): Envelope<never> {
  const { code, message, details } = asCallweaveError(error);
  return { ok: false, error: { code, message, ...details }, meta: { duration_ms: millisecondsSince(startedAt) } };
}

export function asCallweaveError(error: unknown): CallweaveError {
  if (error instanceof CallweaveError) return error;
  const { name, code } = (error ?? {}) as NodeJS.ErrnoException;
  if (name === "AbortError") return new CallweaveError("CANCELLED", "Cancelled.");
  const isDenied = code === "EACCES" || code === "EPERM" || code === "EROFS";
  return new CallweaveError(isDenied ? "PERMISSION_DENIED" : "INTERNAL", messageOf(error));
}

/** What an agent reads. */
export function asSent(envelope: Envelope): string {
  return envelope.text ?? JSON.stringify(envelope);
}
