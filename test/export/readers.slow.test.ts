import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { installEnvironment, pythonOnPath } from "../../scripts/python-tools.mjs";
import { Workspace } from "../support/workspace";
import { ODD_ID, ODD_SHOP, ODD_TITLE } from "./odd-names";

describe("an export, read by a real reader of its format", () => {
  const workspace = new Workspace(ODD_SHOP);
  const exported = async (...args: string[]) => {
    const { status, stdout, stderr } = await workspace.cli(["export", ...args]);
    assert.equal(status, 0, stderr);
    return stdout;
  };

  for (const format of ["json", "graphml"]) {
    it(`${format}: networkx finds the symbols, the edges and their facts`, async () => {
      const file = join(workspace.store, `graph.${format}`);
      await exported("-o", file);
      const python = installEnvironment("networkx", pythonOnPath(), ["networkx>=3.4,<4"]);
      const graph = JSON.parse(
        execFileSync(python, [join(__dirname, "read_with_networkx.py"), file], { encoding: "utf8" }),
      );
      assert.deepEqual([graph.name, graph.directed, graph.nodes[ODD_ID].kind], [ODD_TITLE, true, "function"]);
      const call = graph.edges.find(
        ([from, to]: string[]) => from === "shop/money.py::with_tax" && to === "shop/money.py::rounded",
      );
      assert.deepEqual([call[2].kind, call[2].evidence], ["calls", "exact"]);
      assert.ok(graph.edges.some(([from]: string[]) => from === ODD_ID));
    });
  }

  it("dot: Graphviz draws each name as it is", async () => {
    const { instance } = await import("@viz-js/viz");
    const svg = (await instance()).renderString(await exported("--format", "dot"), { format: "svg" });
    const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#45": "-" };
    const texts = [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) =>
      text!.replace(/&(#?\w+);/g, (whole, name) => entities[name] ?? whole),
    );
    assert.ok(texts.includes(ODD_TITLE), String(texts));
    assert.ok(texts.includes("with_tax"));
  });

  it("keeps only what is around a symbol, in the direction that is asked for", async () => {
    const lines = await exported("--format", "edges", "--around", "with_tax", "--direction", "in", "--depth", "2");
    const pairs = lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map(({ from, to }) => `${from.id} ${to.id}`);
    assert.deepEqual(pairs.sort(), [
      "shop/cart.py::Cart.total shop/money.py::with_tax",
      "shop/views.py::render shop/cart.py::Cart.total",
    ]);
  });
});
