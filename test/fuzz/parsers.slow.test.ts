import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

const INPUTS = 50;

describe("the parsers that are our own", () => {
  it("survive seeded inputs under a cap on time and memory", async function () {
    this.timeout(600_000);
    const args = ["--max-old-space-size=512", "--import", "tsx", join(__dirname, "run.ts"), String(INPUTS)];
    const { stdout } = await promisify(execFile)(process.execPath, args);
    for (const group of ["templates", "routes", "traces", "configuration"])
      assert.match(stdout, new RegExp(`^${group}, .*: survived ${INPUTS}$`, "m"));
  });
});
