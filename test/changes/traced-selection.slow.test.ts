import assert from "node:assert/strict";
import { INSTALL_TIMEOUT_MS, PYTEST_ENV, TracedWorkspace } from "../runtime/support";
import { Committed } from "./support";

const FILES = {
  ".gitignore": "__pycache__\n",
  "pytest.ini": "[pytest]\npythonpath = .\n",
  "rates.txt": "3",
  "shop.py": `import functools
from dataclasses import dataclass

RATE = 2
DOUBLE_RATE = RATE * 2
_table = {}


def price(item, discount=0):
    return item * DOUBLE_RATE - discount


def hidden():
    return 1


def load():
    with open("rates.txt") as file:
        return int(file.read())


@functools.cache
def cached_rate():
    return load()


def compute():
    return 7


def lookup(key):
    if key not in _table:
        _table[key] = compute()
    return _table[key]


class Base:
    label = "base"

    def greet(self):
        return self.label


class Child(Base):
    pass


@dataclass
class Point:
    x: int = 0
`,
  "plugins.py": "def register():\n    return 1\n\n\nVALUE = register()\n",
  "tests/conftest.py": "import pytest\n\n\n@pytest.fixture(scope='session')\ndef amount():\n    return 1\n",
  "tests/test_plugins.py": "import plugins\n\n\ndef test_plugin():\n    assert plugins.VALUE\n",
  "tests/test_shop.py": `import pytest

import shop


def test_price(amount):
    assert shop.price(amount) == 4


def test_refused():
    with pytest.raises(TypeError):
        shop.price()


def test_amount(amount):
    assert amount


@pytest.mark.parametrize("name", ["hid" + "den", "compute"])
def test_dynamic(name):
    assert getattr(shop, name)()


def test_cached_first():
    assert shop.cached_rate() == 3


def test_cached_second():
    assert shop.cached_rate() == 3


def test_lookup_first():
    assert shop.lookup(1) == 7


def test_lookup_second():
    assert shop.lookup(1) == 7


def test_greet():
    assert shop.Child().greet() == "base"


def test_point():
    assert shop.Point() == shop.Point(0)
`,
};
const CACHED = ["test_cached_first", "test_cached_second"];
const IN_SHOP = [
  "test_amount",
  ...CACHED,
  "test_dynamic[compute]",
  "test_dynamic[hidden]",
  "test_greet",
  "test_lookup_first",
  "test_lookup_second",
  "test_point",
  "test_price",
  "test_refused",
];
const ALL = [...IN_SHOP, "test_plugin"].sort();

async function tracedProject(files: Record<string, string> = FILES) {
  const workspace = await TracedWorkspace.create(files);
  const project = new Committed(workspace, workspace.engine);
  await workspace.trace();
  const run = () => workspace.cli(["affected", "--run", "--python", workspace.python], { env: PYTEST_ENV });
  return { project, run };
}

describe("selecting tests with a trace", function () {
  this.timeout(INSTALL_TIMEOUT_MS);
  let project: Committed;
  before(async () => ({ project } = await tracedProject()));
  afterEach(() => project.restore());
  after(() => project.workspace.close());

  const CASES: [title: string, file: string, from: string, to: string, selected: string[]][] = [
    ["a comment", "shop.py", "def hidden():", "# Found by name.\ndef hidden():", []],
    ["a function that is called dynamically", "shop.py", "return 1", "return 2", ["test_dynamic[hidden]"]],
    ["a default", "shop.py", "discount=0", "discount=1", ["test_price", "test_refused"]],
    ["a constant behind another", "shop.py", "RATE = 2", "RATE = 3", ["test_price"]],
    ["a class attribute", "shop.py", '"base"', '"other"', ["test_greet"]],
    ["a field that only a library reads", "shop.py", "int = 0", "int = 1", ["test_point"]],
    ["a class by a new override", "shop.py", "    pass", "    def greet(self):\n        return 1", ["test_greet"]],
    ["a class by a deleted method", "shop.py", "    def greet(self):\n        return self.label\n", "", ["test_greet"]],
    ["a decorator", "shop.py", "@functools.cache\n", "", CACHED],
    ["what is behind functools.cache", "shop.py", "int(file", "float(file", CACHED],
    [
      "what is kept in a module's table",
      "shop.py",
      "return 7",
      "return 8",
      ["test_dynamic[compute]", "test_lookup_first", "test_lookup_second"],
    ],
    ["a data file behind a cache", "rates.txt", "3", "4", CACHED],
    [
      "an import that one function needs",
      "shop.py",
      "def hidden():\n    return 1",
      "import math\ndef hidden():\n    return math.e",
      ["test_dynamic[hidden]"],
    ],
    [
      "an import that may be missing",
      "shop.py",
      "def hidden():\n    return 1",
      "import numpy\ndef hidden():\n    return numpy.e",
      IN_SHOP,
    ],
    ["a module's statements", "shop.py", "_table = {}", "_table = {}\nprint()", IN_SHOP],
    ["a file by a syntax error", "shop.py", "def hidden():", "def hidden(:", IN_SHOP],
    ["a function that runs at import", "plugins.py", "return 1", "return 0", ["test_plugin"]],
    ["a session fixture", "tests/conftest.py", "return 1", "return 2", ["test_amount", "test_price"]],
    ["a fixture by autouse", "tests/conftest.py", "scope=", "autouse=True, scope=", ALL],
    [
      "a conftest by a hook",
      "tests/conftest.py",
      "import pytest\n",
      "import pytest\ndef pytest_runtest_setup():\n    pass\n",
      ALL,
    ],
    ["pytest's configuration", "pytest.ini", "[pytest]", "[pytest]\naddopts = -x", ALL],
    [
      "a test file by a new test",
      "tests/test_shop.py",
      "def test_greet",
      "def test_new():\n    pass\ndef test_greet",
      ["test_new"],
    ],
  ];
  for (const [title, file, from, to, selected] of CASES) {
    it(`follows a change to ${title}, committed or not`, async () => {
      project.replace(file, from, to);
      assert.deepEqual(await project.selected(), selected);
      project.repository.commit("Change");
      assert.deepEqual(await project.selected(), selected);
    });
  }

  it("gives reasons, and says when it selects widely", async () => {
    project.replace("shop.py", "return 1", "return 2");
    project.workspace.write({ "uv.lock": "" });
    const { selection, warnings } = await project.impact();
    assert.equal(
      selection.tests.find(({ id }) => id.endsWith("[hidden]"))?.reason,
      "it ran shop.py::hidden, which changed",
    );
    assert.deepEqual(warnings, ["Selected 11 tests to be safe: uv.lock was added."]);
    assert.deepEqual(selection.pytestArguments, ["tests/test_plugins.py", "tests/test_shop.py"]);
  });

  it("names a test without its parameters when they may be others", async () => {
    project.replace("tests/test_shop.py", '"compute"]', '"compute", "load"]');
    assert.deepEqual((await project.impact()).selection.pytestArguments, ["tests/test_shop.py::test_dynamic"]);
  });
});

describe("affected --run", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  it("keeps the trace fresh, and selects a failed test until it passes", async () => {
    const { project, run } = await tracedProject();
    assert.deepEqual(await run().then(({ status, stdout }) => [status, stdout]), [0, ""]);
    project.replace(
      "shop.py",
      "    return item * DOUBLE_RATE - discount",
      "    if discount:\n        return 0\n    return 5",
    );
    const uncovered = async () =>
      (await project.impact()).uncovered.map((each) => [each.startLine, each.endLine, each.status]);
    assert.deepEqual(await uncovered(), [[10, 12, "not_traced"]]);
    const failed = await run();
    assert.equal(failed.status, 1);
    assert.match(failed.stdout, /1 failed/);
    assert.deepEqual(await uncovered(), [[11, 11, "not_run"]]);

    project.repository.commit("Break");
    assert.deepEqual(
      (await project.impact()).selection.tests.map(({ basis }) => basis),
      ["failed"],
    );
    project.restore();
    assert.match((await run()).stdout, /1 passed/);
    assert.deepEqual(await project.selected(), []);
    await project.workspace.close();
  });

  it("counts the tests that will run, with those that an argument takes along", async () => {
    const { project, run } = await tracedProject({
      ".gitignore": "__pycache__\n",
      "pytest.ini": "[pytest]\n",
      "words.py": "def long():\n    return 1\n",
      "test_words.py": `import pytest
import words


@pytest.mark.parametrize("text", ["a b", "c", "d"])
def test_text(text):
    assert len(text) == 1 or words.long()


def test_other():
    pass
`,
    });
    project.replace("words.py", "return 1", "return 2");
    const withParameters = await run();
    assert.match(withParameters.stderr, /Selected 3 of 4 tests/);
    assert.match(withParameters.stdout, /3 passed/);

    project.replace("words.py", "def long", "import absent\ndef long");
    assert.match((await run()).stdout, /1 error/);
    project.replace("words.py", "import absent\n", "");
    const afterError = await run();
    assert.match(afterError.stderr, /Selected 4 of 4 tests/);
    assert.match(afterError.stdout, /4 passed/);
    await project.workspace.close();
  });

  it("runs more ids than fit on a command line", async () => {
    const { project, run } = await tracedProject({
      "pytest.ini": "[pytest]\n",
      "test_many.py": `import pytest


def odd():
    return 1


@pytest.mark.parametrize("number", range(600), ids=lambda number: f"{number}{'x' * 8000}")
def test_many(number):
    assert number % 2 == 0 or odd()
`,
    });
    project.replace("test_many.py", "return 1", "return 2");
    assert.match((await run()).stdout, /300 passed, 300 deselected/);
    await project.workspace.close();
  });
});
