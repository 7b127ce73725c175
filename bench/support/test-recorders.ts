/** Other tools that record what each test runs. Each gets a folder for PYTHONPATH, so that a plain run does not load it. */
import { execFileSync } from "node:child_process";
import { delimiter } from "node:path";
import { installOnce, toolFolder } from "../../scripts/python-tools.mjs";
import type { PythonCheckout } from "./python-projects";

const COVERAGE = "coverage==7.10.7";
const PACKAGES = { testmon: ["pytest-testmon==2.1.3", COVERAGE], "pytest-cov": ["pytest-cov==7.0.0", COVERAGE] };

/** The environment in which the checkout's pytest has the plugin. */
export function envWith(
  plugin: keyof typeof PACKAGES,
  { python, pythonVersion, env }: PythonCheckout,
): PythonCheckout["env"] {
  const folder = toolFolder(`${plugin}-${pythonVersion.split(".", 2).join(".")}`);
  installOnce(folder, PACKAGES[plugin].join(" "), () => {
    execFileSync(python, ["-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, ...PACKAGES[plugin]]);
  });
  // From Python 3.14 on, coverage.py's default way of measuring cannot tell tests apart.
  return { ...env, PYTHONPATH: env.PYTHONPATH + delimiter + folder, COVERAGE_CORE: "ctrace" };
}
