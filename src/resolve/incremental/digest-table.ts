/** A slot is an answer's key, its file's key and its digest. */
const WIDTH = 3;
const INITIAL_SLOTS = 1 << 8;
const MAX_LOAD = 0.75;
const EMPTY = 0;
/** In place of a file's key, where answers of two files share a key. */
const AMBIGUOUS = 0;

/** What each answer last came out as. It is an open hash table in one array, so it is saved and used as it lies. */
export class DigestTable {
  private slots: Int32Array;
  private count: number;

  constructor(saved?: Int32Array) {
    this.slots = saved ? saved.slice(0, -1) : new Int32Array(WIDTH * INITIAL_SLOTS);
    this.count = saved?.at(-1) ?? 0;
  }

  get(key: number): { file: number; digest: number } | undefined {
    const at = this.placeOf(key);
    const file = this.slots[at + 1]!;
    return file === AMBIGUOUS ? undefined : { file, digest: this.slots[at + 2]! };
  }

  set(key: number, file: number, digest: number): void {
    if (key === EMPTY) return;
    const { slots } = this;
    const at = this.placeOf(key);
    const isNew = slots[at] === EMPTY;
    slots[at] = key;
    slots[at + 1] = isNew || slots[at + 1] === file ? file : AMBIGUOUS;
    slots[at + 2] = digest;
    if (isNew && WIDTH * ++this.count > slots.length * MAX_LOAD) this.grow();
  }

  save(): Int32Array {
    const saved = new Int32Array(this.slots.length + 1);
    saved.set(this.slots);
    saved[this.slots.length] = this.count;
    return saved;
  }

  private placeOf(key: number): number {
    const { slots } = this;
    const mask = slots.length / WIDTH - 1;
    let slot = key & mask;
    while (slots[WIDTH * slot] !== key && slots[WIDTH * slot] !== EMPTY) slot = (slot + 1) & mask;
    return WIDTH * slot;
  }

  private grow(): void {
    const full = this.slots;
    [this.slots, this.count] = [new Int32Array(2 * full.length), 0];
    for (let at = 0; at < full.length; at += WIDTH) this.set(full[at]!, full[at + 1]!, full[at + 2]!);
  }
}
