import assert from "node:assert/strict";
import { installTestPython } from "../../scripts/python-tools.mjs";
import type { Engine } from "../../src/engine/engine-api";
import { dedent } from "../support/resolve-files";
import { answer } from "../support/shop";
import { Workspace } from "../support/workspace";

const FILES = {
  "conftest.py": "",
  "orchard.py": dedent(`
    import contextlib, sys
    def pears(): pass
    def plums(): pass
    def figs(): pass
    def dates(): pass
    def by_library(path):
        with contextlib.ExitStack() as stack: stack.callback(vars(sys.modules[__name__])[path])
    def by_name(path):
        vars(sys.modules[__name__])[path]()
    def order(path): by_name(path)
    class Crate:
        def seal(self): pass
    def pack(stack): stack.enter_context(vars(contextlib)["nullcontext"](Crate())).seal()
    def ship(stack): stack.enter_context(vars(contextlib)["nullcontext"](Crate())).seal()
  `),
  "test_orchard.py": dedent(`
    from orchard import by_library, contextlib, order, pack
    def test_pears(): by_library("pears")
    def test_plums(): by_library("plums")
    def test_figs(): order("figs")
    def test_dates(): order("dates")
    def test_pack(): pack(contextlib.ExitStack())
  `),
};

describe("answers with calls that only a trace saw", function () {
  this.timeout(300_000);
  const workspace = new Workspace(FILES);
  let engine: Engine;
  before(async () => {
    const { status, stdout, stderr } = await workspace.cli(["trace", "--python", installTestPython().python]);
    assert.equal(status, 0, stdout + stderr);
    engine = await workspace.open();
  });
  after(() => workspace.close());

  async function dependentsOf(symbol: string) {
    const { data } = await answer(engine, "impact_of_symbol", { symbol });
    return data.groups.flatMap((group: any) => group.dependents.map(({ id }: any) => id.split("::")[1])).sort();
  }

  it("reach, through a dispatcher, only the callers that it sent to the target", async () => {
    assert.deepEqual(await dependentsOf("pears"), ["by_library", "test_pears"]);
    assert.deepEqual(await dependentsOf("figs"), ["by_name", "order", "test_figs"]);
  });

  it("reach every caller from the dispatcher itself", async () => {
    assert.deepEqual(await dependentsOf("by_name"), ["order", "test_dates", "test_figs"]);
  });

  it("are no longer unsure of a place that was seen to call the symbol", async () => {
    const unsureLines = async (provenance: string) =>
      (await answer(engine, "find_callers", { symbol: "seal", provenance })).meta.unsure?.map(({ line }: any) => line);
    assert.deepEqual(await unsureLines("static"), [13, 14]);
    assert.deepEqual(await unsureLines("any"), [14]);
    assert.equal(await unsureLines("runtime"), undefined);
  });

  it("reach a caller that was edited or written after the trace", async () => {
    const edited = FILES["test_orchard.py"].replace('order("dates")', 'order("fi" + "gs")');
    workspace.write({ "test_orchard.py": `${edited}\ndef test_new(): order("x")\n` });
    assert.deepEqual(await dependentsOf("figs"), ["by_name", "order", "test_dates", "test_figs", "test_new"]);
  });
});
