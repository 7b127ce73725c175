import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync, existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, parse, posix } from "node:path";
import { CallweaveError } from "../../model/errors";
import { assetPath } from "../../platform/assets";
import { pathWithin } from "../../platform/project-root";
import { pythonFiles, type TracedProject } from "../traced-project";
import { fileOfNode } from "../traces/records";
import { findInterpreter, type InterpreterChoice } from "./interpreter";
import { type RunHandle, snapshotOf, STARTING_STATE_FILE, type StartingState } from "./run-folder";

export interface TraceRequest extends InterpreterChoice {
  pytestArgs?: readonly string[];
  /** Node ids, files or folders, relative to the root. Any number: they do not go on the command line. */
  tests?: readonly string[];
  /** Leaves out those of `tests` that pytest is told to ignore, as it does when nobody names them. */
  obeysIgnores?: boolean;
  /** Where pytest runs. The default is the root. */
  cwd?: string;
  /** Turns on what `followTestEvents` reads. */
  events?: boolean;
}

/** Run `python` with `args` in `cwd`, with `env` added to the environment. Then pass `handle` to `ingestRun`. */
export interface PreparedRun {
  python: string;
  /** `-m pytest`, then `pytestArgs`. */
  args: string[];
  /** For a debugger, which is told the module apart from its arguments. */
  pytestArgs: string[];
  cwd: string;
  env: Record<string, string>;
  handle: RunHandle;
}

/** The graph must be up to date: the run is recorded against it. */
export async function prepareRun(
  project: TracedProject & { cacheFolder: string },
  request: TraceRequest = {},
): Promise<PreparedRun> {
  const { root, graph } = project;
  const { tests, obeysIgnores = false, cwd = root, events = false, env = process.env } = request;
  if (tests?.length === 0) throw new CallweaveError("INVALID_ARGUMENT", "The list of tests to run is empty.");
  const state: StartingState = {
    startedAtMs: Date.now(),
    sources: pythonFiles(graph).map((file) => snapshotOf(root, graph, file)),
  };
  const { path: python } = await findInterpreter(root, request);

  const cacheFolder = join(project.cacheFolder, "python");
  forgetTemporaryBytecode(cacheFolder, [root, python]);
  const folder = mkdtempSync(join(tmpdir(), "callweave-run-"));
  // A copy, so that Python writes no bytecode beside the installed plugin.
  cpSync(assetPath("dist", "runtime", "plugin"), join(folder, "plugin"), { recursive: true });
  const sources = state.sources.map(({ path }) => path);
  const settings = { root, sources, cacheFolder, packages: packageNames(sources), tests, obeysIgnores, events };
  writeFileSync(join(folder, "settings.json"), JSON.stringify(settings));
  writeFileSync(join(folder, STARTING_STATE_FILE), JSON.stringify(state));

  // The plugin puts the tests in the folder's place. pytest needs it before then, to find its configuration.
  const target = tests ? [join(root, commonFolder(root, tests))] : [];
  const pytestArgs = ["-p", "callweave_plugin", ...(request.pytestArgs ?? []), ...target];
  const PYTHONPATH = [join(folder, "plugin"), env.PYTHONPATH].filter(Boolean).join(delimiter);
  return { python, args: ["-m", "pytest", ...pytestArgs], pytestArgs, cwd, env: { PYTHONPATH }, handle: { folder } };
}

function commonFolder(root: string, tests: readonly string[]): string {
  const files = [...new Set(tests.map(fileOfNode))].filter((file) => existsSync(join(root, file)));
  let folder = files.length === 1 ? files[0]! : posix.dirname(files[0] ?? ".");
  const holdsAll = (): boolean => files.every((file) => `${file}/`.startsWith(`${folder}/`));
  // pytest refuses a path with a bracket, which it takes for a test's parameters.
  while (folder !== posix.dirname(folder) && (!holdsAll() || folder.includes("["))) folder = posix.dirname(folder);
  return folder;
}

/** The names that the project's code would have if it were installed. */
function packageNames(sources: readonly string[]): string[] {
  const INSTALLABLE = /^(?:(?:.*\/)?(?:src|lib)\/)?(\w+)(?:\/__init__)?\.py$|(?:^|\/)(\w+)\/\2\/__init__\.py$/;
  const names = sources.flatMap((path) => INSTALLABLE.exec(path)?.slice(1).find(Boolean) ?? []);
  return [...new Set(names)].filter((name) => !/^(tests?|conftest|setup|__\w+__)$/.test(name));
}

/** Modules that tests write to temporary folders have a new path on every run, so their bytecode would pile up. */
function forgetTemporaryBytecode(cacheFolder: string, lasting: readonly string[]): void {
  const temporary = realpathSync.native(tmpdir());
  const mirror = join(cacheFolder, "bytecode", temporary.slice(parse(temporary).root.length));
  for (const name of existsSync(mirror) ? readdirSync(mirror) : []) {
    if (lasting.some((path) => pathWithin(join(temporary, name), path) !== undefined)) continue;
    rmSync(join(mirror, name), { recursive: true, force: true, maxRetries: 3 });
  }
}
