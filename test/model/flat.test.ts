import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { pack, unpack } from "../../src/model/flat";
import { collectGarbage } from "../../src/platform/v8-flags";

const throughJson = (value: unknown) => JSON.parse(JSON.stringify(value));

describe("flat data", () => {
  it("comes back as it does from JSON", () => {
    const roundTrip = (value: unknown) => assert.equal(JSON.stringify(unpack(pack(value))), JSON.stringify(value));
    fc.assert(fc.property(fc.jsonValue(), roundTrip), { seed: 1, numRuns: 300 });
  });

  it("keeps no hold on the buffer that it was read from", async () => {
    const readFrom = (packed: Uint8Array) => (unpack(packed), new WeakRef(packed.buffer));
    const buffer = readFrom(pack([1]));
    await setImmediate();
    collectGarbage();
    assert.equal(buffer.deref(), undefined);
  });

  it("holds numbers, lists and tables past what one code does", () => {
    const numbers = [16382, 16383, 16384, 2 ** 31, 2 ** 32 - 1, 2 ** 32, -1, 0.5];
    const value = { numbers, words: Array.from({ length: 70_000 }, (_, index) => `w${index}`), gone: undefined };
    assert.deepEqual(unpack(pack(value)), throughJson(value));
  });

  it("keeps any key as text", () => {
    const value = JSON.parse('{"__proto__": {"a": 1}, "x:process.exit(1),y": "\\ud800", "\\"}": 2}');
    assert.deepEqual(unpack(pack(value)), value);
  });
});
