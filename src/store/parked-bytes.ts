import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TEMPORARY_SUFFIX } from "../platform/atomic-write";

/**
 * Bytes moved out of memory into an open file that has no name. Unlike the snapshot, no other process can replace or
 * remove it, and the system frees it however this process ends.
 */
export class ParkedBytes {
  private readonly descriptor: number;
  private readonly length: number;

  constructor(folder: string, parts: readonly Uint8Array[]) {
    const path = join(folder, `idle-${randomUUID()}${TEMPORARY_SUFFIX}`);
    this.descriptor = openSync(path, "wx+", 0o600);
    this.length = parts.reduce((sum, { length }) => sum + length, 0);
    try {
      unlinkSync(path);
      for (const part of parts) writeFileSync(this.descriptor, part);
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  /** Only once. */
  take(): Buffer {
    const bytes = Buffer.allocUnsafeSlow(this.length);
    for (let at = 0; at < bytes.length;) {
      const count = readSync(this.descriptor, bytes, at, bytes.length - at, at);
      if (count === 0) throw new Error("The graph that was put aside came back short.");
      at += count;
    }
    this.discard();
    return bytes;
  }

  discard(): void {
    closeSync(this.descriptor);
  }
}
