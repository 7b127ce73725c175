// What the engine's process answers to the Testing view.
import assert from "node:assert/strict";
import { QUERIES } from "../../src/editor-service/queries";
import { INSTALL_TIMEOUT_MS, TracedWorkspace } from "../runtime/support";

const PYTHON = {
  "lib.py": "def one():\n    return 1\n\n\ndef two():\n    return 2\n",
  "other.py": "VALUE = 1\n",
  "test_one.py":
    "import unittest\nimport lib\n\nclass One(unittest.TestCase):\n    def test_one(self):\n        lib.one()\n",
  "test_child.py": `import subprocess, sys, unittest

class Child(unittest.TestCase):
    def test_child(self):
        subprocess.run([sys.executable, "-c", "import lib, other; lib.two()"], check=True)
`,
};
const SCRIPTS = {
  "package.json": '{ "scripts": { "test": "node --test" } }',
  "lib.js": "exports.one = () => {\n  return 1;\n};\nexports.two = () => {\n  return 2;\n};\n",
  "other.js": "exports.value = 1;\n",
  "one.test.js": 'const lib = require("./lib");\nrequire("node:test")("one", () => void lib.one());\n',
  "child.test.js": `require("node:test")("child", () => {
  require("node:child_process").execFileSync(process.execPath, ["-e", "require('./other'); require('./lib').two()"]);
});
`,
};

describe("the Testing view's queries", function () {
  this.timeout(INSTALL_TIMEOUT_MS);
  let workspace: TracedWorkspace;
  const context = () => ({ engine: workspace.engine, project: workspace.engine.project, announceChange() {} });
  afterEach(() => workspace.close());

  for (const [runner, files, test, other, lines] of [
    ["pytest", PYTHON, "test_one.py::One::test_one", "test_child.py", [1, 2, 5]],
    ["unittest", PYTHON, "test_one.py::One::test_one", "test_child.py", [1, 2, 5]],
    ["node", SCRIPTS, "one.test.js::one", "child.test.js", [1, 2, 4]],
  ] as const) {
    it(`give a test of ${runner} the same coverage, whatever ran before`, async () => {
      workspace = await TracedWorkspace.create(files);
      workspace.suite = { runner, folder: "" };
      const coverage = async () => {
        await workspace.trace([], { tests: [test] });
        return QUERIES.coverage(context(), [test]);
      };
      const fresh = await coverage();
      assert.deepEqual(fresh.find(({ file }) => file.startsWith("lib."))!.covered, lines);
      assert.equal((await workspace.trace([], { tests: [other] })).tests, 1);
      assert.deepEqual(await coverage(), fresh);
    });
  }

  it("give tests and their groups all their lines, from the first decorator", async () => {
    workspace = await TracedWorkspace.create({
      "package.json": SCRIPTS["package.json"],
      "test_a.py":
        "class TestA:\n    def test_one(self): ...\n    @mark(\n        1)\n    def test_two(self):\n        pass\n",
      "a.test.js":
        'describe("group", () => {\n  it.each([\n    1,\n  ])("each", () => {\n  });\n});\nfunction helper() {}\n',
    });
    const spans = QUERIES.testFiles(context(), new Map()).flatMap(({ content }) => content!.spans);
    assert.deepEqual(spans.map(([id, { startLine, endLine }]) => `${id} ${startLine}-${endLine}`).sort(), [
      "a.test.js::group 1-6",
      "a.test.js::group::each 2-5",
      "test_a.py::TestA 1-6",
      "test_a.py::TestA::test_one 2-2",
      "test_a.py::TestA::test_two 3-6",
    ]);
  });
});
