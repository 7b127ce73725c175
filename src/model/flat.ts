/**
 * Plain data as one run of 16-bit codes and a table of its strings. Facts travel between threads and are saved in this
 * form. Their objects come in few shapes, so each shape gets a function that makes it in one step: that unpacks Django's
 * facts in 0.3 s, where compressed JSON and MessagePack with records both take 0.7 s.
 */
import { getOrCreate } from "./collections";

/** The low bits of a code. The rest is the number itself, an index in a table, or a list's length. */
const enum Tag {
  Count,
  Constant,
  List,
  Record,
}
const TAG_BITS = 2;
const TAG_MASK = 3;
/** Says that the next two codes hold the number. */
const WIDE = 2 ** (16 - TAG_BITS) - 1;
/** The length of the codes, that of the tables, and the number of parts. Where each part starts comes next. */
const HEADER_NUMBERS = 3;

type Tables = [constants: unknown[], shapes: string[]];

/** A list of keys, as a path in the tree of all lists so far. */
interface Shape {
  /** Its keys, as JSON without the brackets. */
  keys: string;
  longer: Map<string, Shape>;
  /** Its index in the tables of the packing that `packing` counts. */
  index: number;
  packing: number;
}

const NO_KEYS: Shape = { keys: "", longer: new Map(), index: 0, packing: 0 };
let packings = 0;

/** The state of the one `pack` or `unpack` that is running. Closures over it would be optimised anew for each file. */
let codes: Uint16Array;
let at = 0;
let scratch = new Uint16Array(1 << 16);
let constantIndexes: Map<unknown, number>;
let shapes: string[];
let constants: unknown[];
let makers: Maker[];

/** Takes what JSON does, and leaves out the same. Its length is a multiple of 4. */
export function pack(value: unknown): Uint8Array {
  return packParts([value]);
}

/** The bytes must start at a multiple of 4 in their buffer. */
export function unpack<T>(bytes: Uint8Array): T {
  return new PackedParts(bytes).at(0);
}

/** Values that share their tables, and can be unpacked one by one. */
export function packParts(parts: readonly unknown[]): Uint8Array {
  [at, constantIndexes, shapes] = [0, new Map<unknown, number>(), []];
  packings++;
  const header = new Uint32Array(HEADER_NUMBERS + parts.length);
  parts.forEach((part, index) => {
    header[HEADER_NUMBERS + index] = at;
    write(part);
  });
  const tables = Buffer.from(JSON.stringify([[...constantIndexes.keys()], shapes] satisfies Tables));
  header.set([at, tables.length, parts.length]);
  const packed = new Uint8Array(4 * Math.ceil((header.byteLength + 2 * at + tables.length) / 4));
  new Uint32Array(packed.buffer).set(header);
  new Uint16Array(packed.buffer, header.byteLength).set(scratch.subarray(0, at));
  packed.set(tables, header.byteLength + 2 * at);
  return packed;
}

export class PackedParts {
  private readonly starts: Uint32Array;
  private readonly codes: Uint16Array;
  private readonly constants: unknown[];
  private readonly makers: Maker[];

  constructor({ buffer, byteOffset }: Uint8Array) {
    const [count, tableBytes, length] = new Uint32Array(buffer, byteOffset, HEADER_NUMBERS);
    this.starts = new Uint32Array(buffer, byteOffset + 4 * HEADER_NUMBERS, length);
    this.codes = new Uint16Array(buffer, this.starts.byteOffset + this.starts.byteLength, count);
    const text = Buffer.from(buffer, this.codes.byteOffset + this.codes.byteLength, tableBytes).toString();
    const tables = JSON.parse(text) as Tables;
    this.constants = tables[0];
    this.makers = tables[1].map(makerOf);
  }

  get length(): number {
    return this.starts.length;
  }

  /** A new copy each time. */
  at<T>(index: number): T {
    ({ codes, constants, makers } = this);
    at = this.starts[index]!;
    const value = read() as T;
    // They lie in the buffer of a whole saved graph, which an idle engine lets go of.
    codes = scratch;
    return value;
  }
}

function write(value: unknown): void {
  if (typeof value !== "object" || value === null) {
    if (typeof value === "number" && value >>> 0 === value) return put(Tag.Count, value);
    let index = constantIndexes.get(value);
    if (index === undefined) constantIndexes.set(value, (index = constantIndexes.size));
    return put(Tag.Constant, index);
  }
  if (Array.isArray(value)) {
    put(Tag.List, value.length);
    for (let index = 0; index < value.length; index++) write(value[index]);
    return;
  }
  const record = value as Record<string, unknown>;
  // The shape is known only after the walk, so its place is kept.
  const place = at;
  put(Tag.Record, 0);
  let shape = NO_KEYS;
  for (const key in record) {
    if (record[key] === undefined) continue;
    shape = shape.longer.get(key) ?? lengthen(shape, key);
    write(record[key]);
  }
  if (shape.packing !== packings) Object.assign(shape, { packing: packings, index: shapes.push(shape.keys) - 1 });
  if (shape.index >= WIDE) throw new RangeError("The data has too many kinds of record to be packed.");
  scratch[place] = (shape.index << TAG_BITS) | Tag.Record;
}

function lengthen(shape: Shape, key: string): Shape {
  const keys = `${shape.keys}${shape.keys && ","}${JSON.stringify(key)}`;
  const longer: Shape = { keys, longer: new Map(), index: 0, packing: 0 };
  shape.longer.set(key, longer);
  return longer;
}

function put(tag: Tag, number: number): void {
  if (at + 3 > scratch.length) {
    const larger = new Uint16Array(2 * scratch.length);
    larger.set(scratch);
    scratch = larger;
  }
  scratch[at++] = (Math.min(number, WIDE) << TAG_BITS) | tag;
  if (number < WIDE) return;
  scratch[at++] = number >>> 16;
  scratch[at++] = number;
}

function read(): unknown {
  const code = codes[at++]!;
  let number = code >> TAG_BITS;
  if (number === WIDE) number = ((codes[at++]! << 16) | codes[at++]!) >>> 0;
  const tag: Tag = code & TAG_MASK;
  if (tag === Tag.Constant) return constants[number];
  if (tag === Tag.Record) return makers[number]!(read);
  if (tag === Tag.Count) return number;
  const list = new Array<unknown>(number);
  for (let index = 0; index < number; index++) list[index] = read();
  return list;
}

type Maker = (next: () => unknown) => object;

const knownMakers = new Map<string, Maker>();

function makerOf(keys: string): Maker {
  return getOrCreate(knownMakers, keys, () => {
    // Quoted, a key is only ever text. In brackets, `__proto__` is a key like any other.
    const fields = (JSON.parse(`[${keys}]`) as unknown[]).map(
      (key) => `${key === "__proto__" ? '["__proto__"]' : JSON.stringify(String(key))}:next()`,
    );
    return new Function("next", `return {${fields.join()}}`) as Maker;
  });
}
