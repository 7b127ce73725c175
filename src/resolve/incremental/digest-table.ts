import { getOrCreate } from "../../model/collections";
import type { Topic } from "./keys";

/** How to ask for an answer again, by the keys of its file and its declaration, and what it last came out as. */
export interface Digest {
  file: number;
  entity: number;
  topic: Topic;
  detail: string;
  hash: number;
}

export interface SavedDigests {
  digests: Int32Array;
  digestDetails: string[];
}

const enum Column {
  Key,
  File,
  Entity,
  Question,
  Hash,
  Count,
}

const INITIAL_ROWS = 1 << 8;
const MAX_LOAD = 0.75;
const TOPIC_BITS = 8;
const EMPTY = 0;
/** In place of a question, where several share a key. */
const AMBIGUOUS = 0;

/** An open hash table in one array, so it is saved and used as it lies. */
export class DigestTable {
  private rows: Int32Array;
  private count: number;
  private readonly details: string[];
  private readonly detailIndexes: Map<string, number>;

  constructor(saved?: SavedDigests) {
    this.rows = saved?.digests.slice(0, -1) ?? new Int32Array(Column.Count * INITIAL_ROWS);
    this.count = saved?.digests.at(-1) ?? 0;
    this.details = [...(saved?.digestDetails ?? [])];
    this.detailIndexes = new Map(this.details.map((detail, index) => [detail, index]));
  }

  get(key: number): Digest | undefined {
    const at = this.placeOf(key);
    const [, file = 0, entity = 0, question = AMBIGUOUS, hash = 0] = this.rows.subarray(at, at + Column.Count);
    if (question === AMBIGUOUS) return undefined;
    return { file, entity, topic: question % 2 ** TOPIC_BITS, detail: this.details[question >> TOPIC_BITS]!, hash };
  }

  set(key: number, { file, entity, topic, detail, hash }: Digest): void {
    if (key === EMPTY) return;
    const { rows } = this;
    const at = this.placeOf(key);
    const question =
      topic | (getOrCreate(this.detailIndexes, detail, () => this.details.push(detail) - 1) << TOPIC_BITS);
    rows[at + Column.Hash] = hash;
    if (rows[at + Column.Key] === EMPTY) {
      rows.set([key, file, entity, question], at);
      if (Column.Count * ++this.count > rows.length * MAX_LOAD) this.grow();
    } else if (
      rows[at + Column.File] !== file ||
      rows[at + Column.Entity] !== entity ||
      rows[at + Column.Question] !== question
    )
      rows[at + Column.Question] = AMBIGUOUS;
  }

  save(): SavedDigests {
    const digests = new Int32Array(this.rows.length + 1);
    digests.set(this.rows);
    digests[this.rows.length] = this.count;
    return { digests, digestDetails: [...this.details] };
  }

  private placeOf(key: number): number {
    const { rows } = this;
    const mask = rows.length / Column.Count - 1;
    let row = key & mask;
    while (rows[Column.Count * row] !== key && rows[Column.Count * row] !== EMPTY) row = (row + 1) & mask;
    return Column.Count * row;
  }

  private grow(): void {
    const full = this.rows;
    this.rows = new Int32Array(2 * full.length);
    for (let at = 0; at < full.length; at += Column.Count)
      if (full[at] !== EMPTY) this.rows.set(full.subarray(at, at + Column.Count), this.placeOf(full[at]!));
  }
}
