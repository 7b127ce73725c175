import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { coChangedFiles } from "../../src/history/co-change";
import { followHistory } from "../../src/history/project-history";
import { historyStatus, ingestHistory } from "../../src/history/status";
import { TestRepository } from "../support/git";
import { Workspace } from "../support/workspace";
import { ask, fn, openRepository, subjects } from "./history-fixture";

function commitEdits(repository: TestRepository, count: number) {
  for (let edit = 1; edit <= count; edit++)
    repository.commit(`Edit ${edit}`, { "a.py": fn("f", edit), "b.py": fn("g", edit) });
}

async function openClone(option: string) {
  const origin = new TestRepository();
  origin.git("config", "uploadpack.allowFilter", "true");
  commitEdits(origin, 4);
  const workspace = new Workspace();
  origin.git("clone", option, pathToFileURL(origin.root).href, workspace.root);
  return { repository: new TestRepository(workspace.root), engine: await workspace.open() };
}

describe("history in a repository that", () => {
  it("is rewritten, or switches branches, reads only the commits that are new", async () => {
    const { repository, engine } = await openRepository();
    const catchUp = async () => (await ingestHistory(engine.project, { sinceLast: true })).read;
    commitEdits(repository, 3);
    assert.equal(await catchUp(), 3);
    repository.git("checkout", "-b", "side", "HEAD~2");
    repository.commit("Side", { "c.py": fn("h") });
    assert.equal(await catchUp(), 1);
    assert.deepEqual(await subjects(engine, "f"), ["Edit 1"]);
    repository.git("rebase", "main");
    assert.equal(await catchUp(), 1);
    assert.deepEqual(await subjects(engine, "h"), ["Side"]);
    repository.git("checkout", "main");
    repository.git("branch", "-D", "side");
    repository.git("commit", "--amend", "--message=Reworded");
    repository.git("reflog", "expire", "--expire=now", "--all");
    repository.git("gc", "--prune=now");
    assert.deepEqual(await subjects(engine, "f"), ["Reworded", "Edit 2", "Edit 1"]);
  });

  it("is shallow blames nothing on its oldest commit, and follows a deepening", async () => {
    const { repository, engine } = await openClone("--depth=2");
    const { data, meta } = await ask(engine, "symbol_history", { symbol: "f" });
    assert.deepEqual(
      data.map((change) => change.subject),
      ["Edit 4"],
    );
    assert.match(meta.warnings[0], /shallow clone/);
    repository.git("fetch", "--unshallow");
    assert.deepEqual(await subjects(engine, "f"), ["Edit 4", "Edit 3", "Edit 2", "Edit 1"]);
  });

  it("is a partial clone knows files, says that it cannot know symbols, and fetches nothing", async () => {
    const { repository, engine } = await openClone("--filter=blob:none");
    const objects = repository.git("count-objects", "-v");
    assert.equal((await subjects(engine, "a.py")).length, 4);
    assert.match((await ask(engine, "symbol_history", { symbol: "f" })).meta.warnings[0], /partial clone/);
    assert.equal(repository.git("count-objects", "-v"), objects);
  });

  it("is empty says so, and sees the first commit", async () => {
    const { workspace, repository, engine } = await openRepository();
    repository.write({ "a.py": fn("f") });
    const { data, meta } = await ask(engine, "symbol_history", { symbol: "f" });
    assert.deepEqual([data, meta.warnings], [[], ["This repository has no commits yet."]]);
    assert.equal((await workspace.cli(["ingest-history"])).stdout, "This repository has no commits yet.\n");
    repository.commit("First");
    assert.deepEqual(await subjects(engine, "f"), ["First"]);
  });

  it("starts above the root holds the commits below the root", async () => {
    const { workspace, repository } = await openRepository();
    repository.commit("Both", { "sub/a.py": fn("f"), "a.py": fn("f", 7) });
    repository.commit("Outside", { "a.py": fn("f", 8) });
    repository.commit("Rename", { "sub/a.py": null, "sub/b.py": fn("f", 1) });
    const engine = await workspace.open({ root: workspace.path("sub") });
    assert.deepEqual(await subjects(engine, "b.py::f"), ["Rename", "Both"]);
    assert.equal(historyStatus(engine.project).commits, 2);
  });

  it("does not exist gives a plain message", async () => {
    const workspace = new Workspace({ "a.py": fn("f") });
    const engine = await workspace.open();
    const message = `${workspace.root} is not in a git repository.`;
    assert.deepEqual(((await engine.callTool("top_churn", {})) as any).error, { code: "ENVIRONMENT", message });
    assert.deepEqual(await coChangedFiles(engine.project, "a.py"), { files: [], warnings: [message] });
    const { status, stderr } = await workspace.cli(["ingest-history"]);
    assert.deepEqual([status, stderr], [2, `error: ${message}\n`]);
  });
});

describe("reading history", () => {
  it("from the command line is whole, incremental on request, and keeps its depth", async () => {
    const { workspace, repository } = await openRepository();
    const ingest = async (...args: string[]) => (await workspace.cli(["ingest-history", ...args])).stdout;
    commitEdits(repository, 3);
    assert.equal(await ingest("--max-commits", "2"), "Read 2 commits. History holds 2 commits by 1 author.\n");
    repository.commit("More", { "a.py": fn("f", 9) });
    assert.match(await ingest("--since-last"), /^Read 1 commit\. History holds 2 /);
    assert.match(await ingest("--max-commits", "10"), /^Read 4 commits/);
    repository.commit("Last", { "a.py": fn("f", 10) });
    const { stdout } = await workspace.cli(["tool", "symbol_history", '{"symbol":"f"}']);
    assert.deepEqual([JSON.parse(stdout).data.length, JSON.parse(stdout).meta.warnings], [5, []]);
  });

  it("in a running engine takes over the depth and the work of the command line", async () => {
    const { workspace, repository, engine } = await openRepository();
    commitEdits(repository, 3);
    await ingestHistory(engine.project, { maxCommits: 1 });
    await workspace.cli(["ingest-history", "--since-last", "--max-commits", "50"]);
    const { read, status } = await ingestHistory(engine.project, { sinceLast: true });
    assert.deepEqual([read, status.depth, status.commits_with_symbols], [0, 50, 3]);
  });

  it("starts again from a damaged store, and goes on without one that it can write", async () => {
    const { workspace, repository, engine } = await openRepository();
    commitEdits(repository, 2);
    await ingestHistory(engine.project);
    const path = join(workspace.store, "history-v1.jsonl");
    writeFileSync(path, readFileSync(path, "utf8").replaceAll('"name":"f"', '"name":"x"'));
    assert.deepEqual(await subjects(await workspace.open(), "f"), ["Edit 2", "Edit 1"]);
    const blocked = await workspace.open({ store: join(path, "below-a-file") });
    assert.deepEqual(await subjects(blocked, "f"), ["Edit 2", "Edit 1"]);
    assert.equal(workspace.notices.filter((notice) => notice.startsWith("History could not be saved")).length, 1);
  });

  it("can be cancelled, and then goes on from where it stopped", async () => {
    const { repository, engine } = await openRepository();
    commitEdits(repository, 4);
    const controller = new AbortController();
    const onProgress = ({ phase }: { phase: string }) => phase === "Reading history" && controller.abort();
    await assert.rejects(ingestHistory(engine.project, { signal: controller.signal, onProgress }), {
      code: "CANCELLED",
    });
    const done = historyStatus(engine.project).commits_with_symbols;
    assert.ok(done >= 1 && done < 4);
    assert.equal((await ingestHistory(engine.project, { sinceLast: true })).read, 4 - done);
    assert.equal((await subjects(engine, "f")).length, 4);
  });

  it("happens unasked in a process that lives on, and an early answer says that it is partial", async () => {
    const { repository, engine } = await openRepository();
    commitEdits(repository, 3);
    await engine.refresh();
    const stop = followHistory(engine.project, 0);
    assert.match((await coChangedFiles(engine.project, "a.py")).warnings[0]!, /^History is partial/);
    while (historyStatus(engine.project).commits_with_symbols < 3)
      await new Promise((resolve) => setTimeout(resolve, 20));
    await stop();
  });
});
