import { getOrCreate, groupBy } from "../model/collections";
import type { SqlValue } from "./database";
import type { GraphStore } from "./graph-store";
import { fileKeyOf, keyRange } from "./schema";

/** A question asks about a few symbols of a file, and a walk through the graph about most of them. */
const ASKED_ONE_BY_ONE = 4;

type Select<Row> = (store: GraphStore, where: string, ...parameters: SqlValue[]) => Row[];

/** The rows that belong to each symbol, kept once they are read. A file that is asked about often is read whole. */
export class SymbolRows<Row> {
  private readonly rows = new Map<string, Row[]>();
  private readonly timesAsked = new Map<number, number>();

  /** @param column Holds the key of the symbol whose id `ownerOf` gives. */
  constructor(
    private readonly select: Select<Row>,
    private readonly column: string,
    private readonly ownerOf: (row: Row) => string,
  ) {}

  of(store: GraphStore, id: string): readonly Row[] {
    return getOrCreate(this.rows, id, () => this.read(store, id));
  }

  private read(store: GraphStore, id: string): Row[] {
    const key = store.files.keyOf(id);
    if (key === undefined) return [];
    const file = fileKeyOf(key);
    const earlier = this.timesAsked.get(file) ?? 0;
    this.timesAsked.set(file, earlier + 1);
    if (earlier < ASKED_ONE_BY_ONE) return this.select(store, `${this.column} = ?`, key);
    if (earlier > ASKED_ONE_BY_ONE) return [];
    const all = groupBy(this.select(store, `${this.column} BETWEEN ? AND ?`, ...keyRange(file)), this.ownerOf);
    for (const [owner, rows] of all) if (!this.rows.has(owner)) this.rows.set(owner, rows);
    return all.get(id) ?? [];
  }
}
