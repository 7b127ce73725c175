import { createHash, randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../platform/atomic-write";
import { isMissing } from "../../platform/file-errors";
import { isWellFormed, type ModelChoice } from "./model-choice";

/** Names the folder, so that two versions of Callweave never read each other's files. */
const FORMAT = "v1";
const MANIFEST = "model.json";
const KEY_BYTES = 16;
const CHECKSUM_BYTES = 32;
const SEGMENT_SUFFIX = ".vectors";
/** More small files than this are merged. */
const MOST_SEGMENTS = 16;

/** The model that made the vectors. It holds no address: a store can lie in a repository, which may choose none. */
export interface Manifest extends ModelChoice {
  fingerprint: string;
  dimensions: number;
}

export function contentKey(text: string): string {
  return createHash("sha256").update(text).digest().toString("hex", 0, KEY_BYTES);
}

/**
 * Vectors by content key, in write-once segments, so that several processes can share them without a lock.
 * A segment is a checksum and then records of a key and its floats. A damaged one counts as not embedded.
 */
export class VectorStore {
  manifest: Manifest | undefined;
  /** In the order of writing. */
  readonly vectors = new Map<string, Float32Array>();
  /** Changes whenever `vectors` does. */
  revision = 0;
  private readonly folder: string;
  private segments = new Set<string>();

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, "embeddings", FORMAT);
  }

  /** Reads what other processes have written since the last call. */
  catchUp(): void {
    const manifest = this.readManifest();
    if (JSON.stringify(manifest) !== JSON.stringify(this.manifest)) this.forget(manifest);
    if (!manifest) return;
    const names = (unlessMissing(() => readdirSync(this.modelFolder())) ?? []).filter((name) =>
      name.endsWith(SEGMENT_SUFFIX),
    );
    if ([...this.segments].some((name) => !names.includes(name))) this.forget(manifest);
    for (const name of names.sort()) if (!this.segments.has(name)) this.readSegment(name, manifest.dimensions);
  }

  /** When the newest vectors were written, in ISO 8601. */
  writtenAt(): string | undefined {
    const newest = [...this.segments].sort().at(-1);
    return newest && unlessMissing(() => statSync(join(this.modelFolder(), newest)).mtime.toISOString());
  }

  /** Drops every vector, and makes this the model of the store. */
  restart(manifest: Manifest): void {
    const old = unlessMissing(() => readdirSync(this.folder)) ?? [];
    writeAtomically(join(this.folder, MANIFEST), JSON.stringify(manifest));
    for (const name of old) if (name !== MANIFEST) rmSync(join(this.folder, name), { recursive: true, force: true });
    this.forget(manifest);
  }

  append(records: readonly (readonly [string, Float32Array])[]): void {
    if (records.length === 0) return;
    const body = Buffer.concat(
      records.flatMap(([key, vector]) => [
        Buffer.from(key, "hex"),
        new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength),
      ]),
    );
    const name = `${Date.now().toString(36).padStart(10, "0")}-${randomBytes(6).toString("hex")}${SEGMENT_SUFFIX}`;
    writeAtomically(join(this.modelFolder(), name), [checksumOf(body), body], { durable: false });
    this.segments.add(name);
    for (const [key, vector] of records) this.vectors.set(key, vector);
    this.revision++;
  }

  /** Merges the segments. It keeps as many unused vectors as used ones, since the other branch may come back. */
  compact(used: ReadonlySet<string>): void {
    if (this.segments.size <= MOST_SEGMENTS) return;
    const all = [...this.vectors];
    const unused = all.filter(([key]) => !used.has(key));
    const old = this.segments;
    this.forget(this.manifest);
    this.append([...unused.slice(Math.max(0, unused.length - used.size)), ...all.filter(([key]) => used.has(key))]);
    for (const name of old) rmSync(join(this.modelFolder(), name), { force: true });
  }

  private forget(manifest: Manifest | undefined): void {
    this.manifest = manifest;
    this.segments = new Set();
    this.vectors.clear();
    this.revision++;
  }

  private modelFolder(): string {
    const { source, id, fingerprint, dimensions } = this.manifest!;
    return join(this.folder, contentKey(JSON.stringify([source, id, fingerprint, dimensions])));
  }

  private readManifest(): Manifest | undefined {
    const text = unlessMissing(() => readFileSync(join(this.folder, MANIFEST), "utf8"));
    try {
      const manifest = JSON.parse(text ?? "") as Manifest;
      return isWellFormed(manifest) && Number.isInteger(manifest.dimensions) && manifest.dimensions > 0
        ? manifest
        : undefined;
    } catch {
      return undefined;
    }
  }

  private readSegment(name: string, dimensions: number): void {
    const file = unlessMissing(() => readFileSync(join(this.modelFolder(), name)));
    if (!file) return;
    this.segments.add(name);
    // The copy starts at offset 0, where floats can be viewed in place.
    const { buffer } = new Uint8Array(file.subarray(CHECKSUM_BYTES));
    const body = Buffer.from(buffer);
    if (!checksumOf(body).equals(file.subarray(0, CHECKSUM_BYTES))) return;
    const recordBytes = KEY_BYTES + dimensions * Float32Array.BYTES_PER_ELEMENT;
    for (let at = 0; at + recordBytes <= body.length; at += recordBytes) {
      this.vectors.set(body.toString("hex", at, at + KEY_BYTES), new Float32Array(buffer, at + KEY_BYTES, dimensions));
    }
    this.revision++;
  }
}

function checksumOf(bytes: Uint8Array): Buffer {
  return createHash("sha256").update(bytes).digest();
}

function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}
