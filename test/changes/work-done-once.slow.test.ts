import assert from "node:assert/strict";
import { INSTALL_TIMEOUT_MS, PYTEST_ENV, TracedWorkspace } from "../runtime/support";
import { Committed } from "./support";

/** A framework in small, outside the project. It loads settings, routes and templates by name, each only once. */
const FRAMEWORK = `import functools, importlib

routes = {}

def setting(name):
    return getattr(importlib.import_module("site_settings"), name)

def get(path):
    return importlib.import_module(setting("ROUTES")).patterns[path]()

@functools.cache
def template(name):
    with open(name) as file:
        return file.read()

def route(function):
    routes[function.__name__] = function
    return function

class Model:
    pass
`;

const FILES = {
  ".gitignore": "__pycache__\n.venv\n*.db\n",
  ".venv/site-packages/framework.py": FRAMEWORK,
  "pytest.ini": "[pytest]\npythonpath = . .venv/site-packages\n",
  "site_settings.py": 'ROUTES = "shop.urls"\nSLASH = True\n',
  "shop/__init__.py": "",
  "shop/page.html": "Pears",
  "shop/urls.py": 'from shop import views\n\npatterns = {"pears": views.pears, "plums": views.plums}\n',
  "shop/views.py": `import framework


def pears():
    return framework.template("shop/page.html")


def plums():
    return pears() and "plums"
`,
  "shop/prices.py": `import sqlite3


def price(item):
    if item.url:
        return 1
    total = 2
    return total


def remember():
    sqlite3.connect("queue.db").execute("create table if not exists jobs (id)")
`,
  "shop/kinds.py": "import enum\n\n\nclass Kind(enum.Enum):\n    FRUIT = 1\n",
  "shop/models.py": "import framework\nfrom shop.kinds import Kind\n\n\nclass Item(framework.Model):\n    kind: Kind\n",
  "shop/schema.py": "def migrate():\n    return {}\n",
  "tests/conftest.py": `import pytest


@pytest.fixture(scope="session")
def schema():
    from shop.schema import migrate

    return migrate()


@pytest.fixture(scope="class")
def database(request):
    return request.getfixturevalue("sch" + "ema")
`,
  "tests/test_site.py": `import framework
from types import SimpleNamespace
from shop import prices
from shop.models import Item


def test_pears():
    assert framework.get("pears")


def test_plums():
    assert framework.get("plums")


def test_slash():
    assert framework.setting("SLA" + "SH")


def test_linked():
    assert prices.price(SimpleNamespace(url="/"))


def test_unlinked():
    assert prices.price(SimpleNamespace(url=""))


def test_queue():
    prices.remember()


def test_item():
    assert Item()


class TestFirst:
    def test_first(self, database):
        pass


class TestSecond:
    def test_second(self, database):
        pass
`,
};
const ALL = [...FILES["tests/test_site.py"].matchAll(/def (test_\w+)/g)].map(([, name]) => name!).sort();

describe("selecting the tests of an application", function () {
  this.timeout(INSTALL_TIMEOUT_MS);
  let project: Committed;
  before(async () => {
    const workspace = await TracedWorkspace.create(FILES);
    project = new Committed(workspace, workspace.engine);
    await workspace.trace();
  });
  afterEach(() => project.restore());
  after(() => project.workspace.close());

  const CASES: [title: string, file: string, from: string, to: string, selected: string[]][] = [
    ["routes that the first request loads", "shop/urls.py", '"plums"', '"prunes"', ALL],
    ["a setting that only a library reads", "site_settings.py", "True", "False", ALL],
    ["a template that a library keeps", "shop/page.html", "Pears", "", ALL],
    ["a set-up that a shared fixture asks for", "shop/schema.py", "{}", "[]", ["test_first", "test_second"]],
    ["a class that only a field's annotation names", "shop/kinds.py", "= 1", "= 2", ["test_item"]],
    ["a view", "shop/views.py", '"plums"', '"prunes"', ["test_plums"]],
    ["one branch", "shop/prices.py", "return 1", "return 0", ["test_linked"]],
    ["the other branch", "shop/prices.py", "total = 2", "total = 0", ["test_unlinked"]],
    ["a condition", "shop/prices.py", "if item", "if not item", ["test_linked", "test_unlinked"]],
    ["a generator's first yield", "shop/prices.py", "return 1", "yield 1", ["test_linked", "test_unlinked"]],
    ["the indentation alone", "shop/prices.py", "    return total", "     return total", ALL],
  ];
  for (const [title, file, from, to, selected] of CASES) {
    it(`follows a change to ${title}`, async () => {
      project.replace(file, from, to);
      assert.deepEqual(await project.selected(), selected);
    });
  }

  it("takes the run's own database and a nested worktree for no change", async () => {
    assert.deepEqual(await project.selected(), []);
    project.repository.git("worktree", "add", "--quiet", "trees/side", "-b", "side");
    assert.deepEqual(await project.selected(), []);
    project.repository.git("worktree", "remove", "trees/side");
  });

  it("keeps the attribute of a new test class to that class", async () => {
    project.workspace.write({
      "tests/test_new.py": 'class TestNew:\n    url = "/"\n\n    def test_new(self):\n        pass\n',
    });
    assert.deepEqual(await project.selected(), ["test_new"]);
  });

  it("names a changed file that leads to no test, beside one that does", async () => {
    project.workspace.write({ "tool.py": "def main():\n    pass\n" });
    project.replace("shop/prices.py", "return 1", "return 0");
    const { selection, warnings } = await project.impact();
    assert.deepEqual(selection.unreached, ["tool.py"]);
    assert.match(warnings.join("\n"), /The change to tool\.py leads to no test/);
  });
});

describe("selecting tests that read source as text", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  it("follows the text into a cache only from the function that read it", async () => {
    const workspace = await TracedWorkspace.create({
      ".gitignore": "__pycache__\n",
      "pytest.ini": "[pytest]\n",
      "packed.py": "def first():\n    return 1\n",
      "scanned.py": "def second():\n    return 2\n",
      "depot.py": [
        "from functools import cache",
        "from pathlib import Path",
        "@cache\ndef rates():\n    return 3",
        "def pack(name):\n    return Path(name).read_bytes()",
        "def read(name):\n    return Path(name).read_text()",
        "@cache\ndef scan(name):\n    return read(name)\n",
      ].join("\n"),
      "test_depot.py": [
        "from depot import pack, rates, scan",
        'def test_pack():\n    assert rates() and pack("packed.py")',
        "def test_rates():\n    assert rates()",
        'def test_scan():\n    assert scan("scanned.py")',
        'def test_scan_again():\n    assert scan("scanned.py")\n',
      ].join("\n"),
    });
    try {
      const project = new Committed(workspace, workspace.engine);
      await workspace.trace();
      project.replace("packed.py", "1", "0");
      assert.deepEqual(await project.selected(), ["test_pack"]);
      project.restore();
      project.replace("scanned.py", "2", "0");
      assert.deepEqual(await project.selected(), ["test_scan", "test_scan_again"]);
    } finally {
      await workspace.close();
    }
  });
});

describe("running the selected tests", function () {
  this.timeout(INSTALL_TIMEOUT_MS);
  const TEST =
    "import pytest\nfrom tide import level\n\n\n@pytest.mark.xdist_group('sea')\ndef test_level():\n    assert level()\n";
  let workspace: TracedWorkspace;
  let project: Committed;
  before(async () => {
    workspace = await TracedWorkspace.create({
      ".gitignore": "__pycache__\n",
      "pytest.ini": "[pytest]\npythonpath = .\n",
      "tide.py": "def level():\n    return 1\n",
      "conftest.py":
        "import os\n\n\ndef pytest_collection_modifyitems(items):\n    if os.environ.get('DROP'):\n        items.pop()\n",
      "tests/[slug]/test_quick.py": TEST,
      "tests/slow/test_slow.py": TEST,
    });
    project = new Committed(workspace, workspace.engine);
    await workspace.trace();
  });
  after(() => workspace.close());

  let level = 1;
  function run(args: string[], env = {}) {
    project.replace("tide.py", `return ${level}`, `return ${++level}`);
    const command = ["affected", "--run", "--python", workspace.python, "--", ...args];
    return workspace.cli(command, { env: { ...PYTEST_ENV, ...env } });
  }

  it("runs those of an xdist group, and those in a folder with brackets", async () => {
    const { status, stdout } = await run(["-p", "xdist.plugin", "-n", "1", "--dist", "loadgroup"]);
    assert.match(stdout, /2 passed/);
    assert.equal(status, 0);
    assert.deepEqual(await project.selected(), ["test_level", "test_level"]);
  });

  it("leaves out what pytest is told to ignore, and says so", async () => {
    const { status, stdout, stderr } = await run(["--ignore=tests/slow"]);
    assert.match(stdout, /1 passed/);
    assert.match(stderr, /1 selected test was left out, as pytest is told to ignore/);
    assert.equal(status, 0);
  });

  it("fails when a selected test does not run", async () => {
    const { status, stdout, stderr } = await run([], { DROP: "1" });
    assert.match(stdout, /1 passed/);
    assert.match(stderr, /1 selected test did not run/);
    assert.notEqual(status, 0);
  });
});
