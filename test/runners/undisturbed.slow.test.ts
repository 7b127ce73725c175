import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { INSTALL_TIMEOUT_MS } from "../runtime/support";
import { TestRepository } from "../support/git";
import { runners, ScriptWorkspace } from "./script-projects";

const SHAPES = `import { fetchRate } from "./rates";

export const area = (side: number) => (side > 0 ? side * side : 0);

export async function cost(side: number, extra?: number) {
  if (side > 100) throw new Error("too large");
  for (const each of [1, 2]) side += each - 1.5;
  return (await fetchRate()) * area(side) + (extra ?? 0);
}

export function after(delay: number, action: () => void) {
  setTimeout(action, delay);
}

export function never() {
  return 1;
}
`;

const TESTS = `import { after, area, cost } from "./shapes";

API.mock("./rates", () => ({ fetchRate: async () => 2 }));

it.each([1, 2])("area of %i", (side) => {
  expect(area(side)).toMatchSnapshot();
});
it("costs", async () => { expect(await cost(2)).toMatchInlineSnapshot(); });
it("waits", () => {
  API.useFakeTimers();
  const action = API.fn();
  after(1000, action);
  API.runAllTimers();
  API.useRealTimers();
  expect(action).toHaveBeenCalled();
});
`;

const CASES = [
  {
    runner: "vitest",
    program: "vitest/vitest.mjs",
    api: "vi",
    files: { "vitest.config.mjs": "export default { test: { globals: true } };" },
    coverage: ["v8", ...(process.env.CALLWEAVE_TEST_RUNNERS ? ["istanbul"] : [])].map((provider) => [
      "--coverage.enabled",
      `--coverage.provider=${provider}`,
      "--coverage.reporter=json-summary",
    ]),
  },
  {
    runner: "jest",
    program: "jest/bin/jest.js",
    api: "jest",
    files: {
      "jest.config.json": '{"prettierPath":null}',
      ".babelrc": '{"presets":[["@babel/preset-env",{"targets":{"node":"20"}}],"@babel/preset-typescript"]}',
    },
    coverage: [["--coverage", "--coverageReporters=json-summary"]],
  },
];

for (const { runner, program, api, files, coverage } of CASES) {
  describe(`${runner}, with mocks, fake timers and snapshots`, function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    const project = {
      ...files,
      ".gitignore": "node_modules\ncoverage\n",
      "package.json": "{}",
      "shapes.ts": SHAPES,
      "rates.ts": "export async function fetchRate() {\n  return 1;\n}\n",
      "shapes.test.ts": TESTS.replaceAll("API", api),
    };
    let workspace: ScriptWorkspace;
    before(async () => (workspace = await ScriptWorkspace.with(project)));
    after(() => workspace.close());

    for (const args of coverage) {
      it(`writes the same snapshots and coverage traced as plain: ${args.join(" ")}`, async () => {
        const written = () => {
          const outputs = ["shapes.test.ts", "__snapshots__/shapes.test.ts.snap", "coverage/coverage-summary.json"];
          return outputs.map((file) => workspace.read(file));
        };
        const command = [join(runners().modules, program), ...args];
        const plain = spawnSync("node", command, { cwd: workspace.root, env: workspace.env, encoding: "utf8" });
        assert.equal(plain.status, 0, plain.stdout + plain.stderr);
        const expected = written();
        assert.match(expected[0]!, /toMatchInlineSnapshot\(`8`\)/);
        for (const output of ["__snapshots__", "coverage"]) workspace.remove(output);
        workspace.write(project);
        await workspace.engine.refresh();
        assert.equal((await workspace.trace(args)).tests, 4);
        assert.deepEqual(written(), expected);
      });
    }

    it("selects and runs single tests, and a whole file for a new row of a table", async () => {
      new TestRepository(workspace.root).commit("start");
      await workspace.edit("shapes.ts", "setTimeout(action, delay)", "setTimeout(action, delay + 1)");
      const { status, stdout, stderr } = await workspace.cli(["affected", "--run"]);
      assert.equal(status, 0, stdout + stderr);
      // The other one got its inline snapshot while it was traced.
      assert.match(stderr, /Selected 2 of 4 tests[^]*Traced 2 tests/);
      assert.doesNotMatch(stdout + stderr, /obsolete/);
      await workspace.edit("shapes.test.ts", "[1, 2]", "[1, 2, 3]");
      assert.match((await workspace.cli(["affected", "--run"])).stderr, /Traced 5 tests/);
    });
  });
}

describe("a runner of JavaScript that cannot run", function () {
  this.timeout(INSTALL_TIMEOUT_MS);
  const files = { "package.json": '{"scripts":{"test":"jest"}}', "a.test.js": 'it("a", () => {});\n' };

  it("is named with the fix when it is not installed", async () => {
    const workspace = await ScriptWorkspace.with(files);
    workspace.remove("node_modules");
    const { status, stderr } = await workspace.cli(["trace"]);
    assert.equal(status, 2);
    assert.match(stderr, /jest is not installed for .*npm install/);
  });

  it("shows what is wrong with its configuration", async () => {
    const workspace = await ScriptWorkspace.with({
      ...files,
      "jest.config.js": "module.exports = { preset: 'nowhere' };",
    });
    assert.match((await workspace.trace([], { exitCode: 1 })).warnings.join(), /jest ended before it ran a test/);
  });
});
