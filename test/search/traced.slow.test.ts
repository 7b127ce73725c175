import assert from "node:assert/strict";
import { INSTALL_TIMEOUT_MS, TracedWorkspace } from "../runtime/support";
import { TestRepository } from "../support/git";
import { answer, namesOf } from "./support";

const CART = `import decimal


def main(action):
    return globals()["".join(reversed(action))]()


def checkout():
    return 1


def discount(price):
    if price > 100:
        return 10
    if price > 50:
        return 5
    return 0


def receipt():
    return checkout()
`;

describe("search over traces and history", () => {
  let workspace: TracedWorkspace;
  before(async function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    workspace = await TracedWorkspace.create({
      ".gitignore": "__pycache__\n.pytest_cache\n",
      "pytest.ini": "[pytest]\n",
      "cart.py": CART,
      "test_cart.py": 'from cart import main\n\n\ndef test_main():\n    assert main("tuokcehc") == 2\n',
    });
    const repository = new TestRepository(workspace.root);
    repository.commit("Start");
    repository.commit(
      "Charge more",
      { "cart.py": CART.replace("return 1\n", "return 2\n") },
      { author: "Author B <b@example.com>" },
    );
    await workspace.engine.refresh();
    await workspace.trace();
  });
  after(() => workspace.close());

  it("explores through a hop that only the tests saw", async () => {
    const { data } = await answer(workspace.engine, "explore", { query: "main checkout" });
    assert.deepEqual(namesOf(data.symbols).slice(0, 2), ["main", "checkout"]);
    assert.deepEqual([data.paths[0][0].to, data.paths[0][0].provenance], ["cart.py::checkout", "runtime"]);
    assert.deepEqual(data.tests, [{ id: "test_cart.py::test_main", provenance: "runtime" }]);
  });

  it("runs every example of describe_schema", async () => {
    const results = [];
    for (const { query, params } of (await answer(workspace.engine, "describe_schema")).data.examples) {
      results.push((await answer(workspace.engine, "run_sql", { query, params })).data.rows);
    }
    assert.deepEqual(
      results.map((rows) => rows[0]),
      [
        ["cart.py::checkout", 2],
        ["cart.py::main", "cart.py::checkout", 1],
        ["cart.py::checkout"],
        ["cart.py::discount", 3],
        ["decimal", 1],
        ["test_cart.py::test_main", "passed"],
        ["cart.py::checkout", 2, 2],
        ["project", "python", 2, 26],
      ],
    );
  });
});
