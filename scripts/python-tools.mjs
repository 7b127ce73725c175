// Installs the Python tools and test environments into .tools. `node scripts/python-tools.mjs` installs them all.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { main, repoRoot, run } from "./commands.mjs";
import { findMicromamba } from "./micromamba.mjs";

const OLDEST_PYTHON = "3.9";
const NEWEST_PYTHON = "3.14";
const LINTERS = ["ruff==0.17.8", "mypy==1.19.1", "pytest==8.4.2"];
const TEST_PACKAGES = ["pytest-xdist==3.8.0", "pytest-cov==7.0.0", "debugpy==1.8.17"];

/** @param {string} name @returns {string} */
export function toolFolder(name) {
  mkdirSync(join(repoRoot, ".tools"), { recursive: true });
  return join(realpathSync(join(repoRoot, ".tools")), name);
}

/** @param {string} program @param {string[]} args @returns {void} */
function runQuietly(program, args) {
  run(program, args, { stdio: ["ignore", "ignore", "inherit"] });
}

/** @param {string} environment @param {string} name @returns {string} */
function programIn(environment, name) {
  return process.platform === "win32" ? join(environment, "Scripts", `${name}.exe`) : join(environment, "bin", name);
}

/** @param {string} python @returns {string | undefined} Such as "3.12", or nothing if it does not start. */
function versionOf(python) {
  return /^Python (3\.\d+)/.exec(String(spawnSync(python, ["--version"]).stdout))?.[1];
}

/**
 * Fills the folder anew unless it was completed with the same recipe.
 * @param {string} folder @param {string} recipe @param {() => void} install @returns {void}
 */
export function installOnce(folder, recipe, install) {
  const receipt = join(folder, ".installed");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === recipe) return;
  console.error(`Installing ${recipe} into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  install();
  writeFileSync(receipt, recipe);
}

/** @returns {string} */
export function pythonOnPath() {
  const found = ["python3", "python"].find((name) => Number(versionOf(name)?.slice(2)) >= 9);
  if (!found) throw new Error(`Python ${OLDEST_PYTHON} or newer is needed. Install it and put it on PATH.`);
  return found;
}

/**
 * An interpreter of that version from conda-forge. Without micromamba it is the one on PATH that comes nearest.
 * @param {string} version @returns {string}
 */
export function installPython(version) {
  const micromamba = findMicromamba();
  if (!micromamba) return versionOf(`python${version}`) ? `python${version}` : pythonOnPath();
  const folder = toolFolder(`python-${version}`);
  installOnce(folder, `python=${version}`, () =>
    runQuietly(micromamba, ["create", "-qy", "-p", folder, "-c", "conda-forge", `python=${version}`]),
  );
  return process.platform === "win32" ? join(folder, "python.exe") : join(folder, "bin", "python");
}

/**
 * A virtual environment in .tools with these packages.
 * @param {string} name @param {string} basePython @param {string[]} packages @returns {string} Its interpreter.
 */
export function installEnvironment(name, basePython, packages) {
  const folder = toolFolder(name);
  const python = programIn(folder, "python");
  installOnce(folder, packages.join(" "), () => {
    runQuietly(basePython, ["-m", "venv", folder]);
    runQuietly(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...packages]);
  });
  return python;
}

/** @returns {{ruff: string, mypy: string}} The programs. Run them in the repository: ruff.toml and mypy.ini list the files. */
export function installPythonLinters() {
  installEnvironment("python-linters", pythonOnPath(), LINTERS);
  const folder = toolFolder("python-linters");
  return { ruff: programIn(folder, "ruff"), mypy: programIn(folder, "mypy") };
}

/**
 * An environment with pytest, pytest-xdist, pytest-cov and debugpy.
 * @param {string} [version] @returns {{python: string, version: string}} The version is the one that could be had.
 */
export function installTestPython(version = NEWEST_PYTHON) {
  const base = installPython(version);
  const actual = versionOf(base) ?? version;
  // pytest 9 dropped Python 3.9, so the two ends also cover two major versions of pytest.
  const pytest = actual === OLDEST_PYTHON ? "pytest==8.4.2" : "pytest==9.0.2";
  return { python: installEnvironment(`pytest-${actual}`, base, [pytest, ...TEST_PACKAGES]), version: actual };
}

/**
 * The oldest and the newest, or those that CALLWEAVE_TEST_PYTHONS lists, such as "3.10,3.12".
 * @returns {{python: string, version: string}[]}
 */
export function installTestPythons() {
  const versions = process.env.CALLWEAVE_TEST_PYTHONS?.split(",") ?? [OLDEST_PYTHON, NEWEST_PYTHON];
  return [
    ...new Map(versions.map((version) => installTestPython(version)).map((found) => [found.version, found])).values(),
  ];
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  void main(() => {
    for (const { python, version } of installTestPythons()) console.log(`Python ${version}: ${python}`);
    console.log(`Linters: ${Object.values(installPythonLinters()).join(", ")}`);
  });
}
