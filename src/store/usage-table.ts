/** Each file's usages as one packed row, since there are several for every edge and most questions need none. */
import { appendTo, compareText } from "../model/collections";
import { EVIDENCE_LEVELS } from "../model/graph";
import { type MemberUses, type Miss, type Usage, USAGE_KINDS } from "../model/usages";
import type { SqlValue } from "./database";
import type { GraphStore } from "./graph-store";
import { fileKeyOf } from "./schema";

/** A usage is these numbers: the keys of its two ends, its line, its column, its kind and its evidence. */
const WIDTH = 6;

/** The columns after the file's key. */
export function packUses({ usages, misses }: MemberUses, keyOf: (id: string) => number): SqlValue[] {
  const numbers = new Float64Array(usages.length * WIDTH);
  usages.forEach(({ from, to, line, column, kind, evidence }, index) => {
    const marks = [USAGE_KINDS.indexOf(kind), EVIDENCE_LEVELS.indexOf(evidence)];
    numbers.set([keyOf(from), keyOf(to), line, column, ...marks], index * WIDTH);
  });
  return [new Uint8Array(numbers.buffer), JSON.stringify(misses)];
}

export class UsageTable {
  private readonly byTarget = new Map<number, Float64Array[]>();

  constructor(private readonly store: GraphStore) {
    for (const [bytes] of store.database.rows<[Uint8Array]>("SELECT packed FROM usages")) {
      const numbers = new Float64Array(bytes.buffer);
      for (let at = 0; at < numbers.length; at += WIDTH)
        appendTo(this.byTarget, numbers[at + 1]!, numbers.subarray(at, at + WIDTH));
    }
  }

  /** By path and position. */
  of(id: string): Usage[] {
    const { files } = this.store;
    const pathOf = (row: Float64Array): string => files.withKey(fileKeyOf(row[0]!))!.file.path;
    return (this.byTarget.get(files.keyOf(id) ?? -1) ?? [])
      .toSorted((a, b) => compareText(pathOf(a), pathOf(b)) || a[2]! - b[2]! || a[3]! - b[3]! || a[4]! - b[4]!)
      .map(([from, , line, column, kind, evidence]) => ({
        kind: USAGE_KINDS[kind!]!,
        from: files.idOf(from!)!,
        to: id,
        line: line!,
        column: column!,
        evidence: EVIDENCE_LEVELS[evidence!]!,
      }));
  }
}

export function selectMisses({ database }: GraphStore, name: string): Miss[] {
  return database
    .rows<[string]>("SELECT misses FROM usages WHERE instr(misses, ?)", `"name":${JSON.stringify(name)}`)
    .flatMap(([json]) => (JSON.parse(json) as Miss[]).filter((miss) => miss.name === name))
    .sort((a, b) => compareText(a.from, b.from) || a.line - b.line || a.column - b.column);
}
