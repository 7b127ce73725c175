import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { README, readmeWithList } from "./supported";

describe("the README's list of what is supported", () => {
  it("is what the registries hold today (to update it: npx tsx test/docs/supported.ts)", () => {
    assert.equal(readFileSync(README, "utf8"), readmeWithList());
  });
});
