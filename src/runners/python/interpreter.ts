import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import which from "which";
import { CallweaveError } from "../../model/errors";
import { isFile, startProgram, storeAliasOnPath } from "../../platform/programs";

const OLDEST_MINOR_VERSION = 9;
/** Generous, for a cold disk or a virus scanner. */
const PROBE_TIMEOUT_MS = 60_000;
/** Valid in every Python. It goes in on stdin: a batch file, as pyenv's is on Windows, cannot pass on a line break. */
const PROBE = `import sys
try:
    from importlib.util import find_spec
    found = [name for name in ("pytest", "pytest_django", "django", "unittest") if find_spec(name)]
except ImportError:
    found = []
print("\\ncallweave %d %d %s" % (sys.version_info[0], sys.version_info[1], ",".join(found)))`;
const NAMED = { byUser: "as chosen", byEditor: "selected in the Python extension" };
const ACTIVE = "the active environment";

export interface InterpreterChoice {
  /** From `--python` or the setting: a program, a name on PATH or an environment's folder. */
  python?: string;
  /** The Python extension's choice for the folder. */
  editorPython?: string;
  /** The environment to run in. The default is this process's. */
  env?: Record<string, string | undefined>;
}

export interface Interpreter {
  path: string;
  /** How it was found, as the end of a sentence. */
  origin: string;
}

type Environment = NonNullable<InterpreterChoice["env"]>;

/**
 * The first interpreter that the user chose or the project has. One without the package is an error, never passed over.
 * @param folder That of the suite, which may have an environment of its own.
 */
export async function findInterpreter(
  root: string,
  choice: InterpreterChoice = {},
  { needs = "pytest", folder = "" } = {},
): Promise<Interpreter> {
  const env = choice.env ?? process.env;
  const interpreter = await locate(root, folder, choice, env);
  const { path, origin } = interpreter;
  const answer = /^callweave (\d+) (\d+) ([\w,]*)/m.exec(await outputOf(path, ["-B", "-"], root, env, PROBE));
  const chooseAnother = "choose another with --python or the callweave.python setting";
  if (!answer)
    throw new CallweaveError(
      "ENVIRONMENT",
      `${path} (${origin}) does not start as Python. Repair it, or ${chooseAnother}.`,
    );
  const [major, minor] = [Number(answer[1]), Number(answer[2])];
  if (major < 3 || minor < OLDEST_MINOR_VERSION) {
    const problem = `${path} (${origin}) is Python ${major}.${minor}`;
    throw new CallweaveError(
      "ENVIRONMENT",
      `${problem}. Tracing needs 3.${OLDEST_MINOR_VERSION} or newer: ${chooseAnother}.`,
    );
  }
  if (!answer[3]!.split(",").includes(needs)) {
    const fix = `Run \`${installCommand(root, interpreter, needs, env)}\`, or ${chooseAnother}.`;
    throw new CallweaveError("ENVIRONMENT", `${needs} is not installed for ${path} (${origin}). ${fix}`);
  }
  return interpreter;
}

/** False too where there is no interpreter to ask. */
export function hasPackage(root: string, choice: InterpreterChoice, needs: string): Promise<boolean> {
  return findInterpreter(root, choice, { needs }).then(
    () => true,
    () => false,
  );
}

async function locate(
  root: string,
  folder: string,
  { python, editorPython }: InterpreterChoice,
  env: Environment,
): Promise<Interpreter> {
  const named = python || editorPython;
  if (named) {
    const path = resolve(root, named.replace(/^~(?=[\\/])/, homedir()));
    const name = /[\\/]/.test(named) ? path : named;
    const found = pythonIn(path) ?? (isFile(path) ? path : (onPath(name, env) ?? aliasOnPath(name, env)));
    if (found) return { path: found, origin: python ? NAMED.byUser : NAMED.byEditor };
    throw new CallweaveError(
      "ENVIRONMENT",
      `There is no Python at ${named}. Give an interpreter or an environment's folder with --python or the callweave.python setting.`,
    );
  }
  // Conda activates its base environment in every shell, which says nothing about this project.
  const isBaseActive = env.CONDA_DEFAULT_ENV === "base";
  const places: [origin: string, find: () => string | undefined | Promise<string | undefined>][] = [
    [ACTIVE, () => pythonIn(env.VIRTUAL_ENV) ?? pythonIn(isBaseActive ? undefined : env.CONDA_PREFIX)],
    ["uv's environment", () => pythonIn(env.UV_PROJECT_ENVIRONMENT && resolve(root, env.UV_PROJECT_ENVIRONMENT))],
    [
      "the project's environment",
      () =>
        [folder, ""]
          .flatMap((home) => [".venv", "venv", "env", ".conda"].map((name) => pythonIn(join(root, home, name))))
          .find(Boolean),
    ],
    ["Poetry's environment", () => poetryPython(root, env)],
    ["the environment named in environment.yml", () => condaPython(root, env)],
    [
      "found on PATH",
      () =>
        (process.platform === "win32" ? ["python", "py"] : ["python3", "python"])
          .map((name) => onPath(name, env))
          .find(Boolean),
    ],
    ["the Microsoft Store's", () => aliasOnPath("python", env)],
  ];
  for (const [origin, find] of places) {
    const path = await find();
    if (path) return { path, origin };
  }
  throw new CallweaveError(
    "ENVIRONMENT",
    "No Python was found. Activate the project's environment, or name its interpreter with --python or the callweave.python setting.",
  );
}

function pythonIn(folder: string | undefined): string | undefined {
  if (!folder) return undefined;
  const names = process.platform === "win32" ? ["Scripts/python.exe", "python.exe"] : ["bin/python", "bin/python3"];
  return names.map((name) => join(folder, name)).find(isFile);
}

function onPath(name: string, env: Environment): string | undefined {
  return which.sync(name, { nothrow: true, path: env.PATH ?? env.Path }) ?? undefined;
}

function aliasOnPath(name: string, env: Environment): string | undefined {
  return storeAliasOnPath(name, env.PATH ?? env.Path);
}

function textOf(path: string): string {
  return isFile(path) ? readFileSync(path, "utf8") : "";
}

function usesPoetry(root: string): boolean {
  return existsSync(join(root, "poetry.lock")) || textOf(join(root, "pyproject.toml")).includes("[tool.poetry");
}

async function poetryPython(root: string, env: Environment): Promise<string | undefined> {
  const poetry = usesPoetry(root) && onPath("poetry", env);
  return poetry ? pythonIn((await outputOf(poetry, ["env", "info", "--path"], root, env)).trim()) : undefined;
}

/** Conda and mamba both list the environments that they make in one file. */
function condaPython(root: string, env: Environment): string | undefined {
  const description = textOf(join(root, "environment.yml")) || textOf(join(root, "environment.yaml"));
  const name = /^\uFEFF?name:\s*["']?([^\s"'#]+)/m.exec(description)?.[1];
  if (!name) return undefined;
  const folders = textOf(join(env.HOME ?? homedir(), ".conda", "environments.txt")).split(/\r?\n/);
  return folders.map((folder) => (basename(folder) === name ? pythonIn(folder) : undefined)).find(Boolean);
}

/** A project's manager fills only its own environment, so it is named only where that is the one that will be used. */
function installCommand(root: string, { path, origin }: Interpreter, name: string, env: Environment): string {
  const isNamed = Object.values(NAMED).includes(origin);
  const isFallback = !isNamed && origin !== ACTIVE;
  const isIn = (folder: string): boolean => pythonIn(resolve(root, folder))?.startsWith(dirname(path) + sep) === true;
  const program = /\s/.test(path) ? `"${path}"` : path;
  if (existsSync(join(root, "uv.lock")))
    return isFallback || isIn(env.UV_PROJECT_ENVIRONMENT ?? ".venv")
      ? "uv sync"
      : `uv pip install --python ${program} ${name}`;
  // Poetry installs into an environment that is active.
  return usesPoetry(root) && (!isNamed || isIn(".venv")) ? "poetry install" : `${program} -m pip install ${name}`;
}

/** Empty when the program fails. */
function outputOf(program: string, args: string[], cwd: string, env: Environment, input = ""): Promise<string> {
  return new Promise((resolve) => {
    const child = startProgram(program, args, {
      cwd,
      env: { ...env, PYTHONIOENCODING: "utf-8" },
      timeout: PROBE_TIMEOUT_MS,
    });
    let output = "";
    child.stdin!.on("error", () => undefined).end(input);
    child.stderr!.resume();
    child.stdout!.setEncoding("utf8").on("data", (text: string) => (output += text));
    child.on("error", () => resolve("")).on("close", (status) => resolve(status === 0 ? output : ""));
  });
}
