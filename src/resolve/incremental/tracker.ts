import { DependencyGraph } from "./dependency-graph";
import { inputsOf } from "./keys";

/** A remembered answer. */
export interface Cell<T> {
  readonly key: number;
  value: T;
  /** The last update at which it was known to hold. */
  epoch: number;
  /** Spares recording the same reader again and again. */
  lastReader: number | undefined;
}

/** Records what each computation reads, and tells which remembered answers an update has made stale. */
export class Tracker {
  epoch = 0;
  /** The key of the computation that is running. */
  reader: number | undefined;
  private readonly graph: DependencyGraph;
  private readonly invalidatedAt = new Map<number, number>();
  private readonly reachedGates = new Set<number>();

  constructor(saved?: Int32Array) {
    this.graph = new DependencyGraph(saved);
  }

  read(key: number): void {
    if (this.reader !== undefined) this.graph.add(key, this.reader);
  }

  readCell<T>(cell: Cell<T>): T {
    if (cell.lastReader !== this.reader) this.read(cell.key);
    cell.lastReader = this.reader;
    return cell.value;
  }

  runAs<T>(key: number, compute: () => T): T {
    const outer = this.reader;
    this.reader = key;
    const value = compute();
    this.reader = outer;
    return value;
  }

  /** Runs a computation whose readers become stale only through `passGates`. */
  runAsGate<T>(key: number, compute: () => T): T {
    this.graph.add(inputsOf(key), key);
    return this.runAs(inputsOf(key), compute);
  }

  holds<C extends Cell<unknown>>(cell: C | undefined): cell is C {
    if (cell === undefined) return false;
    if (cell.epoch === this.epoch) return true;
    if ((this.invalidatedAt.get(cell.key) ?? 0) > cell.epoch) return false;
    cell.epoch = this.epoch;
    return true;
  }

  /** `compute` must not lead back to itself. */
  compute<T>(key: number, compute: () => T): Cell<T> {
    return { key, value: this.runAs(key, compute), epoch: this.epoch, lastReader: undefined };
  }

  /** Returns every key that is now stale, up to the gates. No gate may be read before `passGates`. */
  invalidate(changed: Iterable<number>): Set<number> {
    const stale = this.graph.invalidate(changed, (input, reader) => {
      if (input === inputsOf(reader)) this.reachedGates.add(input);
      return input === inputsOf(reader);
    });
    this.markStale(stale);
    return stale;
  }

  get isAtGates(): boolean {
    return this.reachedGates.size > 0;
  }

  /** Goes on through each gate whose answer has changed, and returns the keys that are stale for that. */
  passGates(hasChanged: (gate: number) => boolean): Set<number> {
    const reached = [...this.reachedGates];
    this.reachedGates.clear();
    // In a cycle an old answer could bear itself out, so while gates are judged nothing behind them holds.
    const behind = this.graph.withReaders(reached);
    const marks = [...behind].map((key) => [key, this.invalidatedAt.get(key) ?? 0] as const);
    this.markStale(behind);
    const stale = this.graph.invalidate(reached, (input, reader) => input === inputsOf(reader) && !hasChanged(reader));
    for (const [key, epoch] of marks) if (!stale.has(key)) this.invalidatedAt.set(key, epoch);
    return stale;
  }

  save(): Int32Array {
    return this.graph.save();
  }

  private markStale(keys: Iterable<number>): void {
    this.epoch++;
    for (const key of keys) this.invalidatedAt.set(key, this.epoch);
  }
}

/** A question about a subject, whose answers are kept until something that they read changes. */
export class Query<Subject, T> {
  private readonly cells = new Map<Subject, Cell<T>>();

  constructor(
    private readonly tracker: Tracker,
    private readonly keyOf: (subject: Subject) => number,
    private readonly answer: (subject: Subject) => T,
  ) {}

  get(subject: Subject): T {
    const known = this.cells.get(subject);
    if (this.tracker.holds(known)) return this.tracker.readCell(known);
    const cell = this.tracker.compute(this.keyOf(subject), () => this.answer(subject));
    this.cells.set(subject, cell);
    return this.tracker.readCell(cell);
  }
}

/** The same for a question with a second argument. */
export class PairQuery<Subject, Detail, T> {
  private readonly tables = new Map<Subject, Map<Detail, Cell<T>>>();

  constructor(
    private readonly tracker: Tracker,
    private readonly keyOf: (subject: Subject, detail: Detail) => number,
    private readonly answer: (subject: Subject, detail: Detail) => T,
  ) {}

  get(subject: Subject, detail: Detail): T {
    let table = this.tables.get(subject);
    if (!table) this.tables.set(subject, (table = new Map()));
    const known = table.get(detail);
    if (this.tracker.holds(known)) return this.tracker.readCell(known);
    const cell = this.tracker.compute(this.keyOf(subject, detail), () => this.answer(subject, detail));
    table.set(detail, cell);
    return this.tracker.readCell(cell);
  }

  forget(): void {
    this.tables.clear();
  }
}
