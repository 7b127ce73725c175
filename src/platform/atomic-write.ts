import { randomBytes } from "node:crypto";
import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { errorCodeOf } from "./file-errors";

/** What a killed writer leaves behind ends so. Readers of a folder must pass over such names. */
export const TEMPORARY_SUFFIX = ".tmp";

const RENAME_ATTEMPTS = 10;
const RENAME_PAUSE_MS = 20;

/**
 * Replaces a file so that a reader sees the old content or the new, never a part. It makes the folder. With `durable`
 * off it does not wait for the disk, which suits a cache that carries a checksum.
 *
 * `write-file-atomic` does not do here: it ignores a short write, so a full disk renames half a file into place.
 */
export function writeAtomically(
  path: string,
  content: string | Uint8Array | Iterable<string | Uint8Array>,
  { durable = true } = {},
): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = `${path}.${randomBytes(6).toString("hex")}${TEMPORARY_SUFFIX}`;
  const descriptor = openSync(temporary, "wx");
  try {
    try {
      const parts = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
      for (const part of parts) writeFileSync(descriptor, part);
      if (durable) fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameOverReaders(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Windows refuses to replace a file for as long as another process, often a virus scanner, has it open. */
function renameOverReaders(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      return renameSync(from, to);
    } catch (error) {
      const busy = process.platform === "win32" && ["EPERM", "EBUSY", "EACCES"].includes(errorCodeOf(error) ?? "");
      if (!busy || attempt === RENAME_ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RENAME_PAUSE_MS * attempt);
    }
  }
}
