import { FRAME_TOKENS, tokensIn } from "./context";
import type { FileDiff, LeftOut } from "./material";

/** In characters. */
export const DEFAULT_PART_LENGTH = 40_000;
const MAX_PARTS = 8;

/** A part has at most `partLength` characters and `partTokens` tokens. It takes whole files where they fit, else hunks. */
export function splitDiffs(
  diffs: readonly FileDiff[],
  partLength: number,
  partTokens: number,
): { parts: FileDiff[][]; leftOut: LeftOut[] } {
  const [parts, leftOut]: [FileDiff[][], LeftOut[]] = [[], []];
  let room = 0;
  for (const { file, hunks: whole } of diffs) {
    const heading = tokensIn(file) + FRAME_TOKENS;
    const isBounded = (hunk: string): boolean => partTokens < Infinity && hunk.length <= partLength;
    const sizeOf = (hunk: string): number =>
      Math.max(hunk.length, isBounded(hunk) ? Math.floor(((tokensIn(hunk) + heading) * partLength) / partTokens) : 0);
    const hunks = whole.flatMap((hunk) => (isBounded(hunk) ? cutAtLines(hunk, partTokens - heading) : hunk));
    const sizes = hunks.map(sizeOf);
    const total = sizes.reduce((sum, size) => sum + size, 0);
    if (total > room && total <= partLength && parts.length < MAX_PARTS) room = 0;
    const dropped = hunks.filter((hunk, place) => {
      const size = sizes[place]!;
      if (size > room && (size > partLength || parts.length === MAX_PARTS)) return true;
      if (size > room) {
        parts.push([]);
        room = partLength;
      }
      const part = parts.at(-1)!;
      if (part.at(-1)?.file !== file) part.push({ file, hunks: [] });
      part.at(-1)!.hunks.push(hunk);
      room -= size;
      return false;
    });
    if (dropped.length > 0)
      leftOut.push({ file, reason: `${dropped.length} of its ${hunks.length} hunks did not fit` });
  }
  return { parts, leftOut };
}

/** Each line has its number, so a piece of a hunk can be read alone. */
function cutAtLines(hunk: string, tokens: number): string[] {
  const pieces: string[][] = [];
  let room = 0;
  for (const line of hunk.split("\n")) {
    const size = tokensIn(line) + 1;
    if (size > room) {
      pieces.push([]);
      room = tokens;
    }
    pieces.at(-1)!.push(line);
    room -= size;
  }
  return pieces.map((lines) => lines.join("\n"));
}
