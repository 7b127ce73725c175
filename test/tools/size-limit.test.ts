import assert from "node:assert/strict";
import fc from "fast-check";
import { MAX_ANSWER_CHARACTERS, withinSizeLimit } from "../../src/tools/size-limit";
import type { Envelope } from "../../src/tools/tool";

const success = (data: unknown, more = {}): Envelope => ({
  ok: true,
  data,
  meta: { duration_ms: 1, truncated: false, warnings: [], ...more },
});

describe("the size limit", () => {
  it("holds for data of any shape", () => {
    const long = fc
      .tuple(fc.constantFrom("x", '"', "\u0001", "😀"), fc.nat(30_000))
      .map(([unit, times]) => unit.repeat(times));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        long,
        fc.nat(9000).map((length) => Array.from({ length }, (_, index) => ({ index }))),
        fc.nat(5000).map((length) => Object.fromEntries(Array.from({ length }, (_, index) => [`key${index}`, index]))),
        fc.array(tie("value"), { maxLength: 3 }),
        fc.dictionary(fc.oneof(fc.string(), long), tie("value"), { maxKeys: 4 }),
      ),
    }));
    const holds = fc.property(value, fc.array(long, { maxLength: 2 }), (data, warnings) => {
      const whole = success(data, { warnings });
      const fitted: any = withinSizeLimit(whole, 0);
      assert.ok(JSON.stringify(fitted).length <= MAX_ANSWER_CHARACTERS);
      assert.equal(fitted.meta.truncated, JSON.stringify(whole).length > MAX_ANSWER_CHARACTERS);
    });
    fc.assert(holds, { seed: 3, numRuns: 80, endOnFailure: true });
  });

  it("says where the next page of a list inside the data starts", () => {
    const rows = Array.from({ length: 500 }, () => "x".repeat(200));
    const { data, meta }: any = withinSizeLimit(success({ name: "a", rows }, { count: 500, total: 900 }), 100);
    assert.deepEqual(
      [data.name, meta.count, meta.total, meta.next_offset],
      ["a", data.rows.length, 900, 100 + data.rows.length],
    );
    assert.match(meta.warnings[0], new RegExp(`offset=${meta.next_offset}`));
  });
});
