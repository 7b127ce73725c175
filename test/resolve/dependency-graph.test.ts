import assert from "node:assert/strict";
import fc from "fast-check";
import { DependencyGraph } from "../../src/resolve/incremental/dependency-graph";

describe("The dependency graph", () => {
  it("invalidates what a plain list of pairs would, across saves and compactions", () => {
    const key = fc.integer({ min: -6, max: 6 });
    const step = fc.oneof(
      { weight: 6, arbitrary: fc.tuple(key, key) },
      { weight: 2, arbitrary: key },
      { weight: 1, arbitrary: fc.constant("save") },
    );
    const property = fc.property(fc.array(step, { minLength: 40, maxLength: 120 }), (steps) => {
      let graph = new DependencyGraph();
      let pairs: [number, number][] = [];
      for (const each of steps) {
        if (each === "save") graph = new DependencyGraph(graph.save());
        else if (Array.isArray(each)) {
          graph.add(...each);
          pairs.push(each);
        } else {
          const stale = new Set([each]);
          for (const input of stale) for (const [from, reader] of pairs) if (from === input) stale.add(reader);
          pairs = pairs.filter(([from]) => !stale.has(from));
          assert.deepEqual(graph.invalidate([each]), stale);
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
