import assert from "node:assert/strict";
import { fuseCalls } from "../../src/graph/call-edges";
import type { Evidence, StaticEdge } from "../../src/model/graph";
import type { RuntimeCall } from "../../src/runtime/observations";

const predicted = (to: string, line: number, evidence: Evidence = "exact"): StaticEdge => ({
  kind: "calls",
  from: "f",
  to,
  line,
  column: 4,
  evidence,
});
const seen = (to: string, line: number | undefined, more: Partial<RuntimeCall> = {}): RuntimeCall => ({
  from: "f",
  to,
  line,
  count: 2,
  indirect: false,
  stale: false,
  ...more,
});

describe("fusing calls", () => {
  const source = [
    predicted("both", 2, "possible"),
    predicted("both", 3),
    predicted("static", 4),
    predicted("guess", 5, "guess"),
  ];
  const trace = [seen("both", 2), seen("both", 9), seen("runtime", 6)];

  it("joins the two by pair and by line", () => {
    const [both] = fuseCalls(source, trace, {}).edges;
    assert.deepEqual([both.static, both.runtime, both.evidence, both.count], [true, true, "exact", 4]);
    assert.deepEqual(
      both.sites.map((site) => [site.line, site.static, site.count]),
      [
        [2, true, 2],
        [3, true, 0],
        [9, false, 2],
      ],
    );
  });

  it("picks edges and sites by provenance", () => {
    const lines = (provenance: "static" | "runtime") =>
      fuseCalls(source, trace, { provenance }).edges.map((edge) => `${edge.to} ${edge.sites.map((site) => site.line)}`);
    assert.deepEqual(lines("static"), ["both 2,3", "static 4"]);
    assert.deepEqual(lines("runtime"), ["both 2,9", "runtime 6"]);
  });

  it("counts a guess as left out only while nothing else shows the call", () => {
    assert.equal(fuseCalls(source, [], {}).guessesLeftOut, 1);
    assert.equal(fuseCalls(source, [], { evidence: ["guess"] }).guessesLeftOut, 0);
    const confirmed = fuseCalls(source.slice(3), [seen("guess", 5)], {});
    assert.deepEqual(
      [confirmed.guessesLeftOut, confirmed.edges[0].static, confirmed.edges[0].runtime],
      [0, false, true],
    );
  });

  it("calls an edge stale or indirect only when every observation is", () => {
    const old = seen("g", undefined, { stale: true, indirect: true });
    const flags = (calls: RuntimeCall[]) => fuseCalls([], calls, {}).edges.map((edge) => [edge.stale, edge.indirect]);
    assert.deepEqual(flags([old]), [[true, true]]);
    assert.deepEqual(flags([seen("g", 2), old]), [[false, false]]);
    assert.deepEqual(fuseCalls([], [old], { withoutStale: true }).edges, []);
  });
});
