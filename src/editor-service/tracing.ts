import { statSync } from "node:fs";
import { findInterpreter, type InterpreterChoice } from "../runners/python/interpreter";
import type { Suite } from "../runners/runner";
import { type Plan, planSuites, type SuiteRequest } from "../runners/suites";
import { type IngestedRun, ingestRun } from "../runtime/ingest/ingest-run";
import { type PreparedRun, prepareRun, type TraceRequest } from "../runtime/launch/prepare";
import { discardRun, filesOfRun, type RunHandle } from "../runtime/launch/run-folder";
import type { QueryContext } from "./protocol";

// `python`, `planTrace` and `prepareTrace` start the project's interpreter, so the editor asks them only in a trusted workspace.

export async function python(
  { project }: QueryContext,
  choice: InterpreterChoice,
  { runner, folder }: Suite,
): Promise<string> {
  return (await findInterpreter(project.root, choice, { needs: runner, folder })).path;
}

export async function planTrace({ engine, project }: QueryContext, request: SuiteRequest): Promise<Plan> {
  await engine.refresh();
  return planSuites(project, request, (file) => project.runtime.suiteOf(file));
}

export async function prepareTrace({ engine, project }: QueryContext, request: TraceRequest): Promise<PreparedRun> {
  await engine.refresh();
  return prepareRun(project, request);
}

export async function finishTrace(
  { engine, project }: QueryContext,
  handle: RunHandle,
  exitCode?: number,
): Promise<IngestedRun> {
  await engine.refresh();
  const ingested = ingestRun(project, handle, exitCode);
  await engine.refresh();
  return ingested;
}

/** For a run whose window went away, perhaps long ago. Returns how many of its tests had finished. */
export async function finishCutOffTrace({ engine, project }: QueryContext, handle: RunHandle): Promise<number> {
  await engine.refresh();
  try {
    // Traces that were made since are newer.
    const lastWrite = Math.max(...filesOfRun(handle, "").map((path) => statSync(path).mtimeMs));
    const { tests } = ingestRun(project, handle, undefined, new Date(lastWrite));
    await engine.refresh();
    return tests;
  } finally {
    discardRun(handle);
  }
}
