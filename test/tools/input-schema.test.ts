import assert from "node:assert/strict";
import { CATALOGUE } from "../../src/tools/catalogue";
import { inputSchemaOf } from "../../src/tools/input-schema";
import { faultsForGemini } from "../assistant/servers/gemini-schema";

describe("the schema of each tool", () => {
  it("stays within what Gemini takes, which refuses a whole request for one keyword", () => {
    assert.deepEqual(
      CATALOGUE.flatMap((tool) => faultsForGemini(inputSchemaOf(tool), tool.name)),
      [],
    );
  });
});
