import assert from "node:assert/strict";
import fc from "fast-check";
import { edgesToCut, shortestLoop } from "../../src/architecture/cycles/breaking";
import { stronglyConnected } from "../../src/architecture/cycles/components";

const graphs = fc
  .integer({ min: 1, max: 9 })
  .chain((size) => fc.array(fc.uniqueArray(fc.nat(size - 1), { maxLength: 3 }), { minLength: size, maxLength: size }));

/** Floyd and Warshall's lengths of the shortest ways that have at least one edge. */
function distances(successors: number[][]) {
  const nodes = [...successors.keys()];
  const table = successors.map((targets) => nodes.map((to) => (targets.includes(to) ? 1 : Infinity)));
  for (const via of nodes)
    for (const a of nodes) for (const b of nodes) table[a][b] = Math.min(table[a][b], table[a][via] + table[via][b]);
  return table;
}

const girth = (successors: number[][]) => Math.min(...distances(successors).map((row, node) => row[node]));
const forAllGraphs = (check: (graph: number[][]) => void) =>
  fc.assert(fc.property(graphs, check), { seed: 7, numRuns: 400 });

describe("cycle algorithms", () => {
  it("put two nodes in one component exactly when each reaches the other", () => {
    forAllGraphs((graph) => {
      const [table, components] = [distances(graph), stronglyConnected(graph)];
      for (const a of graph.keys()) {
        const expected = [...graph.keys()].filter((b) => a === b || table[a][b] + table[b][a] < Infinity);
        assert.deepEqual(components.find((members) => members.includes(a))!.toSorted(), expected);
      }
    });
  });

  it("cut every loop, with no edge to spare", () => {
    forAllGraphs((graph) => {
      const cut = edgesToCut(graph);
      const without = (arcs: typeof cut) =>
        graph.map((targets, node) =>
          targets.filter((target) => !arcs.some(([from, to]) => from === node && to === target)),
        );
      assert.equal(girth(without(cut)), Infinity);
      for (const spared of cut) assert.notEqual(girth(without(cut.filter((arc) => arc !== spared))), Infinity);
    });
  });

  it("find a real loop of the shortest length", () => {
    forAllGraphs((graph) => {
      const loop = shortestLoop(graph, edgesToCut(graph));
      assert.equal(loop.length || Infinity, girth(graph));
      loop.forEach((node, index) => assert.ok(graph[loop.at(index - 1)!].includes(node)));
    });
  });

  it("take a ring of 100,000 nodes", () => {
    const ring = Array.from({ length: 100_000 }, (_, node) => [(node + 1) % 100_000]);
    const cut = edgesToCut(ring);
    assert.deepEqual([stronglyConnected(ring).length, cut.length, shortestLoop(ring, cut).length], [1, 1, 100_000]);
  });
});
