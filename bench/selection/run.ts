/**
 * Whether test selection holds the tests that seeded mutations break, on real projects, beside pytest-testmon.
 *
 *     npm run bench:selection -- [--only PART]... [--project NAME]... [--source NAME=FOLDER] [--mutants N] [--seed S]
 *                                [--bodies N] [--timed N] [--keep FOLDER] [--each] [--left-out]
 *
 * The parts are `truth` (only runs the suites, to fill the cache), `traced` and `untraced` (judge the selection with
 * and without a trace), `testmon` and `time`.
 * `--mutants`, `--bodies` and `--timed` count for each project. A project that is not on PyPI is measured when
 * `--source` gives its checkout. `--keep` holds the copies and their traces for next time.
 * With `--left-out`, a mutant is judged by running only the tests that Callweave did not select. That finds the same
 * misses in far less time, but not how many tests the mutant breaks, nor what other selectors miss.
 */
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compareChanges } from "../../src/changes/comparison";
import { selectTests } from "../../src/changes/selection/select-tests";
import { openEngine } from "../../src/engine/engine";
import type { Engine } from "../../src/engine/engine-api";
import { groupBy } from "../../src/model/collections";
import type { PythonCheckout } from "../support/python-projects";
import { type Mutant, mutantsOf, withMutant } from "./mutants";
import {
  describeMutant,
  printLeftOut,
  printResults,
  printTimings,
  type Result,
  SELECTORS,
  type Timing,
} from "./report";
import { type Subject, SUBJECTS } from "./subjects";
import { callweave, commit, trace } from "./traced-checkout";
import { GroundTruth, standsFor } from "./truth";

const PARTS = ["truth", "traced", "untraced", "testmon", "time"];

const { values: options } = parseArgs({
  options: {
    only: { type: "string", multiple: true, default: PARTS },
    project: { type: "string", multiple: true },
    source: { type: "string", multiple: true, default: [] },
    mutants: { type: "string" },
    bodies: { type: "string" },
    "left-out": { type: "boolean", default: false },
    seed: { type: "string", default: "1" },
    timed: { type: "string", default: "12" },
    keep: { type: "string" },
    each: { type: "boolean", default: false },
  },
});

function sourceOf({ name }: Subject): string | undefined {
  return options.source.find((source) => source.startsWith(`${name}=`))?.slice(name.length + 1);
}

function judge(
  selection: string[],
  tests: string[],
  broken?: string[] | null,
): Pick<Result, "share" | "missed" | "leftOut"> {
  const exact = new Set(selection);
  const isSelected = (test: string): boolean => exact.has(test) || selection.some((each) => standsFor(each, test));
  const missed = (broken ?? []).filter((test) => !isSelected(test));
  const leftOut = tests.filter((test) => !isSelected(test));
  return { share: 1 - leftOut.length / tests.length, missed, leftOut };
}

interface Trial {
  subject: Subject;
  checkout: PythonCheckout;
  truth: GroundTruth;
  /** By the name of the selector. */
  engines: Map<string, Engine>;
}

async function judgeMutant(
  { subject, checkout, truth, engines }: Trial,
  mutant: Mutant,
  isRun: boolean,
): Promise<Result[]> {
  const { tests } = await truth.baseline();
  const broken = isRun && !options["left-out"] ? await truth.brokenBy(mutant) : undefined;
  const common = { project: subject.name, group: subject.group, mutant, broken: broken && broken.length };
  const results: Result[] = [];
  let warning = "";
  await withMutant(checkout.root, mutant, async () => {
    for (const [selector, engine] of engines) {
      await engine.refresh();
      const { pytestArguments, warnings } = await compareChanges(engine.project, {}, selectTests);
      results.push({ ...common, selector, ...judge(pytestArguments, tests, broken) });
      warning ||= warnings[0] ?? " ";
    }
  });
  const traced = results.find(({ selector, missed }) => selector === SELECTORS.traced && missed.length > 0);
  if (traced) traced.failingAlone = (await truth.failingAlone(mutant, traced.missed)).failing.length;
  for (const result of isRun && options["left-out"] ? results.slice(0, 1) : []) {
    const alone = result.leftOut.length > 0 ? await truth.failingAlone(mutant, result.leftOut) : undefined;
    result.missed = alone?.failing ?? [];
    result.failingAlone = result.missed.length;
    for (const test of alone?.dependent ?? []) console.error(`Not judged, as it needs the rest of the suite: ${test}`);
  }
  if (options.only.includes("testmon") && (!options["left-out"] || mutant.kind === "body")) {
    const chosen = await truth.chosenByTestmon(mutant);
    results.push({ ...common, selector: SELECTORS.testmon, ...judge(chosen, tests, broken) });
  }
  if (options.each) {
    const shares = results.map(({ share, missed }) => `${(share * 100).toFixed(1)}% missed ${missed.length}`);
    console.error(`${describeMutant(results[0]!)}: broke ${broken?.length ?? "?"}; ${shares.join(", ")}. ${warning}`);
  }
  return results;
}

async function secondsToSelect(checkout: PythonCheckout, store: string, mutant: Mutant): Promise<number> {
  return withMutant(checkout.root, mutant, () => {
    const start = performance.now();
    callweave(checkout, store, "affected");
    return Promise.resolve((performance.now() - start) / 1000);
  });
}

/** A committed copy, as a user has it before an edit. */
function workingCopy(subject: Subject, folder: string): PythonCheckout {
  const receipt = join(folder, "checkout.json");
  if (!existsSync(receipt)) {
    const { env, ...checkout } = subject.checkOut(join(folder, "project"), sourceOf(subject));
    commit({ ...checkout, env });
    writeFileSync(receipt, JSON.stringify({ ...checkout, env: { PYTHONPATH: env.PYTHONPATH } }));
  }
  const kept = JSON.parse(readFileSync(receipt, "utf8")) as PythonCheckout;
  return { ...kept, env: { ...process.env, PYTHONDONTWRITEBYTECODE: undefined, ...kept.env } };
}

async function measure(subject: Subject, scratch: string, results: Result[], timings: Timing[]): Promise<void> {
  const folder = options.keep === undefined ? scratch : join(realpathSync(options.keep), subject.name);
  mkdirSync(folder, { recursive: true });
  const checkout = workingCopy(subject, folder);
  const truth = new GroundTruth(subject, () => subject.checkOut(join(scratch, "suite"), sourceOf(subject)));
  const stores = { traced: join(folder, "traced"), untraced: join(folder, "untraced") };
  const engines = new Map<string, Engine>();
  try {
    const { tests, leftOut, ran } = await truth.baseline();
    const count = Number(options.mutants ?? subject.mutants);
    const { group, places } = subject;
    const bodies = Number(options.bodies ?? subject.bodies);
    const mutants = mutantsOf(checkout, { group, places, bodies, mutants: count, seed: options.seed, ran });
    const needsTrace = options.only.includes("traced") || options.only.includes("time");
    if (needsTrace && !existsSync(join(stores.traced, "traces"))) trace(subject, checkout, stores.traced);
    for (const mutant of options.only.includes("time") ? mutants.slice(0, Number(options.timed)) : []) {
      timings.push({ project: subject.name, seconds: await secondsToSelect(checkout, stores.traced, mutant) });
    }
    if (options.only.every((part) => part === "time")) return;
    for (const part of ["traced", "untraced"] as const) {
      if (!options.only.includes(part)) continue;
      engines.set(SELECTORS[part], await openEngine({ root: checkout.root, store: stores[part] }));
    }
    console.error(
      `${subject.name}: ${tests.length} tests, without ${leftOut.length} functions that do not always pass.`,
    );
    for (const [at, mutant] of mutants.entries()) {
      results.push(...(await judgeMutant({ subject, checkout, truth, engines }, mutant, at < count)));
    }
  } finally {
    truth.close();
    for (const engine of engines.values()) await engine.close();
  }
}

async function main(): Promise<void> {
  const unknown = options.only.find((part) => !PARTS.includes(part));
  if (unknown !== undefined) throw new Error(`${unknown} is not one of ${PARTS.join(", ")}.`);
  const available = SUBJECTS.filter((subject) => !subject.needsSource || sourceOf(subject) !== undefined);
  const [results, timings]: [Result[], Timing[]] = [[], []];
  for (const name of options.project ?? available.map((subject) => subject.name)) {
    const subject = SUBJECTS.find((each) => each.name === name);
    if (!subject) throw new Error(`${name} is not one of ${SUBJECTS.map((each) => each.name).join(", ")}.`);
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), "callweave-selection-")));
    try {
      await measure(subject, scratch, results, timings);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
  const print = options["left-out"] ? printLeftOut : printResults;
  for (const ofGroup of groupBy(results, ({ group }) => group).values()) print(ofGroup);
  if (timings.length > 0) printTimings(timings);
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
