import type { ErrorCode } from "../model/errors";
import { asCallweaveError } from "../tools/envelope";
import { notice, oneLine, styled } from "./output";

/** A check, a test or a lookup failed. */
export const EXIT_FAILED = 1;
/** The usage, the configuration or the environment is wrong. */
export const EXIT_CANNOT_RUN = 2;

const FAILED_LOOKUPS: readonly ErrorCode[] = ["SYMBOL_NOT_FOUND", "AMBIGUOUS_SYMBOL", "FILE_NOT_FOUND"];

export function exitCodeFor(code: ErrorCode): number {
  return FAILED_LOOKUPS.includes(code) ? EXIT_FAILED : EXIT_CANNOT_RUN;
}

/** Prints what a command threw, and sets the exit code. */
export function reportFailure(error: unknown): void {
  const { code, message, details } = asCallweaveError(error);
  notice(`${styled("red", "error:")} ${message}`);
  if (Array.isArray(details.candidates))
    for (const candidate of details.candidates) notice(`  ${oneLine(`${candidate}`)}`);
  if (code === "INTERNAL" && process.env.CALLWEAVE_DEBUG && error instanceof Error) notice(error.stack ?? "");
  process.exitCode = exitCodeFor(code);
}
