import { mix } from "../../model/hash";

const NONE = -1;
const INITIAL_CAPACITY = 1 << 12;

/**
 * Who read what, as pairs of 32-bit keys. Two things that share a key are merely invalidated together, so collisions
 * cost time and never correctness. It lives in typed arrays because a large project has millions of pairs.
 */
export class DependencyGraph {
  /** Input and reader, side by side. A pair whose two keys are equal has been removed. */
  private pairs: Int32Array;
  private count: number;
  /** Open addressing over `pairs`, to keep them distinct. */
  private distinct = new Int32Array(0);
  /** Chains of the pairs whose inputs fall in one bucket. Only built when something is invalidated. */
  private chains: { first: Int32Array; next: Int32Array; linked: number } | undefined;

  constructor(saved: Int32Array = new Int32Array(0)) {
    this.pairs = saved;
    this.count = saved.length / 2;
    this.rebuild();
  }

  add(input: number, reader: number): void {
    if (input === reader) return;
    const slot = this.slotFor(input, reader);
    if (this.distinct[slot] !== NONE) return;
    this.distinct[slot] = this.count;
    this.pairs[2 * this.count] = input;
    this.pairs[2 * this.count + 1] = reader;
    if (2 * ++this.count === this.pairs.length) this.rebuild();
  }

  /** The changed keys and all that read them, however indirectly. Those pairs are dropped: readers register anew. */
  invalidate(changed: Iterable<number>): Set<number> {
    const stale = new Set(changed);
    const { first, next } = this.linkChains();
    for (const input of stale) {
      for (let pair = first[input & (first.length - 1)]!; pair !== NONE; pair = next[pair]!) {
        if (this.pairs[2 * pair] !== input) continue;
        stale.add(this.pairs[2 * pair + 1]!);
        this.pairs[2 * pair + 1] = input;
      }
    }
    return stale;
  }

  save(): Int32Array {
    const live = new Int32Array(2 * this.count);
    let length = 0;
    for (let at = 0; at < live.length; at += 2) {
      if (this.pairs[at] === this.pairs[at + 1]) continue;
      live[length++] = this.pairs[at]!;
      live[length++] = this.pairs[at + 1]!;
    }
    return live.subarray(0, length);
  }

  private slotFor(input: number, reader: number): number {
    const { distinct, pairs } = this;
    const mask = distinct.length - 1;
    let slot = mix(Math.imul(input, 31), reader) & mask;
    for (let pair; (pair = distinct[slot]!) !== NONE; slot = (slot + 1) & mask) {
      if (pairs[2 * pair] === input && pairs[2 * pair + 1] === reader) break;
    }
    return slot;
  }

  /** Drops the removed pairs and makes room for more. */
  private rebuild(): void {
    const live = this.save();
    this.count = live.length / 2;
    let capacity = INITIAL_CAPACITY;
    while (capacity < this.count * 1.25) capacity *= 2;
    this.pairs = new Int32Array(2 * capacity);
    this.pairs.set(live);
    this.distinct = new Int32Array(2 * capacity).fill(NONE);
    for (let pair = 0; pair < this.count; pair++)
      this.distinct[this.slotFor(live[2 * pair]!, live[2 * pair + 1]!)] = pair;
    this.chains = undefined;
  }

  private linkChains(): { first: Int32Array; next: Int32Array } {
    const capacity = this.pairs.length / 2;
    this.chains ??= { first: new Int32Array(capacity).fill(NONE), next: new Int32Array(capacity), linked: 0 };
    const { first, next, linked } = this.chains;
    for (let pair = linked; pair < this.count; pair++) {
      const bucket = this.pairs[2 * pair]! & (capacity - 1);
      next[pair] = first[bucket]!;
      first[bucket] = pair;
    }
    this.chains.linked = this.count;
    return this.chains;
  }
}
