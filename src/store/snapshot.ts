import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { buildInfo } from "../platform/assets";
import { TEMPORARY_SUFFIX, writeAtomically } from "../platform/atomic-write";
import { explainFileError, isMissing } from "../platform/file-errors";
import { deserialise, type SavedGraph, serialise } from "./saved-graph";
import { FORMAT_VERSION } from "./schema";

const MAGIC = "callweave graph\n";
/** Then comes a checksum of the rest. */
const HEADER_BYTES = MAGIC.length + 4;
const CHUNK_BYTES = 2 ** 20;
const SNAPSHOT_NAME = /^graph-v\d+-\w+\.snapshot/;
/** An editor and a command line of different versions may share a folder, and each needs its own snapshot. */
const OTHER_VERSIONS_KEPT = 2;
const OTHER_VERSION_LIFETIME_MS = 30 * 24 * 3600_000;
/** No live writer takes this long. */
const TEMPORARY_LIFETIME_MS = 10 * 60_000;

export function snapshotPath(folder: string): string {
  return join(folder, `graph-v${FORMAT_VERSION}-${buildInfo().derivation}.snapshot`);
}

/** The saved graph, or why it cannot be used. Neither when there is none. */
export function readSnapshot(folder: string): { graph?: SavedGraph; problem?: string } {
  let content: Buffer;
  try {
    content = readFileSync(snapshotPath(folder));
  } catch (error) {
    return isMissing(error) ? {} : { problem: `cannot be read (${explainFileError(error)})` };
  }
  const bytes = content.subarray(HEADER_BYTES);
  return bytes.length > 0 && content.subarray(0, HEADER_BYTES).equals(headerFor([bytes]))
    ? { graph: deserialise(bytes) }
    : { problem: "is damaged" };
}

export function writeSnapshot(folder: string, graph: SavedGraph): void {
  const parts = serialise(graph);
  writeAtomically(snapshotPath(folder), inChunks(headerFor(parts), parts), { durable: false });
  removeLeftovers(folder);
}

/** A write for each file's facts would be slow, and one for all would hold a large graph in memory twice. */
function* inChunks(header: Buffer, parts: readonly Uint8Array[]): Generator<Uint8Array> {
  yield header;
  let [start, size] = [0, 0];
  for (const [index, { length }] of parts.entries()) {
    if ((size += length) < CHUNK_BYTES && index < parts.length - 1) continue;
    yield index === start ? parts[index]! : Buffer.concat(parts.slice(start, index + 1));
    [start, size] = [index + 1, 0];
  }
}

function headerFor(parts: readonly Uint8Array[]): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, MAGIC);
  header.writeUInt32LE(
    parts.reduce((sum, part) => (part.length > 0 ? crc32(part, sum) : sum), 0),
    MAGIC.length,
  );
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
