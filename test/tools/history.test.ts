import assert from "node:assert/strict";
import { churnInFile, commitsPerFile } from "../../src/history/churn";
import { coChangedFiles } from "../../src/history/co-change";
import { findHotspots } from "../../src/history/hotspots";
import { ingestHistory } from "../../src/history/status";
import { summarizeHistory } from "../../src/history/symbol-history";
import type { Engine } from "../../src/engine/engine-api";
import { ask, fn, openRepository } from "../history/history-fixture";

describe("the history tools", () => {
  let engine: Engine;
  const listed = async (tool: string, args: object) =>
    (await ask(engine, tool, args)).data.map(({ id, commits }) => `${id} ${commits}`);

  before(async () => {
    const opened = await openRepository();
    const { repository } = opened;
    engine = opened.engine;
    const a = (hot: number, cold: number) => fn("hot", `${hot} if self else 0`) + fn("cold", cold);
    const b = (value: number) => `from a import hot\n\n${fn("user", `hot(${value})`)}`;
    const test = "from a import hot\n\ndef test_hot():\n    hot(1)\n";
    repository.commit("Add", { "a.py": a(0, 0), "b.py": b(0), "test_a.py": test }, { daysAgo: 200 });
    repository.commit("Cold", { "a.py": a(0, 1) }, { daysAgo: 100 });
    repository.commit("Hot 1", { "a.py": a(1, 1), "b.py": b(1) }, { daysAgo: 20 });
    repository.git("tag", "v1");
    repository.commit("Hot 2", { "a.py": a(2, 1) }, { daysAgo: 10, author: "B <b@example.com>" });
    repository.commit("Test", { "test_a.py": `${test}    hot(2)\n` }, { daysAgo: 1 });
    await engine.refresh();
  });

  it("rank churn within a window, by kind", async () => {
    assert.deepEqual(await listed("top_churn", {}), ["a.py::hot 2", "b.py::user 1", "test_a.py::test_hot 1"]);
    assert.deepEqual(await listed("top_churn", { window_days: 150, kind: "module", limit: 2 }), ["a.py 3", "b.py 1"]);
    const { authors, lines_added, lines_removed, last_change } = (await ask(engine, "top_churn")).data[0];
    assert.deepEqual([authors, lines_added, lines_removed, last_change.subject], [2, 2, 2, "Hot 2"]);
  });

  it("list changes since an age, a date or a revision", async () => {
    const date = new Date(Date.now() - 15 * 86_400_000).toISOString().slice(0, 10);
    for (const since of ["14d", "2 weeks ago", date, "v1", "HEAD~2"]) {
      assert.deepEqual(await listed("recent_changes", { since }), ["test_a.py::test_hot 1", "a.py::hot 1"]);
    }
    assert.equal((await listed("recent_changes", {})).at(-1), "a.py::cold 2");
    for (const since of ["soon", "--all", "2025-13-45", " "]) {
      assert.equal(((await engine.callTool("recent_changes", { since })) as any).error.code, "INVALID_ARGUMENT");
    }
  });

  it("show the parts of a hotspot's score, and that there is no trace", async () => {
    const { data, meta } = await ask(engine, "hotspots");
    assert.deepEqual(
      data.map(({ id, score, tests }) => [id, score, tests]),
      [
        ["a.py::hot", 6, null],
        ["b.py::user", 1, null],
      ],
    );
    assert.deepEqual(data[0].factors, { churn: 2, complexity: 2, callers: 1.5, untested: null });
    assert.match(meta.warnings[0], /no trace/);
  });

  it("weigh a hotspot by how few tests run it", async () => {
    const summary = {};
    const runtime = {
      summary: () => summary,
      ...{ hasTraced: () => true, wasPassedOver: () => false },
      callsTo: () => [],
      ...{ tests: () => [{ file: "test_a.py" }], untracedTests: () => [], startupTraces: () => [] },
      testsFor: (id: string) => (id === "a.py::hot" ? [{}, {}, {}] : []),
    };
    const { hotspots, warnings } = await findHotspots(
      Object.create(engine.project, { runtime: { value: runtime } }),
      90,
    );
    assert.deepEqual(
      hotspots.map(({ score, tests }) => [score, tests]),
      [
        [9, 3],
        [3, 0],
      ],
    );
    assert.deepEqual(warnings, []);
  });

  it("give co-change, churn in a file and a hover's summary", async () => {
    const { project } = engine;
    assert.deepEqual((await coChangedFiles(project, "a.py")).files, [{ file: "b.py", commits: 2, share: 0.5 }]);
    assert.deepEqual(Object.fromEntries((await churnInFile(project, "a.py")).commits), {
      "a.py": 2,
      "a.py::hot": 2,
      "a.py::cold": 0,
    });
    const { lastChange, authors, commits, recentCommits } = await summarizeHistory(
      project,
      project.graph.symbol("a.py::hot")!,
    );
    assert.deepEqual([lastChange?.author, authors[0]?.email, commits, recentCommits], ["B", "a@example.com", 3, 2]);
  });

  it("say when the depth cuts a window, which never cuts the counts of the churn check", async () => {
    await ingestHistory(engine.project, { maxCommits: 2 });
    assert.deepEqual((await ask(engine, "top_churn", { window_days: 5 })).meta.warnings, []);
    assert.match((await ask(engine, "top_churn")).meta.warnings[0], /only the newest 2 commits/);
    const { files, warnings } = await commitsPerFile(engine.project, 150);
    assert.deepEqual([files[0], warnings], [{ file: "a.py", commits: 3 }, []]);
    await ingestHistory(engine.project, { maxCommits: 2000 });
  });
});
