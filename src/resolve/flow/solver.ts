import type { Cell, Tracker } from "../incremental/tracker";
import { MAX_EVALUATION_DEPTH, MAX_VALUES } from "../limits";
import { addSet, LIMITED, NO_VALUES, type Value, type Values } from "./values";

/** What a cell holds once it has too many values. So does every cell that reads it, or order would matter. */
export const OVERFLOW: Values = [LIMITED];

/** Stack frames that one nested cell is reckoned to cost, against one for a nested expression. */
const CELL_DEPTH = 4;

interface Work {
  compute: (out: Value[]) => void;
  readers: FlowCell[];
  queued: boolean;
  /** It has read a cell that may still grow. */
  provisional: boolean;
  overflowed: boolean;
}

export interface FlowCell extends Cell<Values> {
  /** Present until the value is final. */
  work: Work | undefined;
}

/**
 * Finds the least fixed point of cells that may read each other in cycles. A computation must be monotone: more values
 * in, no fewer out. In particular it may never ask whether another cell is empty. Then the result does not depend on
 * which cell was asked for first. Code outside any cell sees only final values, and may do as it likes with them.
 */
export class Solver {
  /** How deeply evaluation is nested on the stack. */
  depth = 0;
  private running: FlowCell | undefined;
  private readonly queue: FlowCell[] = [];
  private unfinished: FlowCell[] = [];

  constructor(private readonly tracker: Tracker) {}

  isUsable(cell: FlowCell | undefined): cell is FlowCell {
    return this.tracker.holds(cell);
  }

  /** Store the cell before reading it, so that a cycle finds it. */
  create(key: number, compute: (out: Value[]) => void): FlowCell {
    const work = { compute, readers: [], queued: false, provisional: false, overflowed: false };
    return { key, value: NO_VALUES, epoch: this.tracker.epoch, lastReader: undefined, work };
  }

  /** @param isNew whether the cell was just created */
  read(cell: FlowCell, isNew: boolean): Values {
    this.tracker.readCell(cell);
    const reader = this.running;
    if (isNew) {
      if (reader && this.depth > MAX_EVALUATION_DEPTH) this.enqueue(cell);
      else this.run(cell);
      if (cell.work) this.unfinished.push(cell);
      if (!reader) this.settle();
    }
    if (!reader) return cell.value;
    if (cell.value === OVERFLOW) reader.work!.overflowed = true;
    else if (cell.work) {
      reader.work!.provisional = true;
      cell.work.readers.push(reader);
    }
    return cell.value;
  }

  private enqueue(cell: FlowCell): void {
    if (!cell.work || cell.work.queued) return;
    cell.work.queued = true;
    this.queue.push(cell);
  }

  private run(cell: FlowCell): void {
    const work = cell.work!;
    const outer = this.running;
    const outerKey = this.tracker.reader;
    this.running = cell;
    this.tracker.reader = cell.key;
    this.depth += CELL_DEPTH;
    const values: Value[] = [];
    work.compute(values);
    this.depth -= CELL_DEPTH;
    this.running = outer;
    this.tracker.reader = outerKey;

    addSet(values, cell.value);
    const overflowed = work.overflowed || values.length > MAX_VALUES;
    if (overflowed || values.length > cell.value.length) {
      cell.value = overflowed ? OVERFLOW : values.slice();
      while (work.readers.length > 0) this.enqueue(work.readers.pop()!);
    }
    if (overflowed || !work.provisional) cell.work = undefined;
  }

  private settle(): void {
    for (let cell; (cell = this.queue.pop());) {
      if (!cell.work) continue;
      cell.work.queued = false;
      this.run(cell);
    }
    if (this.unfinished.length === 0) return;
    for (const cell of this.unfinished) cell.work = undefined;
    this.unfinished = [];
  }
}

/** Cells that are asked for by a subject and a name. */
export class NamedCells<Subject> {
  private readonly tables = new Map<Subject, Map<string, FlowCell>>();

  read(solver: Solver, subject: Subject, name: string, key: number, compute: (out: Value[]) => void): Values {
    return this.readOrCreate(solver, subject, name, () => solver.create(key, compute));
  }

  readOrCreate(solver: Solver, subject: Subject, name: string, create: () => FlowCell): Values {
    let table = this.tables.get(subject);
    if (!table) this.tables.set(subject, (table = new Map()));
    const known = table.get(name);
    if (solver.isUsable(known)) return solver.read(known, false);
    const cell = create();
    table.set(name, cell);
    return solver.read(cell, true);
  }
}
