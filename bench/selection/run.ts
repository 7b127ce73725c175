/**
 * Whether test selection holds the tests that seeded mutations break, on four real projects, beside pytest-testmon.
 *
 *     npm run bench:selection -- [--only PART]... [--project NAME]... [--mutants N] [--seed S] [--timed N] [--each]
 *
 * The parts are `truth` (only runs the suites, to fill the cache), `traced` and `untraced` (judge the selection with
 * and without a trace) and `time` (needs no truth). `--mutants` and `--timed` count for each project.
 */
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compareChanges } from "../../src/changes/comparison";
import { selectTests } from "../../src/changes/selection/select-tests";
import { openEngine } from "../../src/engine/engine";
import type { Engine } from "../../src/engine/engine-api";
import { PYTHON_PROJECTS, type PythonCheckout, type PythonProject } from "../support/python-projects";
import { type Mutant, mutantsOf, withMutant } from "./mutants";
import { describeMutant, printResults, printTimings, type Result, SELECTORS, type Timing } from "./report";
import { callweave, commitAndTrace } from "./traced-checkout";
import { GroundTruth, standsFor } from "./truth";

const PARTS = ["truth", "traced", "untraced", "time"];

const { values: options } = parseArgs({
  options: {
    only: { type: "string", multiple: true, default: PARTS },
    project: { type: "string", multiple: true, default: PYTHON_PROJECTS.map(({ name }) => name) },
    mutants: { type: "string", default: "54" },
    seed: { type: "string", default: "1" },
    timed: { type: "string", default: "12" },
    each: { type: "boolean", default: false },
  },
});

function judge(selection: string[], tests: string[], broken: string[] = []): Pick<Result, "share" | "missed"> {
  const exact = new Set(selection);
  const isSelected = (test: string): boolean => exact.has(test) || selection.some((each) => standsFor(each, test));
  return { share: tests.filter(isSelected).length / tests.length, missed: broken.filter((test) => !isSelected(test)) };
}

/** @param engines By the name of the selector. */
async function judgeMutant(
  project: string,
  mutant: Mutant,
  truth: GroundTruth,
  engines: Map<string, Engine>,
): Promise<Result[]> {
  const [{ tests }, { broken, testmon }] = [await truth.baseline(), await truth.outcomeOf(mutant)];
  const subject = { project, mutant, broken: broken?.length };
  const results: Result[] = [];
  let warning = "";
  await withMutant(truth.checkout.root, mutant, async () => {
    for (const [selector, engine] of engines) {
      await engine.refresh();
      const { pytestArguments, warnings } = await compareChanges(engine.project, {}, selectTests);
      results.push({ ...subject, selector, ...judge(pytestArguments, tests, broken) });
      warning ||= warnings[0] ?? " ";
    }
    const traced = results.find(({ selector, missed }) => selector === SELECTORS.traced && missed.length > 0);
    if (traced) traced.failingAlone = (await truth.failingAlone(traced.missed)).length;
  });
  results.push({ ...subject, selector: SELECTORS.testmon, ...judge(testmon, tests, broken) });
  if (options.each) {
    const shares = results.map(({ share, missed }) => `${Math.round(share * 100)}% missed ${missed.length}`);
    console.error(`${describeMutant(results[0]!)}: broke ${broken?.length}; ${shares.join(", ")}. ${warning}`);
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

async function measure(project: PythonProject, folder: string, results: Result[], timings: Timing[]): Promise<void> {
  const truth = new GroundTruth(project, folder);
  const { checkout } = truth;
  const stores = { traced: join(folder, "traced"), untraced: join(folder, "untraced") };
  const mutants = mutantsOf(project, checkout, options.seed, Number(options.mutants));
  const engines = new Map<string, Engine>();
  if (options.only.some((part) => part !== "truth")) commitAndTrace(project, checkout, stores.traced);
  for (const mutant of options.only.includes("time") ? mutants.slice(0, Number(options.timed)) : []) {
    timings.push({ project: project.name, seconds: await secondsToSelect(checkout, stores.traced, mutant) });
  }
  if (options.only.every((part) => part === "time")) return;
  try {
    for (const part of ["traced", "untraced"] as const) {
      if (!options.only.includes(part)) continue;
      engines.set(SELECTORS[part], await openEngine({ root: checkout.root, store: stores[part] }));
    }
    const { tests, leftOut } = await truth.baseline();
    const unsound = [...leftOut, project.flakyTests ?? []].flat().join(", ");
    console.error(`${project.name}: ${tests.length} tests. Left out: ${unsound || "none"}.`);
    for (const mutant of mutants) results.push(...(await judgeMutant(project.name, mutant, truth, engines)));
  } finally {
    truth.close();
    for (const engine of engines.values()) await engine.close();
  }
}

async function main(): Promise<void> {
  const unknown = options.only.find((part) => !PARTS.includes(part));
  if (unknown !== undefined) throw new Error(`${unknown} is not one of ${PARTS.join(", ")}.`);
  const [results, timings]: [Result[], Timing[]] = [[], []];
  for (const name of options.project) {
    const project = PYTHON_PROJECTS.find((each) => each.name === name);
    if (!project) throw new Error(`${name} is not one of ${PYTHON_PROJECTS.map((each) => each.name).join(", ")}.`);
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "callweave-selection-")));
    try {
      await measure(project, folder, results, timings);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
  if (results.length > 0) printResults(results);
  if (timings.length > 0) printTimings(timings);
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
