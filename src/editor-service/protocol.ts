// The calls between the extension host and the engine's process. Nothing under host/ imports `vscode`.
import type { Project } from "../graph/project";
import type { Engine, EngineOptions } from "../engine/engine-api";
import type { ErrorCode } from "../model/errors";
import type { Progress, TaskOptions } from "../model/progress";
import type { QUERIES } from "./queries";

/** The first argument of every query. */
export interface QueryContext extends TaskOptions {
  engine: Engine;
  project: Project;
  /** Has the editor ask its questions again, after a change that the engine itself does not see. */
  announceChange: () => void;
}

type Queries = typeof QUERIES;
export type QueryName = keyof Queries;
export type QueryArguments<Name extends QueryName> = Queries[Name] extends (
  context: QueryContext,
  ...args: infer Arguments
) => unknown
  ? Arguments
  : never;
export type QueryResult<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;

export type HostOptions = Omit<EngineOptions, "onNotice">;

/** An error loses its class and fields on the way between processes, so it travels as a value. */
export type Outcome =
  { ok: true; value: unknown } | { ok: false; code: ErrorCode; message: string; details: Record<string, unknown> };

export interface HostFunctions {
  ask(task: number, name: QueryName, args: unknown[]): Promise<Outcome>;
  cancel(task: number): void;
}

export interface HostEvents {
  progress(task: number, progress: Progress): void;
  /** The graph, the configuration, the traces or the commits are not what they were. */
  changed(): void;
  /** The folder of traces was written to, perhaps from a terminal. */
  tracesWritten(): void;
  notice(message: string): void;
}
