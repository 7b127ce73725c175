/** A loop over a table of routes pairs each path with its own router, so a rule inside it is run for one row at a time. */
import type { Expr } from "../../model/facts";
import { MAX_LOOPS, MAX_TEXTS } from "../limits";
import type { Term } from "./terms";

/** For each list, known by what it holds, the position of the row that is being read. */
export type Rows = ReadonlyMap<string, number>;

export class Loops {
  /** The first list that was read whole for want of a row. */
  private open: { key: string; length: number } | undefined;

  constructor(private readonly rows: Rows = new Map()) {}

  /** What the loop's variable runs over in this reading. */
  narrowed(list: Term): Term {
    if (list.is !== "table" || list.isRecord) return list;
    const items = list.items.flatMap(({ value }) => (value.op === "union" && !value.constant ? value.of : [value]));
    if (items.length < 2 || items.length > MAX_TEXTS) return list;
    // Each of a loop's variables has its own copy of a list that is written in place.
    const key = list.context.unit.path + JSON.stringify(items);
    const row = this.rows.get(key);
    if (row !== undefined) return { ...list, items: items.slice(row, row + 1).map((value) => ({ value })) };
    this.open ??= { key, length: items.length };
    return list;
  }

  /** The readings that take the place of this one, if any. */
  get unrolled(): Rows[] {
    const { open, rows } = this;
    return open && rows.size < MAX_LOOPS
      ? Array.from({ length: open.length }, (_, row) => new Map([...rows, [open.key, row]]))
      : [];
  }
}

/** The `element` that a loop's variable holds, or holds a part of. */
export function loopedIn(value: Expr): Expr | undefined {
  if (value.op === "member" || value.op === "index") return loopedIn(value.of);
  return value.op === "element" ? value : undefined;
}
