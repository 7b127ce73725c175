import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { REFERENCE_FILE, toolReference } from "./tool-reference";

describe("docs/tools.md", () => {
  it("is what the catalogue gives today (to update it: npx tsx test/docs/tool-reference.ts)", async () => {
    assert.equal(readFileSync(REFERENCE_FILE, "utf8"), await toolReference());
  }).timeout(300_000);
});
