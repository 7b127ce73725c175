import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../../src/platform/assets";
import { INSTALL_TIMEOUT_MS } from "../runtime/support";
import { TestRepository } from "../support/git";
import { CLI, tempFolder } from "../support/workspace";
import { runners, ScriptWorkspace } from "./script-projects";

const [ON_MAIN, ON_PULL_REQUEST] = [
  ...readFileSync(assetPath("docs", "ci.md"), "utf8").matchAll(/```sh\n([^]*?)```/g),
].map((match) => match[1]!);
const library = (rate: number, fee: number) =>
  `const RATE = ${rate};\nexports.price = (n) => n * RATE;\nexports.fee = () => {\n  return ${fee};\n};\nexports.name = () => "a";\n`;
const testOf = (name: string) => `it("${name}", () => expect(require("./shop").${name}(1)).toBeDefined());\n`;

describe("the recipe of docs/ci.md", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  it("traces in shards, and selects in another clone and in its worktree", async () => {
    const main = await ScriptWorkspace.with({
      "package.json": '{"scripts":{"test":"jest"},"jest":{"transform":{}}}',
      "shop.js": library(2, 1),
      "price.test.js": testOf("price"),
      "other.test.js": testOf("fee") + testOf("name"),
    });
    const repository = new TestRepository(main.root);
    repository.commit("start");
    const TRACES = tempFolder();
    /** A job has a machine of its own. */
    const machine = () => ({ ...main.env, CALLWEAVE_STORE: "", XDG_DATA_HOME: tempFolder(), TRACES, CLI });
    const run = (script: string, cwd: string, env: NodeJS.ProcessEnv) => {
      const result = spawnSync("sh", ["-ec", `callweave() { node "$CLI" "$@"; }\n${script}`], {
        cwd,
        env,
        encoding: "utf8",
      });
      assert.equal(result.status, 0, result.stdout + result.stderr);
      return result.stdout + result.stderr;
    };
    for (const SHARD of ["1", "2"]) run(ON_MAIN!, main.root, { ...machine(), SHARD, SHARDS: "2" });

    // Main moves on, so only the copy in the trace tells that the edit since is to a constant and no more.
    repository.commit("raise the rate", { "shop.js": library(3, 1) });
    const [clone, worktree, env] = [tempFolder(), join(tempFolder(), "branch"), machine()];
    repository.git("clone", "--quiet", main.root, clone);
    symlinkSync(runners().modules, join(clone, "node_modules"), "junction");
    writeFileSync(join(clone, "shop.js"), library(3, 2));
    assert.match(run(ON_PULL_REQUEST!, clone, env), /Selected 2 of 3 tests[^]*Traced 2 tests/);

    repository.git("-C", clone, "worktree", "add", "--quiet", worktree);
    assert.match(run(`callweave tool tests_for '{"symbol":"shop.js::name"}'`, worktree, env), /other\.test\.js::name/);
  });
});
