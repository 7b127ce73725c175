import assert from "node:assert/strict";
import { Workspace } from "../support/workspace";
import { Committed } from "./support";

const FILES = {
  "pytest.ini": "[pytest]\ntestpaths =\n    tests\n",
  "shapes.py": `class Shape:
    def area(self):
        return 0

    def describe(self):
        return self.area()


class Square(Shape):
    def area(self):
        return 4

    def __repr__(self):
        return "square"


def rates():
    return open("rates.csv").read()
`,
  "rates.csv": "1\n",
  "README.md": "Shapes\n",
  "examples/test_example.py": "from shapes import rates\n\n\ndef test_example():\n    rates()\n",
  "tests/test_shapes.py": `from shapes import Square, rates


class TestSquare:
    def test_describe(self):
        assert Square().describe() == 4


def test_rates():
    assert rates()
`,
  "web/package.json": "{}",
  "web/math.ts": "export const add = (a: number) => a + 1;\nexport function double(a: number) {\n  return a * 2;\n}\n",
  "web/add.test.ts": 'import { add } from "./math";\nit("adds", () => add(1));\n',
  "web/double.test.ts":
    'import { double } from "./math";\ndescribe("double", () => {\n  beforeEach(() => double(1));\n  it("runs", () => {});\n});\n',
};

describe("selecting tests without a trace", () => {
  let project: Committed;
  before(async () => (project = await Committed.of(new Workspace(FILES))));
  afterEach(() => project.restore());
  after(() => project.workspace.close());

  const CASES: [title: string, file: string, from: string, to: string, selected: string[]][] = [
    ["an override", "shapes.py", "return 4", "return 5", ["test_describe"]],
    ["a method that the interpreter calls", "shapes.py", '"square"', '"box"', ["test_describe"]],
    ["a function, within testpaths", "shapes.py", ".read()", ".readline()", ["test_rates"]],
    ["a data file that the code names", "rates.csv", "1", "2", ["test_rates"]],
    ["documentation", "README.md", "Shapes", "Forms", []],
    ["pytest's configuration", "pytest.ini", "[pytest]", "[pytest]\naddopts = -x", ["test_describe", "test_rates"]],
    ["a TypeScript function", "web/math.ts", "a + 1", "a + 2", ["web/add.test.ts"]],
    ["what only a hook calls", "web/math.ts", "a * 2", "a * 3", ["web/double.test.ts"]],
    ["a TypeScript comment", "web/math.ts", "export function", "// Twice.\nexport function", []],
    [
      "a module's own code",
      "web/math.ts",
      "export function",
      "setUp();\nexport function",
      ["web/add.test.ts", "web/double.test.ts"],
    ],
    ["a manifest", "web/package.json", "{}", '{"type":"module"}', ["web/add.test.ts", "web/double.test.ts"]],
  ];
  for (const [title, file, from, to, selected] of CASES) {
    it(`follows a change to ${title}`, async () => {
      project.replace(file, from, to);
      assert.deepEqual(await project.selected(), selected);
    });
  }

  it("selects the importers of a deleted file", async () => {
    project.workspace.remove("web/math.ts");
    project.workspace.remove("shapes.py");
    assert.deepEqual(await project.selected(), [
      "test_describe",
      "test_rates",
      "web/add.test.ts",
      "web/double.test.ts",
    ]);
  });

  it("prints one language's tests, one a line, and says that there is no trace", async () => {
    const { workspace } = project;
    assert.equal((await workspace.cli(["affected"])).stdout, "");
    project.replace("shapes.py", "return 4", "return 5");
    project.replace("web/math.ts", "a + 1", "a + 2");
    const python = await workspace.cli(["affected"]);
    assert.equal(python.stdout, "tests/test_shapes.py::TestSquare::test_describe\n");
    assert.match(python.stderr, /have no trace[^]*Selected 1 of 2 tests[^]*--lang typescript/);
    assert.equal((await workspace.cli(["affected", "--lang", "typescript"])).stdout, "web/add.test.ts\n");
    const { data } = JSON.parse((await workspace.cli(["affected", "--json", "--lang", "typescript"])).stdout);
    assert.deepEqual([data.totals.changed, data.tests.length, data.tests[0].basis], [2, 1, "static"]);
    assert.equal((await workspace.cli(["affected", "--lang", "typescript", "--run"])).status, 2);
  });
});

const SCRIPTS = {
  "lib/limits.ts":
    "export const MAX = 3;\nexport enum Mode {\n  Fast = 1,\n}\nexport class Queue {\n  size = 0;\n  room() {\n    return MAX - this.size;\n  }\n}\n",
  "lib/inline.ts":
    'function half(a: number) {\n  return a / 2;\n}\nexport function untested() {\n  return 1;\n}\nit("halves", () => half(2));\n',
  "plugin/start.ts": "function init() {\n  return 1;\n}\n",
  "plugin/start.test.ts": 'it("has started", () => {});\n',
  "lib/clock.ts": "export function freeze() {\n  return 1;\n}\n",
  "jest.config.js": "module.exports = {};\n",
  "test/queue.ts": 'import { Queue } from "../lib/limits";\nit("has room", () => new Queue().room());\n',
  "test/typed.ts": 'import type { Queue } from "../lib/limits";\nit("is given one", (queue: Queue) => queue.room());\n',
  "test/mode.ts": 'import { fast } from "./helper";\nit("is fast", () => fast());\n',
  "test/helper.ts": 'import { Mode } from "../lib/limits";\nexport function fast() {\n  return Mode.Fast;\n}\n',
  "test/setup.ts": 'import { freeze } from "../lib/clock";\nbeforeEach(() => freeze());\n',
  "tool/build.ts": 'export function lock() {\n  return "tool.lock";\n}\n',
  "tool.lock": "1\n",
};
const QUEUE = ["test/queue.ts", "test/typed.ts"];
const ALL_SCRIPTS = ["lib/inline.ts", "plugin/start.test.ts", "test/mode.ts", ...QUEUE];

describe("selecting test files outside Python", () => {
  let project: Committed;
  before(async () => (project = await Committed.of(new Workspace(SCRIPTS))));
  afterEach(() => project.restore());
  after(() => project.workspace.close());

  const CASES: [title: string, file: string, from: string, to: string, selected: string[]][] = [
    ["a constant", "lib/limits.ts", "= 3", "= 4", QUEUE],
    ["a field", "lib/limits.ts", "= 0", "= 1", QUEUE],
    ["a member of an enum", "lib/limits.ts", "= 1", "= 2", ["test/mode.ts"]],
    ["a helper", "test/helper.ts", "Mode.Fast", "Mode.Fast + 1", ["test/mode.ts"]],
    ["code that has its tests beside it", "lib/inline.ts", "a / 2", "a / 3", ["lib/inline.ts"]],
    ["code that those tests do not reach", "lib/inline.ts", "return 1", "return 2", []],
    ["a file that is used without being loaded", "lib/limits.ts", "= 3;", "= 3;\nrun();", ["test/mode.ts", ...QUEUE]],
    ["a function that the language calls", "plugin/start.ts", "1", "2", ["plugin/start.test.ts"]],
    ["a file that only the runner loads", "test/setup.ts", "beforeEach", "afterEach", ALL_SCRIPTS],
    ["what such a file calls", "lib/clock.ts", "1", "2", ALL_SCRIPTS],
    ["the runner's configuration", "jest.config.js", "{}", "{ bail: 1 }", ALL_SCRIPTS],
    ["a comment in it", "jest.config.js", "{};", "{}; // None.", []],
    ["a lock file, though code names it", "tool.lock", "1", "2", ALL_SCRIPTS],
  ];
  for (const [title, file, from, to, selected] of CASES) {
    it(`follows a change to ${title}`, async () => {
      project.replace(file, from, to);
      assert.deepEqual(await project.selected(), selected);
    });
  }

  it("counts code as covered by the tests beside it", async () => {
    project.replace("lib/inline.ts", "a / 2", "a / 3");
    project.replace("lib/inline.ts", "return 1", "return 2");
    project.replace("lib/inline.ts", "half(2)", "half(4)");
    const { uncovered } = await project.impact();
    assert.deepEqual(
      uncovered.map(({ symbol }) => symbol),
      ["lib/inline.ts::untested"],
    );
  });

  it("takes every test file of a language in which it recognises no test", async () => {
    const scripted = await Committed.of(
      new Workspace({ "one.js": "exports.one = () => 1;\n", "tests/check.js": 'require("../one").one();\n' }),
    );
    scripted.replace("one.js", "1", "2");
    assert.deepEqual(await scripted.selected(), ["tests/check.js"]);
    await scripted.workspace.close();
  });
});
