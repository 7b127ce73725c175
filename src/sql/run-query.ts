import { CallweaveError, messageOf, throwIfCancelled } from "../model/errors";
import { assetPath } from "../platform/assets";
import { startWorker } from "../platform/start-worker";
import { type BoundStatement, readOnlyRefusal } from "./statement";

export type Cell = string | number | null;

export interface Table {
  name: string;
  /** Names and SQL types. */
  columns: [string, string][];
  indexed: readonly string[];
  rows: Cell[][];
}

export interface QueryResult {
  columns: string[];
  rows: Cell[][];
  hasMore: boolean;
  /** How many values were too long to give whole. */
  cutCells: number;
}

export interface Query extends BoundStatement {
  rowLimit: number;
  offset: number;
}

export type SqlJob = { tables: Table[] } | { image: Uint8Array; query: Query };
export type SqlReply = { result: Uint8Array | QueryResult } | { problem: string };

export const SQL_LIMITS = {
  /** SQLite's own memory for one query: sorting, grouping and values. */
  memoryMb: 256,
  cellCharacters: 10_000,
  /** Rows past this many characters in all count as more rows. */
  resultCharacters: 5_000_000,
  /** Each has a thread and its own memory. */
  runningAtOnce: 4,
} as const;

/** The file of a database that holds the tables. */
export function buildImage(tables: Table[], signal?: AbortSignal): Promise<Uint8Array> {
  return inWorker({ tables }, signal) as Promise<Uint8Array>;
}

/** Runs the query on a copy of the image, in a worker that is then thrown away. */
export function runQuery(
  image: Uint8Array,
  query: Query,
  timeoutSeconds: number,
  signal?: AbortSignal,
): Promise<QueryResult> {
  return inWorker({ image, query }, signal, timeoutSeconds) as Promise<QueryResult>;
}

async function inWorker(job: SqlJob, signal?: AbortSignal, timeoutSeconds?: number): Promise<unknown> {
  throwIfCancelled(signal);
  const worker = startWorker(assetPath("dist", "sql-worker.js"), { workerData: job });
  let timer: NodeJS.Timeout | undefined;
  let cancel: (() => void) | undefined;
  try {
    return await new Promise((resolve, reject) => {
      cancel = () => reject(new CallweaveError("CANCELLED", "Cancelled."));
      signal?.addEventListener("abort", cancel);
      if (timeoutSeconds !== undefined) {
        const message = `The query was stopped after ${timeoutSeconds} s. Narrow it, bound its recursion, or raise timeout_seconds.`;
        timer = setTimeout(() => reject(new CallweaveError("TIMEOUT", message)), timeoutSeconds * 1000);
      }
      worker.on("message", (reply: SqlReply) =>
        "result" in reply ? resolve(reply.result) : reject(explain(reply.problem)),
      );
      worker.on("error", (error) => reject(explain(messageOf(error))));
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel!);
    // sql.js cannot interrupt a statement; ending its thread can.
    await worker.terminate();
  }
}

function explain(problem: string): CallweaveError {
  if (/readonly database|may not be modified/.test(problem)) return readOnlyRefusal("a statement that writes");
  if (/out of memory|too big|allocation failed|Cannot create a string/i.test(problem)) {
    const message = `The query needs more than ${SQL_LIMITS.memoryMb} MB of memory. Filter earlier, or sort and group fewer rows.`;
    return new CallweaveError("QUERY_REJECTED", message);
  }
  return new CallweaveError(
    "INVALID_ARGUMENT",
    `SQLite says: ${problem}. describe_schema lists the views and their columns.`,
  );
}
