import type { Command } from "commander";
import { describeProblem } from "../config/load-config";
import type { Engine, EngineOptions, UpdateSummary } from "../engine/engine-api";
import { CallweaveError } from "../model/errors";
import { findProjectRoot, isTooBroad } from "../platform/project-root";
import { expectBriefWork } from "../platform/v8-flags";
import type { CommonOptions } from "./options";
import { clearStatusLine, notice, warn } from "./output";
import { showProgress } from "./progress";

export interface EngineUse extends Partial<EngineOptions> {
  /** Leaves the store as it is instead of bringing it up to date first. */
  asIs?: boolean;
  /** For a command that reports the configuration's problems itself. */
  quietConfig?: boolean;
  /** For a command that works long enough to gain from optimised wasm. */
  isLong?: boolean;
}

export function rootOf(command: Command): string {
  const { root } = command.optsWithGlobals<CommonOptions>();
  if (root !== undefined) return root;
  const around = findProjectRoot(process.cwd());
  if (!isTooBroad(around)) return around;
  throw new CallweaveError("INVALID_SOURCE", `${around} is not a project. Go to a project's folder, or pass --root.`);
}

/** Opens the root that the command line names, brings its graph up to date, runs the action, and saves. */
export async function withEngine<Result>(
  command: Command,
  action: (engine: Engine, update: UpdateSummary | undefined) => Result | Promise<Result>,
  { asIs, quietConfig, isLong, root: givenRoot, ...options }: EngineUse = {},
): Promise<Result> {
  const root = givenRoot ?? rootOf(command);
  const { store } = command.optsWithGlobals<CommonOptions>();
  expectBriefWork(!isLong);
  const { openEngine } = await import("../engine/engine");
  const engine = await openEngine({ root, store, onNotice: notice, ...options });
  try {
    const update = asIs ? undefined : await engine.refresh({ onProgress: showProgress });
    clearStatusLine();
    if (!quietConfig) engine.project.config.problems.forEach((problem) => warn(describeProblem(problem)));
    return await action(engine, update);
  } finally {
    clearStatusLine();
    await engine.close();
    expectBriefWork(false);
  }
}
