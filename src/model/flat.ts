/**
 * Plain data as one run of 16-bit codes and a table of its strings. Facts travel between threads and are saved in this
 * form. Their objects come in few shapes, so each shape gets a function that makes it in one step: that unpacks Django's
 * facts in 0.3 s, where compressed JSON and MessagePack with records both take 0.7 s.
 */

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
/** The length of the codes, then that of the tables. */
const HEADER_BYTES = 8;

type Tables = [constants: unknown[], shapes: string[][]];

/** A list of keys, as a path in the tree of all lists so far. */
interface Shape {
  keys: string[];
  longer: Map<string, Shape>;
  /** Its index in the tables of the packing that `packing` counts. */
  index: number;
  packing: number;
}

const NO_KEYS: Shape = { keys: [], longer: new Map(), index: 0, packing: 0 };
let packings = 0;

/** The state of the one `pack` or `unpack` that is running. Closures over it would be optimised anew for each file. */
let codes: Uint16Array;
let at = 0;
let scratch = new Uint16Array(1 << 16);
let constantIndexes: Map<unknown, number>;
let shapes: string[][];
let constants: unknown[];
let makers: Maker[];

/** Takes what JSON does, and leaves out the same. Its length is a multiple of 4. */
export function pack(value: unknown): Uint8Array {
  [at, constantIndexes, shapes] = [0, new Map<unknown, number>(), []];
  packings++;
  write(value);
  const tables = Buffer.from(JSON.stringify([[...constantIndexes.keys()], shapes] satisfies Tables));
  const packed = new Uint8Array(4 * Math.ceil((HEADER_BYTES + 2 * at + tables.length) / 4));
  new Uint32Array(packed.buffer).set([at, tables.length]);
  new Uint16Array(packed.buffer, HEADER_BYTES).set(scratch.subarray(0, at));
  packed.set(tables, HEADER_BYTES + 2 * at);
  return packed;
}

/** The bytes must start at a multiple of 4 in their buffer. */
export function unpack<T>({ buffer, byteOffset }: Uint8Array): T {
  const [count, tableBytes] = new Uint32Array(buffer, byteOffset, 2);
  const text = Buffer.from(buffer, byteOffset + HEADER_BYTES + 2 * count!, tableBytes).toString();
  [constants, shapes] = JSON.parse(text) as Tables;
  [codes, at, makers] = [new Uint16Array(buffer, byteOffset + HEADER_BYTES, count), 0, shapes.map(makerOf)];
  return read() as T;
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
  const longer: Shape = { keys: [...shape.keys, key], longer: new Map(), index: 0, packing: 0 };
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

function makerOf(keys: string[]): Maker {
  // Quoted, a key is only ever text. In brackets, `__proto__` is a key like any other.
  const fields = keys
    .map((key) => `${key === "__proto__" ? '["__proto__"]' : JSON.stringify(String(key))}:next()`)
    .join();
  let maker = knownMakers.get(fields);
  if (!maker) knownMakers.set(fields, (maker = new Function("next", `return {${fields}}`) as Maker));
  return maker;
}
