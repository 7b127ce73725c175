import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CallweaveError } from "../../model/errors";
import { familyOfFile, filesOfFamily } from "../../runners/project-files";
import { type RunSettings, SETTINGS_FILE } from "../../runners/protocol";
import { RUNNERS } from "../../runners/registry";
import type { Command, Launch, Suite } from "../../runners/runner";
import type { TracedProject } from "../traced-project";
import {
  discardRun,
  newRunHandle,
  type RunHandle,
  snapshotOf,
  STARTING_STATE_FILE,
  type StartingState,
} from "./run-folder";

export interface TraceRequest
  extends
    Partial<Pick<Launch, "python" | "editorPython" | "args" | "cwd" | "color" | "env">>,
    Partial<Pick<RunSettings, "obeysIgnores" | "listsOnly">> {
  suite: Suite;
  /** Ids or files, relative to the root. Any number: they do not go on the command line. */
  tests?: readonly string[];
  /** Turns on what `followTestEvents` reads. */
  events?: boolean;
  /** For a caller that must know the run's folder before it is made. */
  handle?: RunHandle;
}

/** Run the command, then pass `handle` to `ingestRun`. */
export interface PreparedRun extends Command {
  handle: RunHandle;
}

/** The graph must be up to date: the run is recorded against it. */
export async function prepareRun(
  project: TracedProject & { cacheFolder: string },
  request: TraceRequest,
): Promise<PreparedRun> {
  const { root, graph, cacheFolder } = project;
  const { suite, tests, args = [], env = process.env, handle = newRunHandle() } = request;
  const { obeysIgnores = false, listsOnly = false, events = false } = request;
  if (tests?.length === 0) throw new CallweaveError("INVALID_ARGUMENT", "The list of tests to run is empty.");
  const runner = RUNNERS[suite.runner];
  const state: StartingState = {
    startedAtMs: Date.now(),
    suite: { runner: suite.runner, folder: suite.folder },
    tests,
    hasArguments: args.length > 0,
    listsOnly,
    sources: filesOfFamily(graph, runner.family).map((file) => snapshotOf(root, graph, file)),
  };
  const sources = state.sources.map(({ path }) => path);
  const session = suite.runner === "pytest" ? "" : `${suite.folder}${suite.runner}`;
  const routes = graph
    .entryPoints()
    .filter(({ kind, file }) => kind === "route" && familyOfFile(file) === runner.family);
  const routeFrameworks = [...new Set(routes.map(({ framework }) => framework))];
  const wanted = { tests, obeysIgnores, listsOnly, events };
  const settings = { root, runner: runner.name, session, sources, routeFrameworks, cacheFolder, ...wanted };

  mkdirSync(handle.folder, { mode: 0o700 });
  try {
    writeFileSync(join(handle.folder, SETTINGS_FILE), JSON.stringify(settings));
    writeFileSync(join(handle.folder, STARTING_STATE_FILE), JSON.stringify(state));
    const launch = { ...request, project, folder: suite.folder, runFolder: handle.folder, settings, args, env };
    return { ...(await runner.command(launch)), handle };
  } catch (error) {
    discardRun(handle);
    throw error;
  }
}
