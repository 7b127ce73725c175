import iconv from "iconv-lite";

/** Enough to hold two lines with such a comment. */
const HEAD_BYTES = 1024;
const COMMENT = /^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
/** Python's names for encodings that iconv-lite knows by another. */
const ALIASES = new Map([
  ["latin", "latin1"],
  ["ujis", "eucjp"],
]);
/** The default anyway, or no way to write the ASCII line that declares it. */
const NOT_BY_COMMENT = /^(utf|ucs|unicode|hex$|base64$|binary$)/;

/** The encoding that a `# coding:` comment names on the first line, or on the second when the first holds no code. */
export function encodingInComment(bytes: Uint8Array): string | undefined {
  const spelled = COMMENT.exec(Buffer.from(bytes.subarray(0, HEAD_BYTES)).toString("latin1"))?.[1];
  if (spelled === undefined) return undefined;
  // Emacs appends the line ending to the name.
  const plain = spelled.toLowerCase().replace(/-(unix|dos|mac)$|[-_.]/g, "");
  const name = ALIASES.get(plain) ?? plain;
  return !NOT_BY_COMMENT.test(name) && iconv.encodingExists(name) ? name : undefined;
}
