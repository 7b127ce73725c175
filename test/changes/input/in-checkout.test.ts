import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { changesSinceRevision } from "../../../src/changes/input/since-revision";
import { TestRepository } from "../../support/git";
import { Workspace } from "../../support/workspace";

describe("changes in a checkout inside the project", () => {
  let workspace: Workspace;
  let repository: TestRepository;
  let start: string;
  const withFiles = ["-c", "protocol.file.allow=always"];
  beforeEach(() => {
    const [library, deep] = [new TestRepository(), new TestRepository()];
    deep.commit("Start", { "d.py": "d = 1\n" });
    library.git(...withFiles, "submodule", "add", deep.root, "deep");
    library.commit("Start", { "__init__.py": "def f(a):\n    return a\n", ".gitattributes": "*.py filter=spy\n" });
    workspace = new Workspace({ "use.py": "from libs.sub import f\ndef g():\n    f(1)\n" });
    repository = new TestRepository(workspace.root);
    start = repository.commit("Start");
    repository.git(...withFiles, "submodule", "add", library.root, "libs/sub");
    repository.git(...withFiles, "submodule", "update", "--init", "--recursive");
    repository.commit("Add the submodule");
  });
  afterEach(() => workspace.close());
  const changes = async (base?: string) => {
    const { files, warnings } = await changesSinceRevision((await workspace.open()).project, base);
    return [...files.map(({ status, path }) => `${status} ${path}`), ...warnings];
  };

  it("are those of its files, at any depth, committed there or not", async () => {
    assert.deepEqual(await changes(), []);
    workspace.write({ "libs/sub/__init__.py": "def f(a, b):\n    return a\n" });
    repository.git("-C", "libs/sub", "commit", "-am", "Change");
    workspace.write({ "libs/sub/deep/d.py": "d = 2\n", "libs/sub/new.py": "" });
    assert.deepEqual(await changes(), [
      "modified libs/sub/__init__.py",
      "modified libs/sub/deep/d.py",
      "added libs/sub/new.py",
    ]);
    const { stdout, status } = await workspace.cli(["review", "--no-model"]);
    assert.match(stdout, /use.py:3/, `${status}`);
  });

  it("are all of it since a base that did not have it", async () => {
    const found = await changes(start);
    assert.ok(found.includes("added libs/sub/__init__.py") && found.includes("added libs/sub/deep/d.py"), found.join());
  });

  it("are found without running what the submodule's configuration names", async () => {
    for (const key of ["core.fsmonitor", "filter.spy.clean", "diff.external"]) {
      repository.git("-C", "libs/sub", "config", key, `touch '${workspace.path("ran")}'`);
    }
    workspace.write({ "libs/sub/__init__.py": "def f(b):\n    return b\n" });
    assert.deepEqual(await changes(), ["modified libs/sub/__init__.py"]);
    assert.ok(!existsSync(workspace.path("ran")));
  });

  it("are owned up to where the submodule or its commit is not there", async () => {
    repository.git("update-index", "--cacheinfo", `160000,${"1".repeat(40)},libs/sub`);
    repository.git("commit", "-m", "Move it");
    assert.match((await changes()).join(), /^The submodule libs\/sub lacks the commit 111111111111/);
    repository.git("submodule", "deinit", "--force", "libs/sub");
    assert.match((await changes("HEAD~1")).join(), /The submodule libs\/sub changed, but it is not indexed here/);
  });

  it("are none for a worktree, and its own for a clone that nothing records", async () => {
    repository.git("worktree", "add", ".agents/side");
    repository.git("clone", "libs/sub/deep", "clone");
    assert.deepEqual(await changes(), []);
    workspace.write({ ".agents/side/use.py": "", "clone/d.py": "" });
    assert.deepEqual(await changes(), ["modified clone/d.py"]);
  });
});
