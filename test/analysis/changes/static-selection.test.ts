import assert from "node:assert/strict";
import { Workspace } from "../../support/workspace";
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
