/** A review on its way from the job that read a pull request to the one that may write. A fork can have made it. */
import { readFileSync, statSync } from "node:fs";
import { z } from "zod";
import { CallweaveError } from "../../model/errors";
import { writeAtomically } from "../../platform/atomic-write";
import { explainFileError } from "../../platform/file-errors";
import { REVIEW_SEVERITIES } from "../../review/finding";
import { FAILURE_KINDS } from "../chat";
import type { PullReview } from "./plan-posting";

const VERSION = 1;
const MAX_MEGABYTES = 20;

export interface SavedReview extends PullReview {
  pull: number;
}

const [text, count] = [z.string(), z.int().min(0)];

/** It holds data alone. Its Markdown is made by the job that posts, so all text in it stays text. */
const SAVED = z.object({
  version: z.literal(VERSION),
  pull: count,
  head: z.string().regex(/^[0-9a-f]{40,64}$/),
  prefix: text,
  review: z.object({
    model: text.optional(),
    modelFailure: z.object({ message: text, kind: z.enum(FAILURE_KINDS) }).optional(),
    findings: z.array(
      z.object({
        ...{ file: text, line: count, endLine: count, category: text, title: text, code: text },
        source: z.enum(["graph", "model"]),
        severity: z.enum(REVIEW_SEVERITIES),
        explanation: text.optional(),
        evidence: z
          .array(z.object({ file: text, line: count, note: text, before: z.literal(true).optional() }))
          .optional(),
        confidence: z.number().optional(),
        replacement: text.optional(),
      }),
    ),
    breaks: count,
    walkthrough: z.array(z.object({ file: text, summary: text })),
    impact: z.object({ changed: count, affected: z.array(text) }),
    unsure: z.object({ places: z.array(z.object({ file: text, line: count, why: text })), total: count }),
    tests: z.array(text),
    praise: z.array(text),
    leftOut: z.array(z.object({ file: text, reason: text })),
    warnings: z.array(text),
  }),
});

export function saveReview(file: string, saved: SavedReview): void {
  try {
    writeAtomically(file, JSON.stringify({ version: VERSION, ...saved }));
  } catch (error) {
    throw new CallweaveError("ENVIRONMENT", `Cannot write ${file}: ${explainFileError(error)}.`);
  }
}

export function readSavedReview(file: string): SavedReview {
  try {
    if (statSync(file).size > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MAX_MEGABYTES} MB`);
    const { data, error } = SAVED.safeParse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
    if (error) throw new Error(`its ${error.issues[0]!.path.join(".") || "content"} is not as expected`);
    return data;
  } catch (error) {
    const reason = error instanceof SyntaxError ? "it is not JSON" : explainFileError(error);
    const fix = "Give a file that `review --pr N --save` of this version wrote.";
    throw new CallweaveError("INVALID_ARGUMENT", `Cannot use ${file}: ${reason}. ${fix}`);
  }
}
