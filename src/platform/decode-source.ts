import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { assetPath } from "./assets";
import type * as Encodings from "./encodings.entry";

/** Python's names for encodings that iconv-lite knows by another. */
const ENCODING_ALIASES: Record<string, string> = { latin: "latin1", ujis: "eucjp" };
/** The default anyway, or no way to write the ASCII line that declares it. */
const NOT_BY_DECLARATION = /^(utf|ucs|unicode|hex$|base64$|binary$)/;
/** Enough to hold two lines with a `coding` comment, and to recognise UTF-16 without a BOM. */
const HEAD_BYTES = 1024;

/**
 * A file's text as an editor shows it: without a BOM, and with every line ending in `\n`. It follows a BOM, UTF-16's
 * zero bytes and a Python `coding` line. Anything else is UTF-8, or Windows-1252 where it cannot be.
 */
export function decodeSource(bytes: Uint8Array): string {
  const text = decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function decode(bytes: Buffer): string {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.toString("utf8", 3);
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString("utf16le", 2);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return decodeBigEndian(bytes.subarray(2));
  const head = bytes.subarray(0, HEAD_BYTES);
  if (head.includes(0)) {
    if (isMostlyAsciiUtf16(head, 1)) return bytes.toString("utf16le");
    if (isMostlyAsciiUtf16(head, 0)) return decodeBigEndian(bytes);
  }
  const declared = declaredEncoding(head);
  if (declared !== undefined && !NOT_BY_DECLARATION.test(declared) && encodings().encodingExists(declared)) {
    return encodings().decode(bytes, declared);
  }
  const text = bytes.toString("utf8");
  // One stray byte in real UTF-8 must not garble the rest, so a single valid wide character decides for UTF-8.
  if (isUtf8(bytes) || /[\u0080-\ufffc]/.test(text)) return text;
  return encodings().decode(bytes, "windows-1252");
}

function decodeBigEndian(bytes: Buffer): string {
  const whole = bytes.subarray(0, bytes.length - (bytes.length % 2));
  return Buffer.from(whole).swap16().toString("utf16le");
}

/** @param highByte Which byte of each pair is zero in an ASCII character. */
function isMostlyAsciiUtf16(head: Buffer, highByte: 0 | 1): boolean {
  let ascii = 0;
  for (let at = 0; at + 1 < head.length; at += 2) {
    const low = head[at + 1 - highByte]!;
    if (head[at + highByte] === 0 && low >= 0x09 && low < 0x7f) ascii++;
  }
  return ascii > 0.7 * (head.length / 2);
}

/** PEP 263: a comment on the first line, or on the second when the first holds no code. */
function declaredEncoding(head: Buffer): string | undefined {
  if (!head.includes("coding")) return undefined;
  const comment = /^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
  const name = comment.exec(head.toString("latin1"))?.[1]?.toLowerCase();
  // Emacs appends the line ending to the name.
  const plain = name?.replace(/-(unix|dos|mac)$/, "").replace(/[-_.]/g, "");
  return plain !== undefined && Object.hasOwn(ENCODING_ALIASES, plain) ? ENCODING_ALIASES[plain] : plain;
}

function encodings(): typeof Encodings {
  return createRequire(__filename)(assetPath("dist", "encodings.js")) as typeof Encodings;
}
