import assert from "node:assert/strict";
import { fileFilter, lookUpSymbol } from "../../src/graph/lookup";
import type { Project } from "../../src/graph/project";
import { SHOP } from "../support/shop";
import { Workspace } from "../support/workspace";

describe("looking up a symbol", () => {
  const workspace = new Workspace({
    ...SHOP,
    "main.py": "def main():\n    pass\n",
    "web/c#/box.ts": `export class Box {
  get size() { return 1; }
  set size(value) {}
  #secret() {}
}
function left() {} function right() {}
`,
  });
  let project: Project;
  before(async () => ({ project } = await workspace.open()));
  after(() => workspace.close());

  for (const [query, id] of Object.entries({
    "shop/cart.py::Cart.total": "shop/cart.py::Cart.total",
    ".\\shop\\cart.py::Cart.total": "shop/cart.py::Cart.total",
    "Cart.total": "shop/cart.py::Cart.total",
    "shop.cart.GiftCart.total": "shop/cart.py::GiftCart.total",
    " with_tax ": "shop/money.py::with_tax",
    "shop/cart.py:15": "shop/cart.py::Cart.total",
    "shop/cart.py:12": "shop/cart.py::Cart",
    "shop/cart.py:1": "shop/cart.py",
    "shop/cart.py": "shop/cart.py",
    "shop.cart": "shop/cart.py",
    main: "main.py::main",
    "Box.size#setter": "web/c#/box.ts::Box.size#setter",
    "Box.#secret": "web/c#/box.ts::Box.#secret",
  })) {
    it(`takes ${query}`, () => assert.equal(lookUpSymbol(project, query).id, id));
  }

  it("takes an absolute path", () => {
    assert.equal(lookUpSymbol(project, `${workspace.path("shop/money.py")}:6`).id, "shop/money.py::rounded");
  });

  it("lists the candidates of a name or line that several symbols share", () => {
    const details = { candidates: ["shop/cart.py::Cart.total", "shop/cart.py::GiftCart.total"], total: 2 };
    assert.throws(() => lookUpSymbol(project, "total"), { code: "AMBIGUOUS_SYMBOL", details });
    for (const query of ["Box.size", "web/c#/box.ts:6"]) {
      assert.throws(() => lookUpSymbol(project, query), { code: "AMBIGUOUS_SYMBOL" }, query);
    }
  });

  it("never settles for a near match, but suggests it", () => {
    for (const query of [
      "with_txa",
      "With_Tax",
      "ith_tax",
      "Cart.with_tax",
      "shop/cart.py::with_tax",
      "money.py::with_tax",
    ]) {
      const details = { candidates: ["shop/money.py::with_tax"] };
      assert.throws(() => lookUpSymbol(project, query), { code: "SYMBOL_NOT_FOUND", details }, query);
    }
    for (const query of ["art.total", "shop/cart.py:999", "shop/cart.py:0", " ", "."]) {
      assert.throws(() => lookUpSymbol(project, query), { code: "SYMBOL_NOT_FOUND" }, query);
    }
  });

  it("narrows to a file or a folder, and refuses one that is not there", () => {
    assert.deepEqual(["shop/cart.py", "shopping.py"].map(fileFilter(project, "./shop/")), [true, false]);
    assert.throws(() => fileFilter(project, "cart.py"), {
      code: "FILE_NOT_FOUND",
      details: { candidates: ["shop/cart.py"] },
    });
  });
});
