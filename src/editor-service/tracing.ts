import { findInterpreter, type InterpreterChoice } from "../runners/python/interpreter";
import type { Suite } from "../runners/runner";
import { type Plan, planSuites, type SuiteRequest } from "../runners/suites";
import { type IngestedRun, ingestRun } from "../runtime/ingest/ingest-run";
import { type PreparedRun, prepareRun, type TraceRequest } from "../runtime/launch/prepare";
import type { RunHandle } from "../runtime/launch/run-folder";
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
