/** How many seeded breaking changes the graph's review catches, and how often it calls a real commit broken. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createTwoFilesPatch } from "diff";
import { toolFolder } from "../../scripts/python-tools.mjs";
import { type ChangeRequest, compareChanges } from "../../src/changes/comparison";
import { type GraphFinding, gravestFirst } from "../../src/review/finding";
import { findBreaks } from "../../src/review/review-changes";
import { openEngine } from "../../src/engine/engine";
import type { Engine } from "../../src/engine/engine-api";
import { LANGUAGES } from "../../src/languages/registry";
import { groupBy } from "../../src/model/collections";
import { hashText } from "../../src/model/hash";
import { PYTHON_PROJECTS } from "../support/python-projects";
import { pythonSubject, type Seed, type Subject, typescriptSubject } from "./subjects";

const SUBJECTS: Record<string, (folder: string) => Subject> = {
  ...Object.fromEntries(PYTHON_PROJECTS.map((each) => [each.name, (folder: string) => pythonSubject(each, folder)])),
  rxjs: (folder) => typescriptSubject("rxjs", "7.8.2", folder),
};

interface Result {
  subject: string;
  kind: string;
  verdict: "proven" | "possible" | "missed";
}

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: {
    packages: { type: "string", default: Object.keys(SUBJECTS).join() },
    seeds: { type: "string", default: "40" },
    sample: { type: "string", default: "1" },
    stride: { type: "string", default: "1" },
    commits: { type: "string", default: "200" },
  },
});
const scratch = mkdtempSync(join(tmpdir(), "callweave-review-"));
const isBreak = ({ severity }: GraphFinding): boolean => severity === "error";

async function breaksOf(engine: Engine, request: ChangeRequest): Promise<GraphFinding[]> {
  await engine.refresh();
  return compareChanges(engine.project, request, (comparison) => findBreaks(comparison));
}

async function seedPackage(name: string): Promise<Result[]> {
  const root = join(scratch, name);
  const subject = SUBJECTS[name]!(root);
  const engine = await openEngine({ root, store: `${root}.store` });
  // The judge is the slow part, and its verdict on an edit of a pinned release never changes.
  const verdictFile = join(toolFolder("review-verdicts"), `${name}.json`);
  mkdirSync(toolFolder("review-verdicts"), { recursive: true });
  const verdicts: Record<string, boolean> = existsSync(verdictFile)
    ? JSON.parse(readFileSync(verdictFile, "utf8"))
    : {};
  const rank = (seed: Seed): number => hashText(JSON.stringify(seed), Number(options.sample));
  const results: Result[] = [];
  for (const seed of subject.seeds.toSorted((a, b) => rank(a) - rank(b))) {
    if (results.length >= Number(options.seeds)) break;
    const path = join(root, seed.file);
    const original = readFileSync(path, "utf8");
    const edited = original
      .split("\n")
      .toSpliced(seed.line - 1, seed.endLine - seed.line + 1, seed.text)
      .join("\n");
    const key = `${seed.kind} ${seed.file}:${seed.line} ${seed.name} ${hashText(edited, 0)}`;
    if (!(key in verdicts)) {
      writeFileSync(path, edited);
      verdicts[key] = subject.isBroken(seed);
      writeFileSync(path, original);
      writeFileSync(verdictFile, JSON.stringify(verdicts));
    }
    if (!verdicts[key]) continue;
    const findings = await breaksOf(engine, { diff: createTwoFilesPatch(seed.file, seed.file, original, edited) });
    const verdict = findings.some(isBreak) ? "proven" : findings.length > 0 ? "possible" : "missed";
    if (verdict !== "proven")
      console.log(
        `${verdict}: ${name} ${seed.file}:${seed.line} ${seed.kind} ${seed.name}. ${findings[0]?.message ?? ""}`,
      );
    results.push({ subject: name, kind: seed.kind, verdict });
  }
  await engine.close();
  return results;
}

function tally(results: Result[]): Record<string, number | string> {
  const count = (verdict: Result["verdict"]): number => results.filter((each) => each.verdict === verdict).length;
  const share = `${((100 * count("proven")) / results.length).toFixed(1)}%`;
  return {
    breaking: results.length,
    proven: count("proven"),
    share,
    possible: count("possible"),
    missed: count("missed"),
  };
}

/**
 * Every commit with a break is printed, since only reading it can tell whether the break is real. With `--stride`, that
 * many commits are reviewed as one change, which covers a long history in few steps.
 */
async function replayCommits(repository: string, index: number): Promise<void> {
  const root = join(scratch, `repository-${index}`);
  execFileSync("git", ["clone", "--quiet", "--", repository, root]);
  const git = (...args: string[]): string => String(execFileSync("git", args, { cwd: root })).trim();
  const sources = LANGUAGES.flatMap(({ extensions }) => Object.keys(extensions).map((extension) => `*${extension}`));
  const stride = Number(options.stride);
  const commits = git(
    "log",
    "--format=%h",
    ...(stride > 1 ? ["--first-parent"] : ["--no-merges"]),
    "--min-parents=1",
    `-${options.commits}`,
    "--",
    ...sources,
  ).split("\n");
  const engine = await openEngine({ root, store: `${root}.store` });
  let [broken, doubted] = [0, 0];
  for (let at = 0; at < commits.length; at += stride) {
    const [commit, oldest] = [commits[at]!, commits[Math.min(at + stride, commits.length) - 1]!];
    git("checkout", "--quiet", "--force", commit);
    const findings = await breaksOf(engine, { base: `${oldest}~` });
    if (findings.some(isBreak)) broken++;
    else if (findings.length > 0) doubted++;
    for (const { kind, file, line, message } of gravestFirst(findings).slice(0, 5))
      console.log(`${commit} ${kind} ${file}:${line} ${message}`);
  }
  await engine.close();
  console.log(
    `${repository} from ${commits[0]}: of ${commits.length} commits in steps of ${stride}, ${broken} steps have a break and ${doubted} only a possible one.`,
  );
}

async function main(): Promise<void> {
  const results: Result[] = [];
  for (const name of options.packages.split(",").filter(Boolean)) results.push(...(await seedPackage(name)));
  const groups = [...groupBy(results, ({ subject }) => subject), ...groupBy(results, ({ kind }) => kind)];
  const rows = [...groups, ["all", results] as const].map(([name, some]) => [name, tally(some)]);
  if (results.length > 0) console.table(Object.fromEntries(rows));
  for (const [index, repository] of repositories.entries()) await replayCommits(repository, index);
  if (repositories.length === 0) console.log("Name a git repository to replay its commits too.");
}

void main().finally(() => rmSync(scratch, { recursive: true, force: true }));
