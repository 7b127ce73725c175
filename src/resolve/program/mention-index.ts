import { inTests, keyOf, textKey, Topic } from "../incremental/keys";
import type { Tracker } from "../incremental/tracker";
import { MAX_CALLS_OF_A_NAME, MAX_METHODS_OF_A_NAME, MAX_STORES_OF_A_NAME } from "../limits";
import { countMentions, type MentionTopic } from "../mentions";
import type { SourceFile } from "../sources";

const LIMITS: Partial<Record<MentionTopic, number>> = {
  [Topic.Called]: MAX_CALLS_OF_A_NAME,
  [Topic.CalledBare]: MAX_CALLS_OF_A_NAME,
  [Topic.Stored]: MAX_STORES_OF_A_NAME,
  [Topic.MethodDeclared]: MAX_METHODS_OF_A_NAME,
};
const LIMIT_VALUES = [0, ...Object.values(LIMITS)];

/** Tests are counted apart and only tests see them, so production code resolves the same with and without them. */
interface Asker {
  isTest: boolean;
}

/** Which files call, assign or declare a name. */
export class MentionIndex {
  private readonly entries = new Map<number, { count: number; paths: string[] }>();

  constructor(private readonly tracker: Tracker) {}

  /** Returns the keys of the frequencies that crossed a limit. */
  replace(before: SourceFile | undefined, after: SourceFile | undefined): number[] {
    const countsBefore = new Map<number, number>();
    if (before) this.count(before, -1, countsBefore);
    if (after) this.count(after, 1, countsBefore);
    const crossed: number[] = [];
    for (const [key, was] of countsBefore) {
      const now = this.entries.get(key)!.count;
      for (const limit of LIMIT_VALUES) if (was > limit !== now > limit) crossed.push(frequencyKey(key, limit));
    }
    return crossed;
  }

  add(file: SourceFile): void {
    this.count(file, 1);
  }

  exists(topic: MentionTopic, name: string, asker: Asker): boolean {
    const key = textKey(topic, name);
    return this.exceeds(key, 0) || (asker.isTest && this.exceeds(inTests(key), 0));
  }

  /** Undefined when the name is too common. Its asker then depends on that alone, not on every mention. */
  pathsMentioning(topic: MentionTopic, name: string, asker: Asker): readonly string[] | undefined {
    const key = textKey(topic, name);
    if (this.exceedsLimit(topic, key, asker)) return undefined;
    return asker.isTest ? [...this.paths(key), ...this.paths(inTests(key))] : this.paths(key);
  }

  isTooCommon(topic: MentionTopic, name: string, asker: Asker): boolean {
    return this.exceedsLimit(topic, textKey(topic, name), asker);
  }

  private exceedsLimit(topic: MentionTopic, key: number, asker: Asker): boolean {
    const limit = LIMITS[topic] ?? Infinity;
    return this.exceeds(key, limit) || (asker.isTest && this.exceeds(inTests(key), limit));
  }

  private paths(key: number): readonly string[] {
    this.tracker.read(key);
    return this.entries.get(key)?.paths ?? [];
  }

  private exceeds(key: number, limit: number): boolean {
    if (limit === Infinity) return false;
    this.tracker.read(frequencyKey(key, limit));
    return (this.entries.get(key)?.count ?? 0) > limit;
  }

  private count({ path, mentions, isTest }: SourceFile, sign: 1 | -1, countsBefore?: Map<number, number>): void {
    countMentions(mentions, (mention, count) => {
      const key = isTest ? inTests(mention) : mention;
      let entry = this.entries.get(key);
      if (!entry) this.entries.set(key, (entry = { count: 0, paths: [] }));
      if (countsBefore?.has(key) === false) countsBefore.set(key, entry.count);
      entry.count += sign * count;
      if (sign > 0) entry.paths.push(path);
      else entry.paths.splice(entry.paths.indexOf(path), 1);
    });
  }
}

function frequencyKey(mention: number, limit: number): number {
  return keyOf(Topic.Frequency, mention + limit);
}
