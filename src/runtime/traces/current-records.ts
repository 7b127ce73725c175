/** Merges runs: the newest record of each test, import and collection stands, so a partial run replaces only its part. */
import { appendTo, compareText } from "../../model/collections";
import type { Suite } from "../../runners/runner";
import { fileOfNode, type Listing, type Run, type SharedRecord, type TestRecord } from "./records";

export interface InRun<Record> {
  run: Run;
  record: Record;
}

export interface DatedListing extends InRun<Listing> {
  /** Of the collected file at that time. */
  fileHash: string;
  names?: ReadonlySet<string>;
}

export interface CurrentRecords {
  /** Newest first. */
  runs: Run[];
  tests: Map<string, InRun<TestRecord>>;
  /** Fixtures are left out: each test keeps those of its own run. */
  startup: InRun<SharedRecord>[];
  /** For each collector, the newest listing of each version of its file, newest first. */
  listings: Map<string, DatedListing[]>;
  /** For each test file, the suite that last ran or listed it. */
  suites: Map<string, Suite>;
  /** The files that were there when the whole suite around them was run. */
  offered: Set<string>;
}

export function currentRecords(allRuns: readonly Run[]): CurrentRecords {
  const runs = allRuns.toSorted((a, b) => compareText(b.endedAt, a.endedAt));
  const tests = new Map<string, InRun<TestRecord>>();
  const startup = new Map<string, InRun<SharedRecord>>();
  const listings = new Map<string, DatedListing[]>();
  const suites = new Map<string, Suite>();
  const offered = new Set<string>();
  for (const run of runs) {
    for (const file of [
      ...run.tests.map((test) => test.file),
      ...run.listings.map((one) => fileOfNode(one.collector)),
    ]) {
      if (!suites.has(file)) suites.set(file, run.suite);
    }
    for (const { path } of run.isWhole ? run.sources : []) {
      if (path.startsWith(run.suite.folder)) offered.add(path);
    }
    for (const record of run.tests) if (!tests.has(record.id)) tests.set(record.id, { run, record });
    for (const record of run.shared) {
      if (record.kind !== "fixture" && !startup.has(keyOfShared(record)))
        startup.set(keyOfShared(record), { run, record });
    }
    const hashes = new Map(run.sources.map(({ path, hash }) => [path, hash]));
    for (const record of run.listings) {
      const fileHash = hashes.get(fileOfNode(record.collector)) ?? "";
      if (listings.get(record.collector)?.some((newer) => newer.fileHash === fileHash)) continue;
      appendTo(listings, record.collector, { run, record, fileHash, names: record.names && new Set(record.names) });
    }
  }
  return { runs, tests, startup: [...startup.values()], listings, suites, offered };
}

export function keyOfShared({ kind, name }: SharedRecord): string {
  return `${kind} ${name}`;
}
