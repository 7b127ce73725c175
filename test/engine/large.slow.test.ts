import assert from "node:assert/strict";
import { join } from "node:path";
import { TestRepository } from "../support/git";
import { tempFolder, Workspace } from "../support/workspace";

describe("indexing at scale", () => {
  let workspace: Workspace;
  afterEach(() => workspace.close());

  it("starts a second worktree from the first one's graph, under its own name", async () => {
    workspace = new Workspace({
      "__init__.py": "",
      "low.py": "def low(): pass\n",
      "first.py": "from project.low import low\nlow()\n",
      "second.py": "from other.low import low\nlow()\n",
    });
    const repository = new TestRepository(workspace.root);
    repository.commit("Start");
    const other = join(tempFolder(), "other");
    repository.git("worktree", "add", "--quiet", other);
    const run = (cwd: string, ...args: string[]) => workspace.cli(args, { cwd, env: { CALLWEAVE_STORE: "" } });
    assert.match((await run(workspace.root, "callers", "low")).stdout, /1 caller\n +first\.py/);
    const { stderr } = await run(other, "index", "--timings");
    assert.match(stderr, /Parsed 0 files[^]*\nload +\d+ ms +\d+ ms of CPU\n[^]*\ntotal [^]*peak memory/);
    assert.match((await run(other, "callers", "low")).stdout, /1 caller\n +second\.py/);
  });

  it("stops in a heap that is too small, with a fix that works", async () => {
    const functions = Array.from({ length: 300 }, (_, at) => `def f${at}(a):\n    return f${at + 1}(a).x(a)\n`).join(
      "",
    );
    const copies = (count: number) =>
      Object.fromEntries(Array.from({ length: count }, (_, at) => [`m${at}.py`, functions]));
    workspace = new Workspace(copies(12));
    const index = (megabytes: number) =>
      workspace.cli(["index", "--rebuild"], { env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });
    const { status, stderr } = await index(32);
    assert.equal(status, 2);
    assert.match(stderr, /does not fit in Node's heap[^]*project\.exclude[^]*--max-old-space-size=64/);
    assert.match((await index(64)).stdout, /3,588 calls/);
  });
});
