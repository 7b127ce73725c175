/** Which of the recorded tests exist today. The others are hidden, not erased: their branch may come back. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../../model/collections";
import { familyOfFile } from "../../runners/project-files";
import { stepsTo } from "../../runners/test-ids";
import { type CurrentRecords, type DatedListing, type InRun } from "../traces/current-records";
import { fileOfNode, symbolsOfRun, type TestRecord } from "../traces/records";
import type { Today } from "./today";

export function presentTests(records: CurrentRecords, today: Today, root: string): InRun<TestRecord>[] {
  const isPresent = ({ run, record }: InRun<TestRecord>): boolean => {
    if (!fileExists(record.file, today, root)) return false;
    const symbols = symbolsOfRun(run);
    if ([record.symbol, record.container].some((place) => place >= 0 && !today.symbol(symbols[place]!))) return false;
    // Only the runner knows which parameters a test has now.
    return stepsTo(record.id).every(({ collector, name }) => {
      const listing = listingFor(collector, records, today);
      // A plugin may add or rename tests after they were listed, so a run's own listing does not speak against it.
      if (!listing?.names || listing.names.has(name) || listing.run.endedAt === run.endedAt) return true;
      return listing.run.endedAt < run.endedAt && listing.fileHash !== today.fileHash(record.file);
    });
  };
  return [...records.tests.values()].filter(isPresent).sort((a, b) => compareText(a.record.id, b.record.id));
}

export function untracedTests(records: CurrentRecords, today: Today, root: string): string[] {
  const untracedIn = (collector: string): string[] => {
    const listing = listingFor(collector, records, today);
    if (!listing) return records.tests.has(collector) ? [] : [collector];
    return listing.record.names?.flatMap((name) => untracedIn(`${collector}::${name}`)) ?? [collector];
  };
  const files = [...records.listings.keys()].filter((collector) => collector === fileOfNode(collector));
  return files
    .filter((file) => fileExists(file, today, root))
    .flatMap(untracedIn)
    .sort();
}

/** That of today's version of the file, or else the newest. */
function listingFor(collector: string, records: CurrentRecords, today: Today): DatedListing | undefined {
  const versions = records.listings.get(collector);
  return versions?.find(({ fileHash }) => fileHash === today.fileHash(fileOfNode(collector))) ?? versions?.[0];
}

/** Doctests may be in a text file, which the graph does not hold. */
function fileExists(file: string, today: Today, root: string): boolean {
  return today.fileHash(file) !== null || (!familyOfFile(file) && existsSync(join(root, file)));
}
