import { type IngestedRun, ingestRun } from "../runtime/ingest/ingest-run";
import { findInterpreter, type InterpreterChoice } from "../runtime/launch/interpreter";
import { type PreparedRun, prepareRun, type TraceRequest } from "../runtime/launch/prepare";
import type { RunHandle } from "../runtime/launch/run-folder";
import type { QueryContext } from "./protocol";

// `python` and `prepareTrace` start the project's interpreter, so the editor asks them only in a trusted workspace.

export async function python({ project }: QueryContext, choice: InterpreterChoice): Promise<string> {
  return (await findInterpreter(project.root, choice)).path;
}

export async function prepareTrace({ engine, project }: QueryContext, request: TraceRequest): Promise<PreparedRun> {
  await engine.refresh();
  return prepareRun(project, request);
}

export async function finishTrace({ engine, project }: QueryContext, handle: RunHandle): Promise<IngestedRun> {
  await engine.refresh();
  const ingested = ingestRun(project, handle);
  await engine.refresh();
  return ingested;
}
