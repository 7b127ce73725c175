import { isNotebook } from "../languages/registry";

export interface Limits {
  max_file_bytes: number;
  max_line_length: number;
}

/** How many times larger than source a notebook may be. */
const ROOM_FOR_OUTPUTS = 16;

/** A notebook keeps its pictures in long lines, and is neither minified nor large for that. */
export function limitsFor(path: string, limits: Limits): Limits {
  if (!isNotebook(path)) return limits;
  return { max_file_bytes: limits.max_file_bytes * ROOM_FOR_OUTPUTS, max_line_length: Infinity };
}

/** Its lines, and with `problem` why it is nothing that a person wrote. */
export function measureText(text: string, { max_line_length: longLine }: Limits): { lines: number; problem?: string } {
  if (looksBinary(text)) return { lines: 0, problem: "binary content, or UTF-16 with no BOM" };
  let [lines, inLongLines] = [0, 0];
  for (let start = 0; start < text.length; lines++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (end - start > longLine) inLongLines += end - start;
    start = end + 1;
  }
  // Written code may hold a long line of data here and there, and is still worth reading.
  if (inLongLines <= text.length / 2) return { lines };
  return { lines, problem: `minified: most of it is in lines over limits.max_line_length (${longLine})` };
}

/** Source may hold a raw NUL in a string, so it takes other bytes that are no text as well. */
function looksBinary(text: string): boolean {
  const head = text.slice(0, 8000);
  // eslint-disable-next-line no-control-regex
  return head.includes("\0") && head.replace(/[^\0-\x08\x0e-\x1f\ufffd]/g, "").length > head.length / 20;
}
