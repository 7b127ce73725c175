import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { findGit } from "../../src/platform/git/program";
import { tempFolder } from "../support/workspace";

if (process.platform !== "win32") {
  describe("finding git on a Mac", () => {
    it("passes over Apple's stand-in until the developer tools are there", () => {
      const top = tempFolder();
      const install = (path: string, script = "") => {
        mkdirSync(dirname(join(top, path)), { recursive: true });
        writeFileSync(join(top, path), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
        return join(top, path);
      };
      const [apple, brewed] = [install("apple/git"), install("brew/git")];
      const find = (...programs: string[]) => findGit(programs.map(dirname).join(delimiter), dirname(apple));
      install("apple/xcode-select", "exit 2");
      assert.deepEqual([find(apple), find(apple, brewed)], [undefined, brewed]);
      install("apple/xcode-select", `echo '${top}/tools'`);
      assert.equal(find(apple), undefined);
      install("tools/usr/bin/git");
      assert.equal(find(apple, brewed), apple);
    });
  });
}
