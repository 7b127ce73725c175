/** A trace file is gzipped JSON that starts with its format and version. Every later version must keep that much. */
import { isAbsolute } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { getOrCreate } from "../../model/collections";
import { withoutGroup } from "../../runners/test-ids";
import { RUNNER_NAMES } from "../../runners/runner-names";
import { type Activity, type Run, type SourceVersion, Table } from "./records";

const FORMAT = "callweave-trace";
/** Version 1 knew only pytest, and held no source. */
const VERSION = 2;
/** Node cannot hold a longer text. */
const MAX_JSON_BYTES = 500 * 1024 * 1024;
/** Far more than any file that is indexed has. */
const MAX_LINE = 10_000_000;

type StoredRun = Omit<Run, "sources"> & { sources: number[] };

interface TraceFile {
  format: string;
  version: number;
  /** Runs mostly see the same files, so they share these. */
  sources: SourceVersion[];
  runs: StoredRun[];
  /** In a file that is made to be carried elsewhere: the texts of the sources. */
  texts?: readonly string[];
}

export class NewerTraceError extends Error {}

export function encodeTrace(runs: readonly Run[], texts?: readonly string[]): Buffer {
  const sources = new Table<SourceVersion>();
  const places = new Map<SourceVersion, number>();
  const placeOf = (source: SourceVersion): number => sources.place(JSON.stringify(source), () => source);
  const stored = runs.map((run) => ({ ...run, sources: run.sources.map((one) => getOrCreate(places, one, placeOf)) }));
  const file: TraceFile = { format: FORMAT, version: VERSION, sources: sources.values, runs: stored, texts };
  return gzipSync(JSON.stringify(file), { level: 3 });
}

/** Throws NewerTraceError, or for a damaged file any other error. */
export function decodeTrace(bytes: Uint8Array): Run[] {
  return decodeWithTexts(bytes).runs;
}

export function decodeWithTexts(bytes: Uint8Array): { runs: Run[]; texts: readonly string[] } {
  const file = JSON.parse(gunzipSync(bytes, { maxOutputLength: MAX_JSON_BYTES }).toString()) as TraceFile;
  expect(file.format === FORMAT && Number.isInteger(file.version));
  if (file.version > VERSION)
    throw new NewerTraceError(`it has format ${file.version}, and this version reads ${VERSION}`);
  file.sources.forEach(checkSource);
  const { texts = [] } = file;
  expect(texts.every((text) => typeof text === "string"));
  const runs = file.runs.map((stored) => {
    expectPlaces(stored.sources, file.sources);
    const sources = stored.sources.map((place) => file.sources[place]!);
    const run = { ...(file.version === 1 ? fromVersion1(stored) : stored), sources };
    checkRun(run);
    if (!run.libraryReads) for (const test of run.tests) test.id = withoutGroup(test.id);
    return run;
  });
  return { runs, texts };
}

function fromVersion1(stored: StoredRun): StoredRun {
  const { python, pytest, ...rest } = stored as StoredRun & { python: string; pytest: string };
  return { ...rest, suite: { runner: "pytest", folder: "" }, platformVersion: python, runnerVersion: pytest };
}

// Checked by hand: a schema library cannot see that a number points into a table, and is slow on millions of them.
function expect(condition: boolean): void {
  if (!condition) throw new Error("its content is not that of a trace");
}

function expectText(...values: unknown[]): void {
  expect(values.every((value) => typeof value === "string"));
}

/** A text can be taken apart like a list, so that alone shows nothing. */
function expectRows(rows: readonly unknown[]): void {
  expect(rows.every(Array.isArray));
}

function expectPlaces(places: readonly number[], table: readonly unknown[], lowest = 0): void {
  expect(Array.isArray(table) && places.every((at) => Number.isInteger(at) && at >= lowest && at < table.length));
}

function expectLines(lines: readonly number[]): void {
  expect(lines.every((line) => Number.isInteger(line) && line >= -1 && line <= MAX_LINE));
}

/** These paths are read later, and a trace may come from anywhere. */
function expectInsideRoot(path: string): void {
  expect(!isAbsolute(path) && !path.split(/[\\/]/).includes(".."));
}

function checkSource({ path, hash, symbols, weights = [], executable = [] }: SourceVersion): void {
  expectText(path, hash);
  expectRows(symbols);
  for (const [name, symbolHash, startLine, endLine] of symbols) {
    expectText(name, symbolHash);
    expectLines([startLine, endLine]);
  }
  expectLines(executable);
  expect(weights.every(Number.isInteger));
}

function checkRun(run: Run): void {
  expect(new Date(run.endedAt).toISOString() === run.endedAt);
  expectText(run.suite.runner, run.suite.folder, run.platformVersion, run.runnerVersion);
  expectInsideRoot(run.suite.folder);
  if (!RUNNER_NAMES.includes(run.suite.runner)) throw new NewerTraceError("it is of a runner that this version lacks");
  for (const rows of [run.configuration, run.dataFiles, run.symbols, run.calls, run.blocks]) expectRows(rows);
  expect([run.tests, run.shared, run.listings].every(Array.isArray));
  for (const [path, hash] of [...run.configuration, ...run.dataFiles]) {
    expectText(path, hash);
    expectInsideRoot(path);
  }
  for (const names of [run.libraryReads, run.sourceReaders])
    expect((names ?? []).every((name) => typeof name === "string"));
  for (const [source, symbol] of run.symbols) expectPlaces([symbol], run.sources[source]!.symbols);
  for (const [from, to, anchor, offset] of run.calls) {
    expectPlaces([from, to, anchor], run.symbols);
    expectLines([offset]);
  }
  for (const [symbol, ...offsets] of run.blocks) {
    expectPlaces([symbol], run.symbols);
    expectLines(offsets);
  }
  for (const { id, file, outcome, durationMs, symbol, container, fixtures, phases } of run.tests) {
    expectText(id, file, ...fixtures.flatMap(([name, scope]) => [name, scope]));
    expect(["passed", "failed", "skipped"].includes(outcome) && Number.isFinite(durationMs));
    expectPlaces([symbol, container, ...fixtures.map((fixture) => fixture[2])], run.symbols, -1);
    for (const activity of Object.values(phases)) checkActivity(run, activity);
  }
  for (const { kind, name, activity } of run.shared) {
    expectText(kind, name);
    checkActivity(run, activity);
  }
  for (const { collector, names = [] } of run.listings) {
    expect(typeof collector === "string" && names.every((name) => typeof name === "string"));
  }
}

function checkActivity(run: Run, { ran, calls, blocks, files, uses, requests = [] }: Activity): void {
  expect(requests.every((request) => typeof request === "string"));
  expectPlaces(ran, run.symbols);
  expectPlaces(blocks, run.blocks);
  expectPlaces(files, run.dataFiles);
  expectPlaces(uses, run.shared);
  const isValid = (value: number, at: number): boolean =>
    Number.isInteger(value) && value >= 0 && (at % 2 === 1 || value < run.calls.length);
  expect(calls.length % 2 === 0 && calls.every(isValid));
}
