/**
 * Whether test selection holds the tests that seeded mutations break, on four real projects, beside pytest-testmon.
 *
 *     npm run bench:selection -- [--project NAME]... [--mutants N] [--seed S] [--timed N] [--untraced] [--each]
 *
 * `--mutants` and `--timed` count for each project. `--untraced` also judges selection from the source alone.
 */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compareChanges } from "../../src/analysis/changes/comparison";
import { selectTests } from "../../src/analysis/changes/selection/select-tests";
import { openEngine } from "../../src/engine/engine";
import type { Engine } from "../../src/engine/engine-api";
import { assetPath } from "../../src/platform/assets";
import { PYTHON_PROJECTS, type PythonProject } from "../support/python-projects";
import { mutantsOf, withMutant } from "./mutants";
import { describeMutant, printReport, type Result, type Timing } from "./report";
import { GroundTruth, standsFor } from "./truth";

const { values: options } = parseArgs({
  options: {
    project: { type: "string", multiple: true, default: PYTHON_PROJECTS.map(({ name }) => name) },
    mutants: { type: "string", default: "56" },
    seed: { type: "string", default: "1" },
    timed: { type: "string", default: "12" },
    untraced: { type: "boolean", default: false },
    each: { type: "boolean", default: false },
  },
});

function commitAll(root: string): void {
  const git = (...args: string[]): unknown => execFileSync("git", args, { cwd: root, stdio: "ignore" });
  git("init");
  writeFileSync(join(root, ".git", "info", "exclude"), "__pycache__\n.pytest_cache\n.testmondata*\n");
  git("add", "--all");
  git(
    "-c",
    "user.name=bench",
    "-c",
    "user.email=bench@example.com",
    "-c",
    "commit.gpgSign=false",
    "commit",
    "-m",
    "Release",
  );
}

async function select(engine: Engine): Promise<{ arguments: string[]; warnings: string[] }> {
  await engine.refresh();
  const { pytestArguments, warnings } = await compareChanges(engine.project, {}, selectTests);
  return { arguments: pytestArguments, warnings };
}

async function measure(project: PythonProject, folder: string, results: Result[], timings: Timing[]): Promise<void> {
  const truth = new GroundTruth(project, folder);
  const { root, python, env } = truth.checkout;
  commitAll(root);
  const store = join(folder, "store");
  const callweave = (...args: string[]): void => {
    const command = [assetPath("dist", "cli.js"), "--store", store, ...args];
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: root, env, encoding: "utf8" });
    if (status !== 0) throw new Error(`callweave ${args.join(" ")} exited with ${status}\n${stdout}${stderr}`);
  };
  callweave(
    "trace",
    "--python",
    python,
    "--",
    "-q",
    ...(project.flakyTests ? ["-k", `not ${project.flakyTests}`] : []),
  );
  const traced = await openEngine({ root, store });
  const untraced = options.untraced ? await openEngine({ root, store: join(folder, "empty-store") }) : undefined;
  try {
    const { tests, leftOut } = await truth.baseline();
    console.error(
      `${project.name}: ${tests.length} tests. Left out: ${[...leftOut, project.flakyTests ?? []].flat().join(", ") || "none"}.`,
    );
    const mutants = mutantsOf(project, truth.checkout, options.seed, Number(options.mutants));
    for (const [index, mutant] of mutants.entries()) {
      const { broken, testmon } = await truth.outcomeOf(mutant);
      await withMutant(root, mutant, async () => {
        if (index < Number(options.timed)) {
          const start = performance.now();
          callweave("affected");
          timings.push({ project: project.name, seconds: (performance.now() - start) / 1000 });
        }
        const chosen = await select(traced);
        const selections = {
          callweave: chosen.arguments,
          testmon,
          ...(untraced && { untraced: (await select(untraced)).arguments }),
        };
        const judged = Object.entries(selections).map(([selector, list]) => {
          const exact = new Set(list);
          const isSelected = (test: string): boolean => exact.has(test) || list.some((each) => standsFor(each, test));
          return {
            selector,
            share: tests.filter(isSelected).length / tests.length,
            missed: broken?.filter((test) => !isSelected(test)) ?? [],
          };
        });
        const own = judged.map((each): Result => ({ project: project.name, mutant, broken: broken?.length, ...each }));
        results.push(...own);
        if (!options.each) return;
        const shares = judged.map(
          ({ share, missed }) => `${Math.round(share * 100)}%${missed.length > 0 ? ` (missed ${missed.length})` : ""}`,
        );
        console.error(
          `${describeMutant(own[0]!)}: broke ${broken?.length}, ${shares.join(" ")} ${chosen.warnings[0] ?? ""}`,
        );
      });
    }
  } finally {
    truth.close();
    await traced.close();
    await untraced?.close();
  }
}

async function main(): Promise<void> {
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
  printReport(results, timings);
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
