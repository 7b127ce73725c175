/**
 * One small project for each runner. A test calls `begin`, then the one of `step0` to `step4` that STEP names, then
 * `finish`, so its trace shows which run it is from and whether it is whole.
 */
import { delimiter } from "node:path";
import { installTestPython } from "../../scripts/python-tools.mjs";
import { installDjango, installScriptRunners } from "../../scripts/runner-tools.mjs";

export const STEPS = 5;
export const TEST_FILES = 6;
export const TESTS = ["first", "second"];

export interface KillProject {
  files: Record<string, string>;
  /** What `node_modules` links to. */
  modules?: string;
  env?: Record<string, string>;
  /** The arguments of `trace` that run one of the test files. */
  argumentsFor(file: number): string[];
}

const upTo = (count: number): number[] => [...Array(count).keys()];
const FUNCTIONS = ["begin", "finish", ...upTo(STEPS).map((step) => `step${step}`)];

const PYTHON_WORK = `import os

${FUNCTIONS.map((name) => `def ${name}():\n    return 1\n`).join("\n")}
def work(test):
    begin()
    if os.environ.get("KILL_IN_TEST") == test:
        os.kill(int(os.environ.get(os.environ["KILL_PID_IN"], os.getpid())), 9)
    globals()["step" + os.environ["STEP"]]()
    finish()
`;

const PYTHON_TESTS = `import unittest
from work import work

class Case(unittest.TestCase):
${TESTS.map((name) => `    def test_${name}(self):\n        work("${name}")\n`).join("\n")}`;

const MANAGE = `import sys
from django.conf import settings
from django.core.management import execute_from_command_line

settings.configure()
execute_from_command_line(sys.argv)
`;

const SCRIPT_WORK = `${FUNCTIONS.map((name) => `function ${name}() {\n  return 1;\n}\n`).join("")}
function work(test) {
  begin();
  if (process.env.KILL_IN_TEST === test) process.kill(Number(process.env[process.env.KILL_PID_IN] ?? process.pid), "SIGKILL");
  [${FUNCTIONS.slice(2).join(", ")}][process.env.STEP]();
  finish();
}
`;

function pythonProject(runner: string, python: string, files: Record<string, string> = {}): KillProject {
  const tests = upTo(TEST_FILES).map((file): [string, string] => [`test_part${file}.py`, PYTHON_TESTS]);
  const ending = runner === "pytest" ? ".py" : "";
  return {
    files: { "work.py": PYTHON_WORK, ...Object.fromEntries(tests), ...files },
    env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
    argumentsFor: (file) => ["--runner", runner, "--python", python, "--", `test_part${file}${ending}`],
  };
}

function scriptProject(runner: string, script: string, header = ""): KillProject {
  const { modules, nodeFolder } = installScriptRunners();
  const isModule = header.startsWith("import");
  const load = isModule ? 'import { work } from "./work.js";' : 'const { work } = require("./work.js");';
  const text = [header, load, ...TESTS.map((name) => `it("${name}", () => {\n  work("${name}");\n});`)].join("\n");
  return {
    files: {
      "package.json": JSON.stringify({ type: isModule ? "module" : "commonjs", scripts: { test: script } }),
      "work.js": `${SCRIPT_WORK}${isModule ? "export { work };" : "module.exports = { work };"}\n`,
      ...Object.fromEntries(upTo(TEST_FILES).map((file) => [`part${file}.test.js`, text])),
    },
    modules,
    env: { PATH: [nodeFolder, process.env.PATH].join(delimiter) },
    argumentsFor: (file) => ["--runner", runner, "--", `part${file}.test.js`],
  };
}

export const PROJECTS = {
  pytest: () => pythonProject("pytest", installTestPython().python, { "pytest.ini": "[pytest]\n" }),
  unittest: () => pythonProject("unittest", installTestPython().python),
  django: () => pythonProject("django", installDjango(), { "manage.py": MANAGE }),
  vitest: () => scriptProject("vitest", "vitest run", 'import { it } from "vitest";'),
  jest: () => scriptProject("jest", "jest"),
  mocha: () => scriptProject("mocha", "mocha"),
  node: () => scriptProject("node", "node --test", 'const { it } = require("node:test");'),
};
