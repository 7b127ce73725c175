import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import { SHOP } from "../support/shop";
import { CLI, Workspace } from "../support/workspace";

if (existsSync("/dev/full")) {
  describe("output to a full disk", () => {
    for (const command of ["export", "stats"]) {
      it(`ends ${command} with the cause`, () => {
        const { root: cwd, env } = new Workspace(SHOP);
        const full = openSync("/dev/full", "w");
        const { status, stderr } = spawnSync(process.execPath, [CLI, command], {
          cwd,
          env,
          stdio: ["ignore", full, "pipe"],
        });
        closeSync(full);
        assert.deepEqual(
          [status, String(stderr).match(/^error: Cannot write the output: the disk is full/gm)?.length],
          [2, 1],
        );
      });
    }
  });
}
