import { readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { decodeSource } from "./decode-source";
import { pathWithin } from "./project-root";

/** A larger file is treated like a binary one. */
const MAX_TEXT_BYTES = 32 * 1024 * 1024;

/** Undefined for all but a regular file inside the root. */
export function readWorkingFile(root: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(join(root, path));
    const status = statSync(real);
    const isReadable = pathWithin(root, real) !== undefined && status.isFile() && status.size <= MAX_TEXT_BYTES;
    return isReadable ? decodeSource(readFileSync(real)) : undefined;
  } catch {
    return undefined;
  }
}
