import { resolve } from "node:path";
import type { Engine } from "../engine/engine-api";
import { CallweaveError, messageOf } from "../model/errors";
import { counted } from "../model/wording";
import { pathWithin, realRoot } from "../platform/project-root";
import { describeSuite, NO_RUNNER, type RunnerName } from "../runners/runner-names";
import { type Plan, type PlannedSuite, planSuites } from "../runners/suites";
import { ingestRun } from "../runtime/ingest/ingest-run";
import { clearUpIfKilled } from "../runtime/launch/keeper";
import { prepareRun, type TraceRequest } from "../runtime/launch/prepare";
import { discardRun, newRunHandle } from "../runtime/launch/run-folder";
import { runProcess } from "../runtime/launch/run-process";
import { EXIT_CANNOT_RUN } from "./exit";
import { untilInterrupted } from "./interruption";
import { notice, warn } from "./output";

/** The exit code of pytest and unittest when they had nothing to run. */
const NO_TESTS = 5;

export interface TestsRequest {
  runner?: RunnerName;
  python?: string;
  args: string[];
  /** What selection chose. Without them, the whole suites. */
  tests?: string[];
}

/** Paths among a runner's arguments are relative to where the user stands, or else to the project that --root names. */
function placeOf(root: string): { cwd: string; here: string } {
  const cwd = realRoot(process.cwd());
  const inside = pathWithin(root, cwd);
  return inside === undefined ? { cwd: root, here: "" } : { cwd, here: inside && inside !== "." ? `${inside}/` : "" };
}

function interpreterOf({ python }: TestsRequest): string | undefined {
  return python && /[\\/]/.test(python) && !python.startsWith("~") ? resolve(python) : python;
}

export function planTests({ project }: Engine, request: TestsRequest): Promise<Plan> {
  const { runner, args, tests } = request;
  const python = interpreterOf(request);
  const { here } = placeOf(project.root);
  const wishes = { runner, tests, python, here, isForPython: python !== undefined, hasArguments: args.length > 0 };
  return planSuites(project, wishes, (file) => project.runtime.suiteOf(file));
}

/** Runs each suite in this terminal under the tracer, stores the traces, and returns the exit code of the first that failed. */
export async function traceTests(engine: Engine, request: TestsRequest, suites: PlannedSuite[]): Promise<number> {
  if (suites.length === 0) throw new CallweaveError("ENVIRONMENT", NO_RUNNER);
  const common = { args: request.args, python: interpreterOf(request), cwd: placeOf(engine.project.root).cwd };
  const codes: number[] = [];
  await untilInterrupted(async ({ signal, wasInterrupted }) => {
    for (const { tests, ...suite } of suites) {
      if (wasInterrupted()) break;
      if (suites.length > 1) notice(`Running ${describeSuite(suite)}.`);
      try {
        codes.push(await traceSuite(engine, { ...common, suite, tests, obeysIgnores: tests !== undefined }, signal));
      } catch (error) {
        if (suites.length === 1 || !(error instanceof CallweaveError)) throw error;
        warn(messageOf(error));
        // One part of a monorepo is often not installed. That fails only a run that needs its tests.
        if (tests) codes.push(EXIT_CANNOT_RUN);
      }
    }
  });
  if (codes.length === 0) return EXIT_CANNOT_RUN;
  return codes.find((code) => code !== 0 && code !== NO_TESTS) ?? Math.min(...codes);
}

async function traceSuite(engine: Engine, request: TraceRequest, signal: AbortSignal): Promise<number> {
  const { project } = engine;
  const handle = newRunHandle();
  const release = clearUpIfKilled({ folders: [handle.folder] });
  try {
    const exitCode = await runProcess(await prepareRun(project, { ...request, handle }), { signal });
    await engine.refresh();
    const { tests, edges, warnings, dropped, ignored } = ingestRun(project, handle, exitCode);
    warnings.forEach(warn);
    notice(`Traced ${counted(tests, "test")} and ${counted(edges, "call edge")}.`);
    if (![0, NO_TESTS].includes(exitCode)) return exitCode;
    if (dropped.length > 0) {
      const hint =
        request.suite.runner === "pytest" ? " A hook that removes tests must pass them to pytest_deselected." : "";
      const fix = `Run \`callweave trace\` to list the tests anew.${hint}`;
      throw new CallweaveError("ENVIRONMENT", `${counted(dropped.length, "selected test")} did not run. ${fix}`);
    }
    return ignored > 0 ? 0 : exitCode;
  } finally {
    discardRun(handle);
    release();
  }
}
