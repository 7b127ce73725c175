import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import { openEngine } from "../../src/engine/engine";
import { differences, graphLines } from "../support/graph-lines";
import { scratchFolder } from "./corpora";
import { median } from "./measure";
import type { Row } from "./table";

/** So that updates from a saved snapshot are replayed too. */
const RESTART_EVERY = 5;

/**
 * Checks out a repository's last commits one by one, and compares each updated graph with a fresh index.
 * @param target A path, or `PATH#COMMIT` to end at that commit.
 */
export async function replay(target: string, count: number): Promise<Row[]> {
  const [repository = "", last = "HEAD"] = target.split("#");
  const [root, store] = [scratchFolder(), scratchFolder()];
  const git = (...args: string[]): string => execFileSync("git", ["-C", root, ...args], { encoding: "utf8" });
  git("clone", "--quiet", "--no-checkout", "--", resolve(repository), ".");
  const commits = git("rev-list", "--first-parent", "--reverse", `--max-count=${count + 1}`, last, "--")
    .trim()
    .split("\n");
  const onNotice = (message: string): never => {
    throw new Error(message);
  };
  let engine = await openEngine({ root, store, onNotice });
  const durations: number[] = [];
  let unequal = 0;
  for (const [place, commit] of commits.entries()) {
    git("checkout", "--quiet", "--detach", commit);
    if (place % RESTART_EVERY === 0) {
      await engine.close();
      engine = await openEngine({ root, store, onNotice });
    }
    const { parsed, durationMs } = await engine.refresh();
    if (place === 0) continue;
    if (parsed > 0) durations.push(durationMs);
    const freshStore = scratchFolder();
    const fresh = await openEngine({ root, store: freshStore });
    await fresh.refresh();
    const different = differences(graphLines(engine.project.graph), graphLines(fresh.project.graph));
    await fresh.close();
    rmSync(freshStore, { recursive: true });
    if (different.length === 0) continue;
    unequal++;
    console.error(`At ${commit} the graph (+) differs from a fresh index (-):\n${different.slice(0, 10).join("\n")}`);
  }
  const routes = engine.project.graph.entryPoints().filter(({ kind }) => kind === "route").length;
  await engine.close();
  const what = `replay of ${commits.length - 1} commits of ${basename(repository)}, which ends with ${routes} routes`;
  return [
    { what: `${what}: graph differs from a fresh index`, unit: "commits", ours: unequal, target: 0 },
    {
      what: `${what}: median update, of the ${durations.length} that change source`,
      unit: "ms",
      ours: median(durations),
    },
  ];
}
