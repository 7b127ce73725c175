/** The temporary folder through which the launcher and the tracer talk. */
import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CallweaveError } from "../../model/errors";
import type { GraphFile, GraphSymbol } from "../../model/graph";
import type { Suite } from "../../runners/runner";
import type { GraphReader } from "../../store/graph-reader";
import { stampOf } from "../file-stamp";

/** Plain data, so that it can pass between processes. */
export interface RunHandle {
  folder: string;
}

export interface SourceSnapshot {
  path: string;
  hash: string;
  stamp: string;
  symbols: Pick<
    GraphSymbol,
    "qualifiedName" | "name" | "kind" | "hash" | "isTest" | "line" | "column" | "startLine" | "endLine"
  >[];
}

/** The project when the run was prepared. Files may be edited while it runs. */
export interface StartingState {
  startedAtMs: number;
  suite: Suite;
  tests?: readonly string[];
  hasArguments: boolean;
  listsOnly: boolean;
  sources: SourceSnapshot[];
}

export const STARTING_STATE_FILE = "state.json";

export function newRunHandle(): RunHandle {
  return { folder: join(tmpdir(), `callweave-run-${randomBytes(6).toString("hex")}`) };
}

export function snapshotOf(root: string, graph: GraphReader, { path, hash }: GraphFile): SourceSnapshot {
  const symbols = graph
    .symbolsIn(path)
    .map(({ qualifiedName, name, kind, hash, isTest, line, column, startLine, endLine }) => ({
      qualifiedName,
      name,
      kind,
      hash,
      isTest,
      line,
      column,
      startLine,
      endLine,
    }));
  return { path, hash, stamp: stampOf(root, path), symbols };
}

export function readStartingState({ folder }: RunHandle): StartingState {
  try {
    return JSON.parse(readFileSync(join(folder, STARTING_STATE_FILE), "utf8")) as StartingState;
  } catch {
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      `There is no prepared run in ${folder}. A run can be ingested only once.`,
    );
  }
}

export function filesOfRun({ folder }: RunHandle, suffix: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(suffix))
    .sort()
    .map((name) => join(folder, name));
}

/** Each line is a list of records. A process that was killed may leave half a line, which ends the list. */
export function* recordsIn<Record>(bytes: Buffer): Generator<Record> {
  for (let start = 0, end; (end = bytes.indexOf("\n", start)) >= 0; start = end + 1) {
    let records: Record[];
    try {
      records = JSON.parse(bytes.toString("utf8", start, end)) as Record[];
    } catch {
      return;
    }
    yield* records;
  }
}

/** For a run that was prepared and will not be ingested. */
export function discardRun({ folder }: RunHandle): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // On Windows a child that outlived the tests still holds a file. The system clears its temporary folder in time.
  }
}
