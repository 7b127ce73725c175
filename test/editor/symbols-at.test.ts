import assert from "node:assert/strict";
import type { QueryContext } from "../../src/editor-service/protocol";
import { QUERIES } from "../../src/editor-service/queries";
import { Workspace } from "../support/workspace";

const SAVED = `import json
from flask import render_template

class Store:
    def load(self):
        return 1

def helper():
    return 2

def view(thing, store: Store):
    result = thing.frobnicate(helper())
    json.load(store.load())
    return render_template("a.html", result)
`;

describe("the symbol at the cursor", () => {
  const workspace = new Workspace({ "a.py": SAVED });
  let context: QueryContext;
  before(async () => {
    const engine = await workspace.open();
    context = { engine, project: engine.project, announceChange() {} };
  });
  after(() => workspace.close());

  /** `spot` is some of the text, with `|` before the word that the cursor is on. */
  function cursorIn(text: string, spot: string) {
    const before = text.slice(0, text.indexOf(spot.replace("|", "")) + spot.indexOf("|")).split("\n");
    const word = { text: /\|(\w+)/.exec(spot)![1]!, column: before.at(-1)!.length };
    return { file: "a.py", text, line: before.length, word };
  }
  async function at(spot: string, text = SAVED) {
    const { symbols, byNameOnly, unsaved } = await QUERIES.symbolsAt(context, cursorIn(text, spot));
    const names = symbols.map(({ qualifiedName }) => qualifiedName).join();
    return unsaved ? `unsaved ${unsaved}` : byNameOnly ? `unknown [${names}]` : names;
  }

  it("is a call's target, or the function around a word that names nothing", async () => {
    for (const text of [SAVED, SAVED.replaceAll("\n", "\r\n"), `\n\n${SAVED}`]) {
      assert.equal(await at("(|helper())", text), "helper");
      assert.equal(await at("store.|load", text), "Store.load");
      assert.equal(await at("|result =", text), "view");
      assert.equal(await at("|return render", text), "view");
    }
  });

  it("is unknown on a call that is unresolved or leaves the project", async () => {
    assert.equal(await at("thing.|frobnicate"), "unknown []");
    assert.equal(await at("return |render_template"), "unknown []");
    assert.equal(await at("import |render_template"), "unknown []");
    assert.equal(await at("json.|load"), "unknown [Store.load]");
    assert.deepEqual(await QUERIES.hierarchyRoots(context, "calls", cursorIn(SAVED, "json.|load"), new Map()), []);
  });

  it("is no neighbour of a function that is not saved", async () => {
    const added = SAVED.replace("def view", "def fresh():\n    return helper()\n\ndef view");
    assert.equal(await at("def |fresh", added), "unsaved fresh");
    assert.equal(await at("|return helper", added), "unsaved fresh");
    assert.equal(await at("return |helper", added), "unknown [helper]");
    assert.equal(await at("def |view", added), "view");
    assert.equal(await at("def |helpers", SAVED.replace("def helper", "def helpers")), "unsaved helpers");
    const sibling = SAVED.replace("class Store", "class Cache:\n    def load(self):\n        return 1\n\nclass Store");
    assert.equal(await at("def |load", sibling), "unsaved Cache.load");
    assert.equal(
      await QUERIES.viewSubjectAt(context, { ...cursorIn(added, "|return helper"), word: undefined }),
      undefined,
    );
  });

  it("is not what an edited call used to call", async () => {
    assert.equal(await at("|helpen", SAVED.replace("(helper())", "(helpen())")), "unknown []");
    assert.equal(await at("other.|load", SAVED.replace("store.load", "other.load")), "unknown [Store.load]");
    assert.equal(await at("(|helper(1", SAVED.replace("(helper())", "(helper(1))")), "helper");
  });

  it("gives each function its own lens, and a renamed one none", async () => {
    const lensesIn = async (text: string) =>
      (await QUERIES.lenses(context, "a.py", text)).map(({ symbol, line }) => `${symbol} ${line}`);
    assert.deepEqual(await lensesIn(`\n${SAVED.replace("def helper", "def helpers")}`), [
      "a.py::Store.load 6",
      "a.py::view 12",
    ]);
    const halfWritten = SAVED.replace("return 1", "return foo(1, ");
    assert.deepEqual(await lensesIn(halfWritten), ["a.py::Store.load 5", "a.py::helper 8", "a.py::view 11"]);
  });
});
