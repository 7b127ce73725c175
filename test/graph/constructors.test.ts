import assert from "node:assert/strict";
import { runTool } from "../../src/tools/run-tool";
import { Workspace } from "../support/workspace";

const FILES = {
  "cart.rb": "class Cart\n  def initialize(size)\n  end\nend\n\ndef shop\n  Cart.new(1)\nend\n",
  "cart.php": "<?php\nclass Cart {\n  function __construct($size) {}\n}\nfunction shop() {\n  return new Cart(1);\n}\n",
  "cart.swift": "class Cart {\n  init(size: Int) {}\n}\nfunc shop() -> Cart {\n  return Cart(size: 1)\n}\n",
};

describe("the callers of a class", () => {
  for (const [file, text] of Object.entries(FILES)) {
    it(`are those of its constructor in ${file}`, async () => {
      const workspace = new Workspace({ [file]: text });
      const { project } = await workspace.open();
      const { data } = await runTool("find_callers", { symbol: `${file}::Cart` }, { project });
      await workspace.close();
      assert.deepEqual(
        data.map(({ from }) => from.id),
        [`${file}::shop`],
      );
    });
  }
});
