import iconv from "iconv-lite";

const BYTE_ORDER_MARKS = { efbbbf: "utf-8", fffe: "utf-16le", feff: "utf-16be" };

/** The encoding that a BOM names, else the declared one, else UTF-8. */
export function encodingOf(bytes: Uint8Array, declared?: string): string {
  const head = Buffer.from(bytes.subarray(0, 3)).toString("hex");
  return Object.entries(BYTE_ORDER_MARKS).find(([mark]) => head.startsWith(mark))?.[1] ?? declared ?? "utf-8";
}

/** A file's text as an editor shows it: without a BOM, with U+FFFD for bytes that do not decode, and `\n` ending lines. */
export function decodeSource(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  return iconv.decode(bytes, encoding).replace(/\r\n?/g, "\n");
}
