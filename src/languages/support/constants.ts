/** Builds the constants that facts keep: what could be a path, a name or a key, and small tables of those. */
import { EXTERNAL } from "../../model/expressions";
import type { Expr } from "../../model/facts";

/** Longer text, and text of more than three words, is prose or data. Nothing is wired by it. */
const MAX_TEXT_LENGTH = 300;
const PROSE = /\n|\s\S+\s+\S+\s/;
const MAX_PARTS = 32;
/** A longer literal is a table of data. */
export const MAX_CONSTANT_ITEMS = 100;

export const TRUE: Expr = { op: "external", flag: true };
export const FALSE: Expr = { op: "external", flag: false };

export function textConstant(text: string | undefined): Expr {
  return text === undefined || !isWorthKeeping(text) ? EXTERNAL : { op: "external", text };
}

/** A string that is put together: interpolated, formatted or concatenated. */
export function joinedText(pieces: readonly (string | Expr)[]): Expr {
  const parts = pieces
    .flatMap((piece) =>
      typeof piece !== "string" && piece.op === "external" ? (piece.parts ?? piece.text ?? piece) : piece,
    )
    .filter((part) => part !== "");
  const written = parts.filter((part) => typeof part === "string");
  if (written.length === parts.length) return textConstant(written.join(""));
  return parts.length <= MAX_PARTS && isWorthKeeping(written.join("_")) ? { op: "external", parts } : EXTERNAL;
}

/** A list or record that holds nothing but constants. */
export function constantTable(items: { key?: string | number; value: Expr }[]): Expr {
  return items.length > MAX_CONSTANT_ITEMS || items.every(({ value }) => value === EXTERNAL)
    ? EXTERNAL
    : { op: "external", items };
}

export function isText(value: Expr): boolean {
  return value.op === "external" && (value.text ?? value.parts) !== undefined;
}

function isWorthKeeping(text: string): boolean {
  return text.length <= MAX_TEXT_LENGTH && !PROSE.test(text);
}
