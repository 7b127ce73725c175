import { parentPort, workerData } from "node:worker_threads";
import initSqlJs, { type Database, type SqlValue } from "sql.js";
import { messageOf } from "../model/errors";
import { shortened } from "../model/wording";
import { assetPath } from "../platform/assets";
import {
  type Cell,
  type Query,
  type QueryResult,
  SQL_LIMITS,
  type SqlJob,
  type SqlReply,
  type Table,
} from "./run-query";

/** sql.js reads whole numbers exactly when asked to, which its typings do not say. */
type ExactGet = (parameters: null, options: { useBigInt: true }) => (SqlValue | bigint)[];

function fill(database: Database, tables: Table[]): Uint8Array {
  database.run("PRAGMA journal_mode = OFF; PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -65536; BEGIN");
  for (const { name, columns, indexed, rows } of tables) {
    database.run(`CREATE TABLE ${name} (${columns.map((column) => column.join(" ")).join(", ")})`);
    const insert = database.prepare(`INSERT INTO ${name} VALUES (${columns.map(() => "?").join(", ")})`);
    for (const row of rows) insert.run(row);
    insert.free();
    for (const column of indexed) database.run(`CREATE INDEX ${name}_by_${column} ON ${name} (${column})`);
  }
  database.run("ANALYZE; COMMIT");
  return database.export();
}

function answer(database: Database, { sql, values, rowLimit, offset }: Query): QueryResult {
  // Temporary files would live in JavaScript's memory, where SQLite's limit does not reach.
  database.run(`PRAGMA temp_store = MEMORY; PRAGMA hard_heap_limit = ${SQL_LIMITS.memoryMb * 2 ** 20}`);
  database.run("PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -32768; PRAGMA query_only = ON");
  const statement = database.prepare(sql, values);
  const result: QueryResult = { columns: statement.getColumnNames(), rows: [], hasMore: false, cutCells: 0 };
  let characters = 0;
  for (let seen = 0; statement.step(); seen++) {
    if (seen < offset) continue;
    if (result.rows.length === rowLimit || characters > SQL_LIMITS.resultCharacters)
      return { ...result, hasMore: true };
    const row = (statement.get as unknown as ExactGet).call(statement, null, { useBigInt: true }).map((value) => {
      const cell = asJson(value);
      if (typeof cell !== "string" || cell.length <= SQL_LIMITS.cellCharacters) return cell;
      result.cutCells++;
      // A slice would keep the whole of the long text alive.
      return Buffer.from(shortened(cell, SQL_LIMITS.cellCharacters)).toString();
    });
    characters += JSON.stringify(row).length;
    result.rows.push(row);
  }
  return result;
}

function asJson(value: SqlValue | bigint): Cell {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  return value instanceof Uint8Array
    ? Buffer.from(value.subarray(0, SQL_LIMITS.cellCharacters)).toString("hex")
    : value;
}

async function work(job: SqlJob): Promise<SqlReply> {
  const { Database } = await initSqlJs({ locateFile: () => assetPath("dist", "sql-wasm.wasm") });
  try {
    return { result: "tables" in job ? fill(new Database(), job.tables) : answer(new Database(job.image), job.query) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

void work(workerData as SqlJob).then((reply) => parentPort!.postMessage(reply));
