import assert from "node:assert/strict";
import { existsSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestEvent } from "../../src/runners/protocol";
import { followTestEvents } from "../../src/runtime/launch/test-events";
import { tempFolder } from "../support/workspace";
import { INSTALL_TIMEOUT_MS, newestPython, SHOP, TracedWorkspace } from "./support";

describe("the launcher", () => {
  let workspace: TracedWorkspace;
  const testIds = () => workspace.runtime.tests().map(({ id }) => id);

  before(function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    newestPython();
  });
  afterEach(() => workspace.close());

  it("reports events, with the place of a failure", async () => {
    workspace = await TracedWorkspace.create({ ...SHOP, "test_broken.py": "import missing\n" });
    await workspace.edit("shop.py", "return -price(item)", "raise ValueError('no refunds for Zoë')");
    const prepared = await workspace.prepare(["--continue-on-collection-errors"], { events: true });
    const events: any[] = [];
    const stop = followTestEvents(JSON.parse(JSON.stringify(prepared.handle)), (event) => events.push(event));
    await workspace.run(prepared);
    stop();
    await workspace.ingest(prepared);

    const ofType = (type: TestEvent["type"]) => events.filter((event) => event.type === type);
    assert.deepEqual(ofType("collected")[0].tests, [
      { id: "test_shop.py::test_total", file: "test_shop.py", line: 4 },
      { id: "test_shop.py::test_refund", file: "test_shop.py", line: 8 },
    ]);
    assert.equal(ofType("collectionFailed")[0].file, "test_broken.py");
    assert.match(ofType("collectionFailed")[0].failure.message, /No module named 'missing'/);
    assert.deepEqual(
      ofType("finished").map(({ outcome }) => outcome),
      ["passed", "failed"],
    );
    const { message, file, line } = ofType("finished")[1].failure;
    assert.deepEqual([message, file, line], ["ValueError: no refunds for Zoë", "shop.py", 15]);
    assert.equal(existsSync(prepared.handle.folder), false);
    await assert.rejects(workspace.ingest(prepared), /only once/);
  });

  it("reports a test while it runs, and keeps those before it when cancelled", async () => {
    workspace = await TracedWorkspace.create(SHOP);
    await workspace.edit("test_shop.py", "assert refund(1) == -2", "import time; time.sleep(50)");
    const prepared = await workspace.prepare([], { events: true });
    const cancel = new AbortController();
    const stop = followTestEvents(prepared.handle, (event) => {
      if (event.type === "started" && event.id.endsWith("refund")) cancel.abort();
    });
    await workspace.run(prepared, cancel.signal);
    stop();
    await workspace.ingest(prepared);
    assert.deepEqual(testIds(), ["test_shop.py::test_total"]);
  });

  for (const args of [[], ["-p", "xdist", "-n", "2"]]) {
    it(`takes thousands of ids, files and classes without the command line ${args.join(" ")}`, async () => {
      workspace = await TracedWorkspace.create({
        "a/conftest.py": "def pytest_addoption(parser):\n    parser.addoption('--flavour', default='plain')\n",
        "a/test_a.py": `import pytest
@pytest.mark.parametrize("n", ["x y", "é", "z"])
def test_n(n, request): assert request.config.getoption("flavour")
class TestGroup:
    def test_in(self): pass
`,
        "b/test_b.py": "def test_b(): pass\n",
        "c/test_c.py": "raise SystemError\n",
      });
      const gone = Array.from({ length: 20_000 }, (_, index) => `a/test_a.py::test_gone[${index}]`);
      const wanted = ["a/test_a.py::test_n[x y]", "a/test_a.py::test_n[\\xe9]"];
      const tests = [...gone, ...wanted, "a/test_a.py::TestGroup", "b/test_b.py", "deleted.py::test_d"];
      await workspace.trace(args, { tests });
      assert.deepEqual(testIds(), ["a/test_a.py::TestGroup::test_in", ...wanted.toSorted(), "b/test_b.py::test_b"]);
    });
  }

  it("runs nothing when every chosen test is gone", async () => {
    workspace = await TracedWorkspace.create(SHOP);
    assert.equal((await workspace.trace([], { tests: ["deleted.py::test_d"], exitCode: 5 })).tests, 0);
  });

  it("names tests from the project's root when pytest's is a folder in it", async () => {
    const files = Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [`back end/é/${path}`, text]));
    workspace = await TracedWorkspace.create(files);
    await workspace.trace([], { tests: ["back end/é/test_shop.py::test_total"] });
    assert.deepEqual(testIds(), ["back end/é/test_shop.py::test_total"]);
    workspace.write({ "back end/é/pytest.ini": "[pytest]\naddopts = -x\n" });
    const { state } = workspace.runtime.traceOf(testIds()[0]!)!;
    assert.deepEqual(workspace.runtime.changesSince(state).configuration, ["back end/é/pytest.ini"]);
  });

  describe("with the package in src", () => {
    const traceWith = (PYTHONPATH: string) => workspace.trace([], { env: { ...workspace.env, PYTHONPATH } });
    beforeEach(async () => {
      workspace = await TracedWorkspace.create({
        "src/shop.py": SHOP["shop.py"]!,
        "test_shop.py": SHOP["test_shop.py"]!,
      });
    });

    it("warns when the tests imported an installed copy", async () => {
      const installed = tempFolder();
      writeFileSync(join(installed, "shop.py"), SHOP["shop.py"]!);
      assert.match((await traceWith(installed)).warnings.join(), /imported shop from .*shop\.py.*pip install -e/);
      assert.deepEqual(workspace.callers("src/shop.py::price"), []);
    });

    it("does not take a library for a copy of its namesake inside a package", async () => {
      const installed = tempFolder();
      writeFileSync(join(installed, "shop.py"), SHOP["shop.py"]!);
      rmSync(workspace.path("src"), { recursive: true });
      workspace.write({ "mall/__init__.py": "", "mall/lib/shop.py": "import shop\n" });
      await workspace.engine.refresh();
      assert.deepEqual((await traceWith(installed)).warnings, []);
    });

    it("recognises the project's code behind a link", async () => {
      const link = join(tempFolder(), "link");
      symlinkSync(workspace.path("src"), link, "junction");
      assert.deepEqual((await traceWith(link)).warnings, []);
      assert.deepEqual(workspace.callers("src/shop.py::price"), ["refund", "total x2"]);
    });
  });
});
