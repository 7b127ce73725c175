/**
 * A runner is an adapter. It finds the folders that are set up for it, by reading text alone, and gives the command that
 * starts the project's own copy of it with a tracer inside. The tracer lists and runs the tests that it is asked for,
 * and writes the records of `protocol.ts`. Everything above this folder knows only that.
 */
import type { GraphReader } from "../store/graph-reader";
import type { RunSettings } from "./protocol";
import type { InterpreterChoice } from "./python/interpreter";
import type { RunnerName } from "./runner-names";

export interface ProjectFiles {
  readonly root: string;
  readonly graph: GraphReader;
}

/** One runner in one place. A monorepo has several. */
export interface Suite {
  runner: RunnerName;
  /** Empty for the root, or else ending in `/`. */
  folder: string;
}

export interface Launch extends InterpreterChoice {
  project: ProjectFiles;
  /** That of the suite. */
  folder: string;
  runFolder: string;
  settings: RunSettings;
  /** The user's, for the runner. */
  args: readonly string[];
  /** Where the user stands, for a runner that finds its configuration from there. */
  cwd?: string;
  /** The output goes to a terminal, though not directly. */
  color?: boolean;
  env: Record<string, string | undefined>;
}

/** Run `program` with `args` in `cwd`, with `env` added to the environment. */
export interface Command {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** For Windows, which has no signal to send. Told of it in CALLWEAVE_STOP_FILE, it interrupts itself once that is there. */
  stopFile?: string;
}

export interface Runner {
  name: RunnerName;
  /** The family of languages that it traces. */
  family: string;
  /** The folders that are set up for it. */
  detect(project: ProjectFiles): string[];
  /** Throws, with the cause and the fix, when the runner is missing. */
  command(launch: Launch): Promise<Command>;
  /** Whether a root-relative file decides how all its tests run. */
  isConfiguration(path: string): boolean;
  /** The module that a test file imports when it is written for this runner and no other. */
  module?: string;
  /** The words with which a user asks the runner itself for these tests, from the suite's folder. */
  argumentsFor(tests: readonly string[], folder: string): string[];
}
