import { resolve } from "node:path";
import type { Engine } from "../engine/engine-api";
import { CallweaveError } from "../model/errors";
import { counted } from "../model/wording";
import { pathWithin, realRoot } from "../platform/project-root";
import { ingestRun } from "../runtime/ingest/ingest-run";
import { prepareRun, type TraceRequest } from "../runtime/launch/prepare";
import { discardRun } from "../runtime/launch/run-folder";
import { runPytest } from "../runtime/launch/run-pytest";
import { notice, warn } from "./output";

/** pytest's exit code when it had nothing to run. */
const NO_TESTS = 5;

/** Runs pytest in this terminal under the tracer, stores the trace, and returns pytest's exit code, unless it dropped a test. */
export async function traceTests(engine: Engine, request: TraceRequest): Promise<number> {
  const { project } = engine;
  // Paths among pytest's arguments are relative to where the user stands, or else to the project that --root names.
  const here = realRoot(process.cwd());
  const cwd = pathWithin(project.root, here) === undefined ? project.root : here;
  const python =
    request.python && /[\\/]/.test(request.python) && !request.python.startsWith("~")
      ? resolve(request.python)
      : request.python;
  const run = await prepareRun(project, { cwd, ...request, python });

  // This process outlives an interruption, to store the tests that finished. A terminal tells pytest by itself.
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => {
    if (signal !== "SIGINT" || !(process.stdin.isTTY || process.stderr.isTTY)) interruption.abort();
  };
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, interrupt);
  try {
    const exitCode = await runPytest(run, { signal: interruption.signal });
    await engine.refresh();
    const { tests, edges, warnings, dropped, ignored } = ingestRun(project, run.handle);
    warnings.forEach(warn);
    notice(`Traced ${counted(tests, "test")} and ${counted(edges, "call edge")}.`);
    if (![0, NO_TESTS].includes(exitCode)) return exitCode;
    if (dropped.length > 0) {
      const fix =
        "Run `callweave trace` to list the tests anew. A hook that removes tests must pass them to pytest_deselected.";
      throw new CallweaveError("ENVIRONMENT", `${counted(dropped.length, "selected test")} did not run. ${fix}`);
    }
    return ignored > 0 ? 0 : exitCode;
  } finally {
    discardRun(run.handle);
    for (const signal of signals) process.off(signal, interrupt);
  }
}
