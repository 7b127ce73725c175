import { readFileSync } from "node:fs";
import initSqlJs, { type Database as SqlJsDatabase, type SqlJsStatic, type SqlValue, type Statement } from "sql.js";
import { getOrCreate } from "../model/collections";
import { assetPath } from "../platform/assets";

export type { SqlValue };

/** Rows in one INSERT. More than this gains nothing. */
const BATCH_ROWS = 64;
/** Each page that is read or written is a call from wasm into JavaScript. */
const PAGE_BYTES = 16_384;
/** The page cache lives in wasm memory, which never shrinks, and a miss only copies from the array beside it. */
const PRAGMAS = `
  PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -8192;
`;

let loading: Promise<SqlJsStatic> | undefined;
let sqlite: SqlJsStatic | undefined;

/** Must have finished before a database is made. */
export async function loadSqlite(): Promise<void> {
  loading ??= initSqlJs({ wasmBinary: readFileSync(assetPath("dist", "sql-wasm.wasm")) as unknown as ArrayBuffer });
  sqlite = await loading;
}

/** An in-memory SQLite database that keeps its prepared statements and batches its inserts. */
export class Database {
  private readonly database: SqlJsDatabase;
  private readonly statements = new Map<string, Statement>();
  private readonly batches = new Map<string, { width: number; values: SqlValue[] }>();

  /** It takes `bytes` over. */
  constructor(bytes?: Uint8Array) {
    if (!sqlite) throw new Error("loadSqlite has not finished.");
    this.database = new sqlite.Database(bytes);
    this.database.exec(bytes ? PRAGMAS : `PRAGMA page_size = ${PAGE_BYTES}; ${PRAGMAS}`);
  }

  script(sql: string): void {
    this.flush();
    this.database.exec(sql);
  }

  run(sql: string, ...parameters: SqlValue[]): void {
    this.flush();
    this.prepared(sql).run(parameters);
  }

  rows<Row extends SqlValue[]>(sql: string, ...parameters: SqlValue[]): Row[] {
    this.flush();
    const statement = this.prepared(sql);
    const rows: Row[] = [];
    statement.bind(parameters);
    while (statement.step()) rows.push(statement.get() as Row);
    statement.reset();
    return rows;
  }

  /** Like `rows`, without blobs. One JSON text crosses from wasm several times quicker than its values one by one. */
  select<Row extends SqlValue[]>(columns: string, from: string, ...parameters: SqlValue[]): Row[] {
    const [row] = this.rows<[string]>(`SELECT json_group_array(json_array(${columns})) FROM ${from}`, ...parameters);
    return JSON.parse(row![0]) as Row[];
  }

  /** Adds or replaces a row. It is written with others, before the next statement of any other kind. */
  put(table: string, row: SqlValue[]): void {
    const batch = getOrCreate(this.batches, table, () => ({ width: row.length, values: [] }));
    batch.values.push(...row);
    if (batch.values.length === BATCH_ROWS * batch.width) this.insert(table, batch.width, batch.values.splice(0));
  }

  /** A copy of the database as a SQLite file. */
  export(): Uint8Array {
    this.flush();
    // Exporting closes and reopens the connection.
    this.statements.clear();
    const bytes = this.database.export();
    this.database.exec(PRAGMAS);
    return bytes;
  }

  close(): void {
    this.database.close();
  }

  private flush(): void {
    for (const [table, { width, values }] of this.batches) {
      for (let at = 0; at < values.length; at += width) this.insert(table, width, values.slice(at, at + width));
    }
    this.batches.clear();
  }

  private insert(table: string, width: number, values: SqlValue[]): void {
    const count = values.length / width;
    const statement = getOrCreate(this.statements, `${table} ${count}`, () => {
      const row = `(${Array(width).fill("?").join()})`;
      return this.database.prepare(`INSERT OR REPLACE INTO ${table} VALUES ${Array(count).fill(row).join()}`);
    });
    statement.run(values);
  }

  private prepared(sql: string): Statement {
    return getOrCreate(this.statements, sql, () => this.database.prepare(sql));
  }
}
