import { isUtf8 } from "node:buffer";
import { decodeSource, encodingOf } from "../platform/decode-source";
import { readWorkingBytes } from "../platform/working-file";
import { languageOf } from "./registry";

export interface SourceText {
  text: string;
  /** Which bytes did not decode, and the fix. */
  damage?: string;
}

/** Decodes a file as its language would. */
export function sourceTextOf(path: string, bytes: Uint8Array): SourceText {
  const encoding = encodingOf(bytes, languageOf(path)?.declaredEncoding?.(bytes));
  const text = decodeSource(bytes, encoding);
  const replaced = text.indexOf("\ufffd");
  // A file may also spell that character itself.
  if (replaced < 0 || (encoding === "utf-8" && isUtf8(bytes))) return { text };
  const line = text.slice(0, replaced).split("\n").length;
  const damage = `bytes that are not ${encoding.toUpperCase()} were replaced, first at line ${line} (save it as UTF-8)`;
  return { text, damage };
}

/** Undefined for all but a regular file inside the root. */
export function readSourceText(root: string, path: string): string | undefined {
  const bytes = readWorkingBytes(root, path);
  return bytes && sourceTextOf(path, bytes).text;
}
