/** Each file's usages as one blob, since there are several for every edge and most questions need none. */
import { appendTo, compareText } from "../model/collections";
import { EVIDENCE_LEVELS } from "../model/graph";
import { type Miss, type Usage, USAGE_KINDS } from "../model/usages";
import type { GraphStore } from "./graph-store";
import { asBytes } from "./saved-graph";
import { fileKeyOf, SLOTS_PER_FILE } from "./schema";

/** A usage is these numbers: its target's file and slot, its source's, its line, its column, its kind and its evidence. */
const WIDTH = 8;
/** Searching all usages this many times costs as much as indexing them. */
const SEARCHES_BEFORE_INDEXING = 50;

export function packUsages(usages: readonly Usage[], keyOf: (id: string) => number): Uint8Array {
  const numbers = new Int32Array(usages.length * WIDTH);
  let at = 0;
  for (const { from, to, line, column, kind, evidence } of usages) {
    const [target, source] = [keyOf(to), keyOf(from)];
    numbers[at++] = fileKeyOf(target);
    numbers[at++] = target % SLOTS_PER_FILE;
    numbers[at++] = fileKeyOf(source);
    numbers[at++] = source % SLOTS_PER_FILE;
    numbers[at++] = line;
    numbers[at++] = column;
    numbers[at++] = USAGE_KINDS.indexOf(kind);
    numbers[at++] = EVIDENCE_LEVELS.indexOf(evidence);
  }
  return asBytes(numbers);
}

function keyAt(numbers: Int32Array, at: number): number {
  return numbers[at]! * SLOTS_PER_FILE + numbers[at + 1]!;
}

export class UsageTable {
  private readonly packed: Int32Array[];
  private byTarget: Map<number, Int32Array[]> | undefined;
  private searches = 0;

  constructor(private readonly store: GraphStore) {
    this.packed = store.files.all().map((file) => store.numbersOf(file, "usages"));
  }

  /** By path and position. */
  of(id: string): Usage[] {
    const { files } = this.store;
    const pathOf = (row: Int32Array): string => files.withKey(row[2]!)!.file.path;
    return this.rowsFor(files.keyOf(id) ?? -1)
      .toSorted((a, b) => compareText(pathOf(a), pathOf(b)) || a[4]! - b[4]! || a[5]! - b[5]! || a[6]! - b[6]!)
      .map((row) => ({
        kind: USAGE_KINDS[row[6]!]!,
        from: files.idOf(keyAt(row, 2))!,
        to: id,
        line: row[4]!,
        column: row[5]!,
        evidence: EVIDENCE_LEVELS[row[7]!]!,
      }));
  }

  private rowsFor(target: number): Int32Array[] {
    if (++this.searches === SEARCHES_BEFORE_INDEXING) this.byTarget = this.grouped();
    return (this.byTarget ?? this.grouped(target)).get(target) ?? [];
  }

  private grouped(only?: number): Map<number, Int32Array[]> {
    const rows = new Map<number, Int32Array[]>();
    for (const numbers of this.packed) {
      for (let at = 0; at < numbers.length; at += WIDTH) {
        const target = keyAt(numbers, at);
        if (only === undefined || target === only) appendTo(rows, target, numbers.subarray(at, at + WIDTH));
      }
    }
    return rows;
  }
}

export function selectMisses({ database }: GraphStore, name: string): Miss[] {
  return database
    .rows<[string]>("SELECT json FROM misses WHERE instr(json, ?)", `"name":${JSON.stringify(name)}`)
    .flatMap(([json]) => (JSON.parse(json) as Miss[]).filter((miss) => miss.name === name))
    .sort((a, b) => compareText(a.from, b.from) || a.line - b.line || a.column - b.column);
}
