import assert from "node:assert/strict";
import { invocationsIn } from "../../src/runners/scripts/package-scripts";
import { detectSuites, planSuites } from "../../src/runners/suites";
import { type Files, Workspace } from "../support/workspace";

const manifest = (test: string, more = {}) => JSON.stringify({ scripts: { test }, ...more });
const TEST = 'it("a", () => {});\n';
const MONOREPO: Files = {
  "package.json": manifest("turbo test"),
  "api/pytest.ini": "[pytest]\n",
  "api/test_api.py": "def test_a(): ...\n",
  "web/package.json": manifest("vitest"),
  "web/a.test.ts": TEST,
  "libs/old/jest.config.js": "",
  "libs/old/a.test.js": TEST,
  "tool/package.json": "{}",
  "tool/a.test.mjs": `import { it } from "node:test";\n${TEST}`,
  "web/examples/demo/package.json": manifest("mocha"),
  "web/examples/demo/a.test.js": TEST,
};

async function projectOf(files: Files) {
  return (await new Workspace(files).open()).project;
}
const named = (suites: { runner: string; folder: string }[]) => suites.map(({ runner, folder }) => folder + runner);

describe("finding runners", () => {
  it("finds each suite of a monorepo, and none of an example", async () => {
    assert.deepEqual(named(detectSuites(await projectOf(MONOREPO))), [
      "pytest",
      "web/vitest",
      "libs/old/jest",
      "tool/node",
    ]);
  });

  it("runs the packages that a root configuration takes in only once", async () => {
    const files = {
      "vitest.config.ts": 'export default { test: { projects: ["*"] } };',
      "a/package.json": manifest("vitest"),
      "a/a.test.ts": TEST,
    };
    assert.deepEqual(named(detectSuites(await projectOf(files))), ["vitest"]);
  });

  it("gives each test to its own suite, and arguments to pytest or to the suite around the user", async () => {
    const project = await projectOf(MONOREPO);
    const plan = (request: object) => planSuites(project, request, () => undefined);
    const { suites, unplaced } = await plan({ tests: ["web/a.test.ts::a", "tool/a.test.mjs", "e2e/a.spec.ts"] });
    assert.deepEqual(
      [suites.map(({ tests }) => tests), unplaced],
      [[["web/a.test.ts::a"], ["tool/a.test.mjs"]], ["e2e/a.spec.ts"]],
    );
    assert.deepEqual(named((await plan({ hasArguments: true })).suites), ["pytest"]);
    assert.deepEqual(named((await plan({ runner: "jest" })).suites), ["libs/old/jest"]);
    const scripts = await projectOf(
      Object.fromEntries(Object.entries(MONOREPO).filter(([path]) => !path.startsWith("api"))),
    );
    await assert.rejects(
      planSuites(scripts, { hasArguments: true }, () => undefined),
      /several runners.*--runner/,
    );
    assert.deepEqual(
      named((await planSuites(scripts, { hasArguments: true, here: "web/src/" }, () => undefined)).suites),
      ["web/vitest"],
    );
  });

  it("follows a script to the command that starts the runner", () => {
    const scripts = {
      test: "tsc && cross-env TZ=UTC npm run unit -- --bail",
      unit: "nyc --all mocha -r 'a b' test/*.js",
    };
    assert.deepEqual(invocationsIn({ scripts }), [
      { program: "mocha", env: { TZ: "UTC" }, nodeOptions: [], args: ["-r", "a b", { glob: "test/*.js" }, "--bail"] },
    ]);
  });
});
