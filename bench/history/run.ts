/** Times history on a copy of a repository, and holds it against `git log -L`. docs/history.md has the method. */
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { ingestHistory } from "../../src/history/status";
import type { Project } from "../../src/graph/project";
import { wholeNumber } from "../../src/cli/options";
import { columns, print, printLines } from "../../src/cli/output";
import { openEngine } from "../../src/engine/engine";
import { assetPath } from "../../src/platform/assets";
import { compareCommits, compareHistories, type Comparison } from "./agreement";

interface Options {
  commits: number;
  sample: number;
  seed: number;
  disagreements?: boolean;
}

const CATCH_UP_RUNS = 5;

async function timed(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return (performance.now() - startedAt) / 1000;
}

function share(part: number, whole: number): string {
  return whole === 0 ? "nothing to compare" : `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
}

/** Of the commits that either side gives, those that both do. */
function agreement(comparisons: Comparison[]): string {
  const both = comparisons.flatMap(({ ours, theirs }) => ours.filter((id) => theirs.includes(id)));
  const either = comparisons.flatMap(({ ours, theirs }) => [...new Set([...ours, ...theirs])]);
  return share(both.length, either.length);
}

function describeDisagreement({ id, ours, theirs }: Comparison): string[] {
  const only = (side: string[], other: string[]): string =>
    side.flatMap((commit) => (other.includes(commit) ? [] : [commit.slice(0, 8)])).join(" ");
  const [ourOwn, theirOwn] = [only(ours, theirs), only(theirs, ours)];
  return ourOwn || theirOwn ? [`${id}: Callweave alone [${ourOwn}], git alone [${theirOwn}]`] : [];
}

async function agreementRows(project: Project, { sample, seed, disagreements }: Options): Promise<string[][]> {
  const commits = await compareCommits(project, sample, seed);
  const histories = await compareHistories(project, sample, seed);
  if (disagreements) printLines([...commits, ...histories].flatMap(describeDisagreement));
  const known = histories.filter(({ ours, theirs }) => ours.length + theirs.length > 0);
  return [
    [`agreement, functions changed by each of ${sample} commits`, agreement(commits)],
    [
      `agreement, last change of ${sample} functions`,
      share(known.filter(({ ours, theirs }) => ours[0] === theirs[0]).length, known.length),
    ],
    [`agreement, whole history of ${sample} functions`, agreement(histories)],
  ];
}

async function measure(source: string, folder: string, options: Options): Promise<string[][]> {
  const [root, store] = [join(folder, "repository"), join(folder, "store")];
  execFileSync("git", ["clone", "--quiet", "--", source, root]);
  const git = (...args: string[]): string => execFileSync("git", args, { cwd: root, encoding: "utf8" }).trim();
  const cli = (...args: string[]): string =>
    execFileSync(process.execPath, [assetPath("dist", "cli.js"), "--root", root, "--store", store, ...args], {
      encoding: "utf8",
      stdio: "pipe",
    }).trim();

  const rows = [["HEAD", git("rev-parse", "HEAD")]];
  let summary = "";
  const whole = await timed(() => (summary = cli("ingest-history", "--max-commits", String(options.commits))));
  rows.push(["ingest-history, whole process, empty store", `${whole.toFixed(2)} s. ${summary}`]);

  const engine = await openEngine({ root, store });
  try {
    await engine.refresh();
    const { project } = engine;
    if (options.sample > 0) rows.push(...(await agreementRows(project, options)));

    const longest = project.graph.files().toSorted((a, b) => b.lines - a.lines)[0]!.path;
    const medianAfterCommit = async (work: () => unknown): Promise<string> => {
      const times: number[] = [];
      for (let run = 0; run < CATCH_UP_RUNS; run++) {
        appendFileSync(join(root, longest), "\n");
        const settings = ["user.name=Benchmark", "user.email=benchmark@example.com", "commit.gpgSign=false"];
        git(
          ...settings.flatMap((setting) => ["-c", setting]),
          "commit",
          "--quiet",
          "--no-verify",
          "--all",
          "--message=Edit",
        );
        times.push(await timed(work));
      }
      return `${times.sort((a, b) => a - b)[CATCH_UP_RUNS >> 1]!.toFixed(2)} s`;
    };
    const running = await medianAfterCommit(() => ingestHistory(project, { sinceLast: true }));
    rows.push([`one commit to ${longest}, running engine`, running]);
    rows.push(["the same, whole process", await medianAfterCommit(() => cli("ingest-history", "--since-last"))]);
  } finally {
    await engine.close();
  }
  return rows;
}

void new Command("bench:history")
  .argument("<repo>", "a git repository: its folder or its URL")
  .option("--commits <n>", "how many commits to read", wholeNumber, 2000)
  .option("--sample <n>", "how many commits, and how many functions, to compare; 0 for timings alone", wholeNumber, 100)
  .option("--seed <n>", "picks the samples", wholeNumber, 1)
  .option("--disagreements", "list them")
  .action(async (repo: string, options: Options) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "callweave-history-")));
    // npm runs a script in the package's folder, and keeps the user's own in INIT_CWD.
    const source = /:\/\/|@.*:/.test(repo) ? repo : resolve(process.env.INIT_CWD ?? ".", repo);
    try {
      print(columns(await measure(source, folder, options)).join("\n"));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  })
  .parseAsync();
