import { availableParallelism, cpus } from "node:os";
import { groupBy } from "../../src/model/collections";
import { shortened } from "../../src/model/wording";
import type { Mutant } from "./mutants";

/** How one selector did on one mutant. */
export interface Result {
  project: string;
  group: string;
  mutant: Mutant;
  selector: string;
  /** How many tests it breaks. Null when the suite did not finish, and undefined when it was not run. */
  broken?: number | null;
  /** Of the suite. */
  share: number;
  leftOut: string[];
  missed: string[];
  /** How many of those fail when no other test has run before them. */
  failingAlone?: number;
}

export interface Timing {
  project: string;
  seconds: number;
}

export const SELECTORS = { traced: "Callweave", untraced: "Callweave without a trace", testmon: "pytest-testmon" };
const MISSED_TESTS_SHOWN = 3;

export function describeMutant({ mutant: { kind, file, line, text } }: Result): string {
  return `${file}:${line} ${kind} ${text === "" ? "removed" : `-> ${shortened(text, 40)}`}`;
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

function percent(share: number): string {
  return Number.isNaN(share) ? "-" : `${(share * 100).toFixed(1)}%`;
}

function printTable(header: string[], rows: (string | number)[][]): void {
  for (const row of [header, header.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}

function rowOf([name, results]: [string, Result[]]): (string | number)[] {
  const breaking = results.filter(({ broken }) => broken);
  const judged = results.filter(({ broken }) => broken !== undefined);
  const ofBreaking = (count: number): string => `${count} (${percent(count / breaking.length)})`;
  return [
    name,
    judged.length,
    breaking.length,
    ofBreaking(breaking.filter(({ missed }) => missed.length === 0).length),
    ofBreaking(breaking.filter(({ missed, broken }) => missed.length < broken!).length),
    percent(median(results.filter(({ mutant }) => mutant.kind === "body").map(({ share }) => share))),
    percent(judged.reduce((sum, { share }) => sum + share, 0) / judged.length),
  ];
}

export function printResults(results: Result[]): void {
  const columns = [
    "mutants",
    "break a test",
    "every broken test selected",
    "at least one",
    "median share, bodies",
    "mean share",
  ];
  const own = results.filter(({ selector }) => selector === results[0]!.selector);
  console.log(`\nThe ${results[0]!.group}:\n`);
  printTable(["selector", ...columns], [...groupBy(results, ({ selector }) => selector)].map(rowOf));
  printTable(
    ["project", ...columns],
    [...groupBy(results, ({ project, selector }) => `${project}: ${selector}`)].map(rowOf),
  );
  printTable(["kind", ...columns], [...groupBy(own, ({ mutant }) => mutant.kind)].map(rowOf));
  for (const result of own.filter(({ broken }) => broken === null)) {
    console.log(`Not judged, as the suite did not finish: ${describeMutant(result)}`);
  }
  printMisses(results);
}

/** Only the tests that the first selector left out were run. */
export function printLeftOut(results: Result[]): void {
  const rows = [...groupBy(results, ({ project, selector }) => `${project}: ${selector}`)].map(([name, own]) => {
    const judged = own.filter(({ failingAlone }) => failingAlone !== undefined);
    const bodies = own.filter(({ mutant }) => mutant.kind === "body").map(({ share }) => share);
    const misses = judged.length > 0 ? judged.filter(({ missed }) => missed.length > 0).length : "-";
    return [name, judged.length, misses, bodies.length, percent(median(bodies))];
  });
  printTable(["project", "mutants judged", "with a missed test", "body changes", "their median share"], rows);
  printMisses(results);
}

function printMisses(results: Result[]): void {
  for (const [selector, misses] of groupBy(
    results.filter(({ missed }) => missed.length > 0),
    (each) => each.selector,
  )) {
    console.log(`\nMissed by ${selector}:`);
    for (const miss of misses) {
      const tests = miss.missed.slice(0, MISSED_TESTS_SHOWN).map((test) => shortened(test, 100));
      const alone = miss.failingAlone === undefined ? "" : ` (${miss.failingAlone} still failing when run alone)`;
      console.log(
        `- ${describeMutant(miss)}: ${miss.missed.length} of ${miss.broken ?? "those left out"}${alone}, such as ${tests.join(", ")}`,
      );
    }
  }
}

export function printTimings(timings: Timing[]): void {
  console.log(
    `\n\`callweave affected\` from start to end, on ${availableParallelism()} cores of ${cpus()[0]?.model}:\n`,
  );
  const rows = [...groupBy(timings, ({ project }) => project)].map(([project, runs]) => {
    const seconds = runs.map((run) => run.seconds);
    return [project, runs.length, `${median(seconds).toFixed(2)} s`, `${Math.max(...seconds).toFixed(2)} s`];
  });
  printTable(["project", "runs", "median", "slowest"], rows);
}
