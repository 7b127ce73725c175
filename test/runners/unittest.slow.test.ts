import assert from "node:assert/strict";
import { installDjango } from "../../scripts/runner-tools.mjs";
import type { TestEvent } from "../../src/runners/protocol";
import { detectSuites } from "../../src/runners/suites";
import { followTestEvents } from "../../src/runtime/launch/test-events";
import { INSTALL_TIMEOUT_MS, SHOP, TracedWorkspace } from "../runtime/support";

const CASES = `import unittest

from shop import price, refund, total


class Totals(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.one = price(1)

    def setUp(self):
        self.back = refund(1)

    def test_sum(self):
        self.assertEqual(total([1, 2]), 6)

    def test_rates(self):
        for item in (1, 2):
            with self.subTest(item):
                self.assertEqual(item, 1)

    @unittest.skip("later")
    def test_later(self):
        total([])


class Broken(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise OSError("no disk")

    def test_never(self):
        pass


class Plain(unittest.TestCase):
    def test_nothing(self):
        pass
`;

const outcomes = (workspace: TracedWorkspace) =>
  workspace.runtime.tests().map(({ id, outcome }) => `${id.split("::").at(-1)} ${outcome}`);

describe("tracing unittest", function () {
  this.timeout(INSTALL_TIMEOUT_MS);
  let workspace: TracedWorkspace;
  before(async () => {
    const files = { "shop.py": SHOP["shop.py"]!, "tests/test_shop.py": CASES };
    workspace = await TracedWorkspace.create(files, installDjango());
    workspace.suite = detectSuites(workspace.engine.project)[0]!;
    await workspace.trace([], { exitCode: 1 });
  });
  after(() => workspace.close());

  it("finds tests in a folder that is no package, and gives each its outcome", () => {
    assert.equal(workspace.suite.runner, "unittest");
    assert.deepEqual(outcomes(workspace), [
      "test_never failed",
      "test_nothing passed",
      "test_later skipped",
      "test_rates failed",
      "test_sum passed",
    ]);
  });

  it("tells a test's own calls from those of its set-up and its class", () => {
    const trace = workspace.runtime.traceOf("tests/test_shop.py::Totals::test_sum")!;
    assert.deepEqual(trace.phasesOf("shop.py::total"), ["call"]);
    assert.deepEqual(trace.phasesOf("shop.py::refund"), ["setup"]);
    assert.deepEqual(trace.phasesOf("shop.py::price"), ["setup", "call", "fixture"]);
    assert.deepEqual(workspace.callers("shop.py::price"), ["Totals.setUpClass", "refund x2", "total x2"]);
  });

  it("runs single tests, and reports on them as they run", async () => {
    const prepared = await workspace.prepare([], { tests: ["tests/test_shop.py::Totals::test_rates"], events: true });
    const events: TestEvent[] = [];
    const stop = followTestEvents(prepared.handle, (event) => events.push(event));
    const { output } = await workspace.run(prepared);
    stop();
    await workspace.ingest(prepared);
    assert.match(output, /Ran 1 test /);
    assert.doesNotMatch(output, /callweave_/);
    assert.deepEqual(
      events.map(({ type }) => type),
      ["collected", "started", "finished"],
    );
    assert.equal((events[2] as any).failure.line, workspace.lineOf("tests/test_shop.py", "assertEqual(item, 1)"));
    assert.equal(workspace.runtime.tests().length, 5);
  });

  it("remembers a file that cannot be imported", async () => {
    workspace.write({ "tests/test_new.py": "import nowhere\n" });
    await workspace.engine.refresh();
    await workspace.trace([], { exitCode: 1 });
    assert.deepEqual(workspace.runtime.untracedTests(), ["tests/test_new.py"]);
  });
});

const GROVE = {
  "site/manage.py": `import os
import sys


def main():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conf")
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
`,
  "site/conf.py": `SECRET_KEY = "x"
ROOT_URLCONF = "grove.urls"
INSTALLED_APPS = ["grove"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
`,
  "site/grove/__init__.py": "",
  "site/grove/urls.py": `from django.http import HttpResponse
from django.urls import path


def show(request, number=0):
    return HttpResponse()


urlpatterns = [path("trees/", show), path("trees/<int:number>/", show)]
`,
  "site/grove/sizes.py": "def first():\n    return 1\n\n\ndef double(size):\n    return size * 2\n",
  "site/grove/migrations/__init__.py": "",
  "site/grove/migrations/0001_initial.py": `from django.db import migrations

from grove.sizes import first


def seed(apps, editor):
    first()


class Migration(migrations.Migration):
    operations = [migrations.RunPython(seed)]
`,
  "site/grove/tests.py": `from django.test import SimpleTestCase, TestCase

from .sizes import double


class Stored(TestCase):
    def test_stored(self):
        self.client.get("/trees/" + str(7) + "/?full=1")


class Computed(SimpleTestCase):
    def test_double(self):
        self.assertEqual(double(2), 4)
`,
};

describe("tracing Django's runner", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  for (const start of ["", "spawn", ...(process.platform === "linux" ? ["fork"] : [])]) {
    const args = start ? ["--parallel", "2"] : [];
    const manage = GROVE["site/manage.py"].replace(
      "    main()",
      `    __import__("multiprocessing").set_start_method("${start || "spawn"}")\n    main()`,
    );
    it(`credits the set-up of the database to the tests that use it${start && `, in workers that ${start}`}`, async () => {
      const workspace = await TracedWorkspace.create({ ...GROVE, "site/manage.py": manage }, installDjango());
      try {
        assert.deepEqual(detectSuites(workspace.engine.project), [{ runner: "django", folder: "site/" }]);
        workspace.suite = { runner: "django", folder: "site/" };
        await workspace.trace(args);
        assert.deepEqual(workspace.testsFor("site/grove/sizes.py::first"), ["Stored::test_stored"]);
        assert.deepEqual(workspace.testsFor("site/grove/sizes.py::double"), ["Computed::test_double"]);
        assert.deepEqual(workspace.callers("site/grove/tests.py::Computed.test_double"), []);
        const served = async (symbol: string) => (await workspace.tool("tests_for", { symbol })).data.length;
        assert.deepEqual([await served("GET /trees/1/"), await served("GET /trees/")], [1, 0]);
        const { output } = await workspace.trace(args, { tests: ["site/grove/tests.py::Computed"] });
        assert.match(output, /Ran 1 test /);
        assert.doesNotMatch(output, /Creating test database/);
      } finally {
        await workspace.close();
      }
    });
  }
});
