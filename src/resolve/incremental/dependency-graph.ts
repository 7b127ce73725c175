const NONE = -1;
const INITIAL_CAPACITY = 1 << 12;
/** Small enough to stay in the processor's cache, and it catches nearly every repeat, since those come close together. */
const RECENT_SLOTS = 1 << 14;
/** Repeats and removed pairs are cleared out once there are this many times the pairs that the last clearing left. */
const GROWTH_BEFORE_COMPACTION = 1.5;

interface Chains {
  first: Int32Array;
  next: Int32Array;
  linked: number;
}

/**
 * Who read what, as pairs of 32-bit keys. Two things that share a key are merely invalidated together, so collisions
 * cost time and never correctness. It lives in typed arrays because a large project has millions of pairs.
 */
export class DependencyGraph {
  /** Input and reader, side by side. A pair whose two keys are equal has been removed. */
  private pairs: Int32Array;
  private count: number;
  /** Zero until a pair is first removed: a first index has nothing worth clearing out. */
  private compactedCount: number;
  private readonly recent = new Int32Array(2 * RECENT_SLOTS);
  /** Lists of the pairs whose inputs fall in one bucket. Only built when something is invalidated. */
  private chains: Chains | undefined;

  constructor(saved: Int32Array = Int32Array.of(0)) {
    this.compactedCount = saved.at(-1)!;
    this.count = (saved.length - 1) / 2;
    this.pairs = withRoom(saved.subarray(0, -1), 1.25);
  }

  add(input: number, reader: number): void {
    const { recent } = this;
    const slot = 2 * ((input ^ (reader >>> 7)) & (RECENT_SLOTS - 1));
    if (input === reader || (recent[slot] === input && recent[slot + 1] === reader)) return;
    recent[slot] = this.pairs[2 * this.count] = input;
    recent[slot + 1] = this.pairs[2 * this.count + 1] = reader;
    if (2 * ++this.count < this.pairs.length) return;
    this.pairs = withRoom(this.pairs, 2);
    this.chains = undefined;
  }

  /** The keys and all that read them, however indirectly. */
  withReaders(keys: Iterable<number>): Set<number> {
    return this.spread(keys, () => true);
  }

  /**
   * The same, and those pairs are dropped: readers register anew.
   * @param spares Whether a change stops short of that reader. It may add pairs, which are left alone.
   */
  invalidate(changed: Iterable<number>, spares?: (input: number, reader: number) => boolean): Set<number> {
    if (this.compactedCount > 0 && this.count > this.compactedCount * GROWTH_BEFORE_COMPACTION) this.compact();
    this.recent.fill(0);
    return this.spread(changed, (input, reader, pair) => {
      if (spares?.(input, reader)) return false;
      this.compactedCount ||= this.count;
      this.pairs[2 * pair + 1] = input;
      return true;
    });
  }

  save(): Int32Array {
    const saved = this.pairs.slice(0, 2 * this.count + 1);
    saved[2 * this.count] = this.compactedCount;
    return saved;
  }

  private spread(
    keys: Iterable<number>,
    follows: (input: number, reader: number, pair: number) => boolean,
  ): Set<number> {
    const reached = new Set(keys);
    const { first, next } = this.linkChains();
    for (const input of reached) {
      for (let pair = first[input & (first.length - 1)]!; pair !== NONE; pair = next[pair]!) {
        const reader = this.pairs[2 * pair + 1]!;
        if (this.pairs[2 * pair] === input && follows(input, reader, pair)) reached.add(reader);
      }
    }
    return reached;
  }

  private compact(): void {
    const { pairs } = this;
    new BigInt64Array(pairs.buffer, 0, this.count).sort();
    let kept = 0;
    for (let at = 0; at < 2 * this.count; at += 2) {
      const isRepeat = kept > 0 && pairs[at] === pairs[kept - 2] && pairs[at + 1] === pairs[kept - 1];
      if (isRepeat || pairs[at] === pairs[at + 1]) continue;
      pairs[kept++] = pairs[at]!;
      pairs[kept++] = pairs[at + 1]!;
    }
    this.count = this.compactedCount = kept / 2;
    this.chains = undefined;
  }

  private linkChains(): Chains {
    const capacity = this.pairs.length / 2;
    const buckets = 2 ** Math.floor(Math.log2(capacity / 2));
    this.chains ??= { first: new Int32Array(buckets).fill(NONE), next: new Int32Array(capacity), linked: 0 };
    const { first, next, linked } = this.chains;
    for (let pair = linked; pair < this.count; pair++) {
      const bucket = this.pairs[2 * pair]! & (buckets - 1);
      next[pair] = first[bucket]!;
      first[bucket] = pair;
    }
    this.chains.linked = this.count;
    return this.chains;
  }
}

function withRoom(pairs: Int32Array, factor: number): Int32Array {
  const larger = new Int32Array(2 * Math.max(INITIAL_CAPACITY, Math.ceil((pairs.length / 2) * factor)));
  larger.set(pairs);
  return larger;
}
