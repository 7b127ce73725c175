import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeSource } from "./decode-source";
import { pathWithin } from "./project-root";

/** A larger file is treated like a binary one. */
const MAX_TEXT_BYTES = 32 * 1024 * 1024;

/** Undefined for all but a regular file inside the root. */
export function readWorkingBytes(root: string, path: string): Uint8Array | undefined {
  try {
    const real = realpathSync.native(join(root, path));
    const status = statSync(real);
    const isReadable = pathWithin(root, real) !== undefined && status.isFile() && status.size <= MAX_TEXT_BYTES;
    return isReadable ? readFileSync(real) : undefined;
  } catch {
    return undefined;
  }
}

/** The text of such a file. Source may declare its encoding, so `readSourceText` reads that. */
export function readWorkingFile(root: string, path: string): string | undefined {
  const bytes = readWorkingBytes(root, path);
  return bytes && decodeSource(bytes);
}
