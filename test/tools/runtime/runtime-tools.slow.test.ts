import assert from "node:assert/strict";
import { INSTALL_TIMEOUT_MS, TracedWorkspace } from "../../runtime/support";

const FILES = {
  "web.ts": "export function render() { helper(); }\nfunction helper() {}\n",
  "app.py": `import functools

def logged(function):
    @functools.wraps(function)
    def wrapper():
        return function()
    return wrapper

@logged
def save():
    return 1

def hidden():
    return 1

def alarm():
    return 1

class Plain:
    pass

class Idle:
    def wait(self):
        alarm()

def handle(name, urgent):
    Plain()
    save()
    if urgent:
        alarm()
    for _ in range(3):
        eval(name + "den")()
`,
  "test_app.py": `import pytest
import app

@pytest.fixture
def name():
    return "hid"

def test_handle(name):
    app.handle(name, False)

def test_other():
    pass
`,
};

describe("the runtime tools", () => {
  let workspace: TracedWorkspace;
  const pairs = (calls: any[]) => calls.map(({ from, to }) => `${from.id} > ${to.id}`);
  const ids = (items: any[]) => items.map(({ id }) => id);

  before(async function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    workspace = await TracedWorkspace.create(FILES);
  });
  after(() => workspace.close());

  it("say how to make a trace, and call nothing dead or untested, until a test has run", async () => {
    await workspace.trace(["--collect-only"]);
    for (const name of ["runtime_only_calls", "dead_static_calls", "untested_symbols", "tests_for"]) {
      const { data, meta } = await workspace.tool(name, name === "tests_for" ? { symbol: "save" } : {});
      assert.deepEqual(data, [], name);
      assert.match(meta.warnings.join(), /callweave trace/, name);
    }
  });

  it("say when the trace is partial", async () => {
    await workspace.trace(["-k", "handle"]);
    assert.match((await workspace.tool("untested_symbols")).meta.warnings.join(), /partial: it lacks 1 test\./);
    await workspace.trace();
    assert.deepEqual((await workspace.tool("untested_symbols")).meta.warnings, []);
  });

  it("runtime_only_calls lists what the source does not show, most frequent first", async () => {
    const { data } = await workspace.tool("runtime_only_calls", { file: "app.py" });
    assert.deepEqual([pairs(data)[0], data[0].count, data[0].sites], ["app.py::handle > app.py::hidden", 3, [32]]);
    assert.ok(!pairs(data).includes("app.py > app.py::logged"));
  });

  it("dead_static_calls tells a call never made from a caller that never ran", async () => {
    const { data } = await workspace.tool("dead_static_calls");
    assert.deepEqual(pairs(data), ["app.py::handle > app.py::alarm", "app.py::Idle.wait > app.py::alarm"]);
    assert.deepEqual(
      [data[0].reason, data[0].line_ran, data[1].reason],
      ["call_never_made", false, "caller_never_ran"],
    );
  });

  it("tests_for gives the tests of a function or a file, and where they ran it", async () => {
    const { data } = await workspace.tool("tests_for", { symbol: "save" });
    assert.deepEqual([ids(data), data[0].outcome, data[0].phases], [["test_app.py::test_handle"], "passed", ["call"]]);
    assert.deepEqual(ids((await workspace.tool("tests_for", { symbol: "app.py" })).data), ["test_app.py::test_handle"]);
    assert.match(
      (await workspace.tool("tests_for", { symbol: "logged" })).meta.warnings.join(),
      /only while modules were imported/,
    );
    assert.match(
      (await workspace.tool("tests_for", { symbol: "render" })).meta.warnings.join(),
      /No test has been traced/,
    );
  });

  it("untested_symbols leaves out tests and other languages", async () => {
    const { data } = await workspace.tool("untested_symbols");
    assert.deepEqual(ids(data), ["app.py::logged", "app.py::alarm", "app.py::Idle.wait"]);
    assert.deepEqual([data[0].ran_at_import, data[1].ran_at_import], [true, undefined]);
    assert.deepEqual(ids((await workspace.tool("untested_symbols", { kind: "class" })).data), ["app.py::Idle"]);
  });

  it("do not call dead what was written after the trace", async () => {
    await workspace.edit("app.py", "if urgent:", "if not urgent:");
    const { data } = await workspace.tool("dead_static_calls");
    const reasons = data.filter(({ from }: any) => from.id === "app.py::handle").map(({ reason }: any) => reason);
    assert.deepEqual([...new Set(reasons)], ["caller_changed"]);
    assert.match((await workspace.tool("runtime_only_calls")).meta.warnings.join(), /stale/);
  });
});
