import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { buildInfo } from "../platform/assets";
import { TEMPORARY_SUFFIX, writeAtomically } from "../platform/atomic-write";
import { explainFileError, isMissing } from "../platform/file-errors";
import { FORMAT_VERSION } from "./schema";

const MAGIC = "callweave graph\n";
/** Then come a checksum of the database, and one of the root folder's name, which can bear on what imports mean. */
const ROOT_NAME_AT = MAGIC.length + 4;
const HEADER_BYTES = ROOT_NAME_AT + 4;
const SNAPSHOT_NAME = /^graph-v\d+-\w+\.snapshot/;
/** An editor and a command line of different versions may share a folder, and each needs its own snapshot. */
const OTHER_VERSIONS_KEPT = 2;
const OTHER_VERSION_LIFETIME_MS = 30 * 24 * 3600_000;
/** No live writer takes this long. */
const TEMPORARY_LIFETIME_MS = 10 * 60_000;

export function snapshotPath(folder: string): string {
  return join(folder, `graph-v${FORMAT_VERSION}-${buildInfo().derivation}.snapshot`);
}

/** The saved database, or why it cannot be used. Neither when there is none. */
export function readSnapshot(folder: string, rootName: string): { bytes?: Uint8Array; problem?: string } {
  let content: Buffer;
  try {
    content = readFileSync(snapshotPath(folder));
  } catch (error) {
    return isMissing(error) ? {} : { problem: `cannot be read (${explainFileError(error)})` };
  }
  const bytes = content.subarray(HEADER_BYTES);
  const header = headerFor(rootName, bytes);
  const matchesUpTo = (end: number): boolean => content.subarray(0, end).equals(header.subarray(0, end));
  if (bytes.length === 0 || !matchesUpTo(ROOT_NAME_AT)) return { problem: "is damaged" };
  return matchesUpTo(HEADER_BYTES) ? { bytes } : { problem: "was made for a folder of another name" };
}

export function writeSnapshot(folder: string, rootName: string, bytes: Uint8Array): void {
  writeAtomically(snapshotPath(folder), [headerFor(rootName, bytes), bytes], { durable: false });
  removeLeftovers(folder);
}

function headerFor(rootName: string, bytes: Uint8Array): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  header.writeUInt32LE(crc32(bytes), MAGIC.length);
  header.writeUInt32LE(crc32(rootName), ROOT_NAME_AT);
  return header;
}

/** Removes what killed writers and long-gone versions left. Snapshots are read whole, so no reader is disturbed. */
function removeLeftovers(folder: string): void {
  const others = readdirSync(folder)
    .filter((name) => SNAPSHOT_NAME.test(name))
    .map((name) => join(folder, name))
    .filter((path) => path !== snapshotPath(folder))
    .map((path) => ({ path, age: Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) }))
    .sort((a, b) => a.age - b.age);
  let kept = 0;
  for (const { path, age } of others) {
    const keep = path.endsWith(TEMPORARY_SUFFIX)
      ? age < TEMPORARY_LIFETIME_MS
      : age < OTHER_VERSION_LIFETIME_MS && ++kept <= OTHER_VERSIONS_KEPT;
    try {
      if (!keep) rmSync(path, { force: true });
    } catch {
      // It is in use or not ours to remove, and costs only space.
    }
  }
}
