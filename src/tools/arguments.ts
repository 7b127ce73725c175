/** The arguments that several tools share. Descriptions are short: each is repeated in every agent's context. */
import { z } from "zod";
import { TEST_CHOICES } from "../graph/scope";
import { EVIDENCE_LEVELS, FINDABLE_KINDS, PROVENANCES, SYMBOL_KINDS } from "../model/graph";

const MAX_NAME_LENGTH = 4096;

/** A name, a path or a short query. */
export const textArgument = z.string().min(1).max(MAX_NAME_LENGTH);

/** For `lookUpSymbol`. */
export const symbolArgument = textArgument.describe("Id, unique name or path:line");

/** For `lookUpFile`. */
export const fileArgument = textArgument.describe("Root-relative path");

/** For `fileFilter`. */
export const fileFilterArgument = textArgument.describe("Only this file or folder").optional();

export const kindArgument = z.enum(SYMBOL_KINDS).optional();
export const findableKindArgument = z.enum(FINDABLE_KINDS).optional();

export const provenanceArgument = z.enum(PROVENANCES).default("any");

/** A list, or one text with commas as on the command line. */
export const evidenceArgument = z
  .preprocess(
    (value) => (typeof value === "string" ? value.split(",").map((level) => level.trim()) : value),
    z.array(z.enum(EVIDENCE_LEVELS)).min(1),
  )
  .default(["exact", "possible"]);

export const depthArgument = z.int().min(1);

/** To spread into the input of a list, for `scopeFilter`. */
export const scopeArguments = {
  tests: z.enum(TEST_CHOICES).optional(),
  path: textArgument.describe("Glob").optional(),
};
