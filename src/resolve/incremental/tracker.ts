import { DependencyGraph } from "./dependency-graph";

/** A remembered answer. `epoch` is the last update at which it was known to hold. */
export interface Cell<T> {
  readonly key: number;
  value: T;
  epoch: number;
}

/** Records what each computation reads, and tells which remembered answers an update has made stale. */
export class Tracker {
  epoch = 0;
  /** The key of the computation that is running. */
  reader: number | undefined;
  private readonly graph: DependencyGraph;
  private readonly invalidatedAt = new Map<number, number>();

  constructor(saved?: Int32Array) {
    this.graph = new DependencyGraph(saved);
  }

  read(key: number): void {
    if (this.reader !== undefined) this.graph.add(key, this.reader);
  }

  runAs<T>(key: number, compute: () => T): T {
    const outer = this.reader;
    this.reader = key;
    try {
      return compute();
    } finally {
      this.reader = outer;
    }
  }

  holds(cell: Cell<unknown>): boolean {
    if (cell.epoch === this.epoch) return true;
    if ((this.invalidatedAt.get(cell.key) ?? 0) > cell.epoch) return false;
    cell.epoch = this.epoch;
    return true;
  }

  /** The answer in `table`, computed if it is missing or stale. `compute` must not lead back to itself. */
  remember<K, T>(table: Map<K, Cell<T>>, id: K, key: number, compute: () => T): T {
    this.read(key);
    const cell = table.get(id);
    if (cell && this.holds(cell)) return cell.value;
    const value = this.runAs(key, compute);
    table.set(id, { key, value, epoch: this.epoch });
    return value;
  }

  /** Returns every key that is now stale. */
  invalidate(changed: Iterable<number>): Set<number> {
    const stale = this.graph.invalidate(changed);
    this.epoch++;
    for (const key of stale) this.invalidatedAt.set(key, this.epoch);
    return stale;
  }

  save(): Int32Array {
    return this.graph.save();
  }
}

/** Answers that are asked for by a subject and a name. */
export class NamedAnswers<Subject, T> {
  private readonly tables = new Map<Subject, Map<string, Cell<T>>>();

  constructor(private readonly tracker: Tracker) {}

  remember(subject: Subject, name: string, key: number, compute: () => T): T {
    let table = this.tables.get(subject);
    if (!table) this.tables.set(subject, (table = new Map()));
    return this.tracker.remember(table, name, key, compute);
  }
}
