/**
 * A graph as bytes: its tables, and its blobs. Blobs are most of it, are never changed in place, and no SQL
 * reads them. Outside SQLite they are neither copied into wasm nor out again, and two graphs can share them.
 */

export interface SavedGraph {
  /** A SQLite file. */
  tables: Uint8Array;
  blobs: ReadonlyMap<string, Uint8Array>;
}

/** So that a blob can be read as 32-bit numbers where it lies. */
const ALIGNMENT = 4;
const LENGTH_BYTES = 4;

/** The length of a list of contents, that list, and then each part. */
export function serialise({ tables, blobs }: SavedGraph): Uint8Array[] {
  const parts = [tables, ...blobs.values()];
  const contents = Buffer.from(JSON.stringify([[...blobs.keys()], parts.map(({ length }) => length)]));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(contents.length);
  return [length, contents, ...parts].flatMap((part) =>
    part.length % ALIGNMENT === 0 ? [part] : [part, new Uint8Array(aligned(part.length) - part.length)],
  );
}

/** It takes `bytes` over. */
export function deserialise(bytes: Buffer): SavedGraph {
  let at = LENGTH_BYTES;
  const next = (length: number): Buffer => {
    const start = at;
    at += aligned(length);
    return bytes.subarray(start, start + length);
  };
  const [names, lengths] = JSON.parse(next(bytes.readUInt32LE()).toString()) as [string[], number[]];
  const [tables, ...blobs] = lengths.map(next);
  return { tables: tables!, blobs: new Map(names.map((name, index) => [name, blobs[index]!])) };
}

export function asNumbers({ buffer, byteOffset, byteLength }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / Int32Array.BYTES_PER_ELEMENT);
}

export function asBytes({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function aligned(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}
