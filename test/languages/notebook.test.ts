import assert from "node:assert/strict";
import { CellPlaces } from "../../src/languages/notebook/cell-places";
import { extractFacts } from "../../src/languages/extract-facts";
import { resolveFiles } from "../support/resolve-files";

function notebook(cells: string[], { indent = 1, output = "", language = "python" } = {}): string {
  const cellOf = (text: string) => ({
    cell_type: text.startsWith("# ") ? "markdown" : "code",
    outputs: [{ text: output }],
    source: text.split(/(?<=\n)/),
  });
  return JSON.stringify({ cells: cells.map(cellOf), metadata: { kernelspec: { language } } }, undefined, indent);
}

const CELLS = [
  "# Tides\nrise() is prose here",
  "%matplotlib inline\n!pip install sea\nfrom sea import rise\nfiles = !ls",
  'def plot():\n\treturn "é\\"", rise()',
  "%%bash\nrise()",
  "%time plot()\nplot?",
];

describe("notebooks", () => {
  for (const indent of [1, 0]) {
    it(`resolves across cells and past magics, in a file of ${indent ? "many lines" : "one line"}`, async () => {
      const text = notebook(CELLS, { indent });
      const resolved = await resolveFiles({ "sea.py": "def rise(): pass", "tides.ipynb": text });
      const calls = resolved.get("tides.ipynb")!.edges.filter(({ kind }) => kind === "calls");
      const places = new CellPlaces(text);
      assert.deepEqual(
        calls.map((edge) => [
          edge.from,
          edge.to,
          text.split("\n")[edge.line - 1].substr(edge.column, 4),
          places.inCell(edge),
        ]),
        [
          ["tides.ipynb::plot", "sea.py::rise", "rise", { cell: 2, line: 1, column: 15 }],
          ["tides.ipynb", "tides.ipynb::plot", "plot", { cell: 4, line: 0, column: 6 }],
        ],
      );
      for (const { line, column } of calls)
        assert.deepEqual(places.inFile(places.inCell({ line, column })!), { line, column });
      assert.equal((await extractFacts("tides.ipynb", text)).errorLine, undefined);
    });
  }

  it("leaves out a broken cell and no other, and says where it is", async () => {
    const text = notebook(["first()", "def half(:\n  (", "last()"]);
    const { sites, errorLine } = await extractFacts("a.ipynb", text);
    assert.deepEqual(
      sites.map(({ name }) => name),
      ["first", "last"],
    );
    assert.match(text.split("\n")[errorLine! - 1], /def half/);
  });

  it("is not changed by its outputs", async () => {
    const hashOf = async (output: string) =>
      (await extractFacts("a.ipynb", notebook(["f()"], { output }))).declarations[0].symbol!.hash;
    assert.equal(await hashOf("1"), await hashOf("2"));
  });

  it("reads no other kernel's code, and reports what is no notebook", async () => {
    assert.deepEqual((await extractFacts("a.ipynb", notebook(["f(1)"], { language: "R" }))).sites, []);
    assert.equal((await extractFacts("a.ipynb", "\n<<<<<<< HEAD")).errorLine, 2);
  });
});
