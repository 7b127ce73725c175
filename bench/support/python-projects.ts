/** Four real projects with their test suites, for the benchmarks that run tests. */
import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { installEnvironment, installPython } from "../../scripts/python-tools.mjs";
import { pypiSource } from "./packages";

export interface PythonProject {
  name: string;
  version: string;
  /** The folder that holds its package, relative to its root. */
  sourceFolder: string;
  /** What it and its tests need, beside pytest. */
  requirements: string[];
  /** Tests whose outcome differs from run to run, as an expression for `-k`. */
  flakyTests?: string;
}

/** A copy of a project that may be changed, and how to run its tests. */
export interface PythonCheckout {
  root: string;
  python: string;
  /** The Python version that could be had. */
  pythonVersion: string;
  /** Makes the tests import the copy's package. */
  env: Record<string, string | undefined>;
}

const PYTEST = "pytest==8.4.2";

export const PYTHON_PROJECTS: readonly PythonProject[] = [
  { name: "click", version: "8.2.1", sourceFolder: "src", requirements: [], flakyTests: "test_echo_via_pager" },
  {
    name: "flask",
    version: "3.1.2",
    sourceFolder: "src",
    requirements: [
      "asgiref==3.9.1",
      "blinker==1.9.0",
      "click==8.2.1",
      "itsdangerous==2.2.0",
      "jinja2==3.1.6",
      "markupsafe==3.0.2",
      "python-dotenv==1.1.1",
      "werkzeug==3.1.3",
    ],
  },
  {
    name: "marshmallow",
    version: "3.21.3",
    sourceFolder: "src",
    requirements: ["packaging==25.0", "pytz==2025.2", "simplejson==3.20.1"],
  },
  { name: "h11", version: "0.16.0", sourceFolder: ".", requirements: [] },
];

/**
 * Copies the project's source release into `folder`. Its environment is made once, in `.tools`, and shared by copies.
 * @param options.packages Further ones to install. They get an environment of their own.
 */
export function checkOutPythonProject(
  project: PythonProject,
  folder: string,
  { pythonVersion = "3.12", packages = [] as string[] } = {},
): PythonCheckout {
  const { name, version, sourceFolder, requirements } = project;
  cpSync(pypiSource(name, version), folder, { recursive: true });
  const environment = ["bench", name, pythonVersion, ...packages].join("-").replace(/[^\w.]+/g, "-");
  // The release is installed too, because tests ask for its version. PYTHONPATH puts the copy before it.
  const all = [PYTEST, `${name}==${version}`, ...requirements, ...packages];
  const python = installEnvironment(environment, installPython(pythonVersion), all);
  const actual = String(spawnSync(python, ["--version"]).stdout)
    .replace("Python", "")
    .trim();
  // Without its bytecode cache plain pytest is slower than users know it, which would flatter every ratio.
  const env = { ...process.env, PYTHONPATH: join(folder, sourceFolder), PYTHONDONTWRITEBYTECODE: undefined };
  return { root: folder, python, pythonVersion: actual, env };
}
