/** Scores `callweave export` on the pinned packages, and prints the table of docs/accuracy.md. */
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { repoRoot } from "../../scripts/commands.mjs";
import { npmPackage, pypiWheel } from "../support/packages";
import { exportStaticEdges, type Score, scoreEdges, totalShare } from "../support/scores";

interface Subject {
  truth: string;
  /** Puts the sources, and nothing else, into the folder. */
  copyTo(folder: string): void;
}

function fromPypi(name: string, version: string): Subject {
  return {
    truth: `${name}-${version}`,
    copyTo: (folder) => cpSync(pypiWheel(name, version), folder, { recursive: true }),
  };
}

function fromNpm(name: string, version: string): Subject {
  return {
    truth: `${name.replace("@", "").replace("/", "-")}-${version}`,
    copyTo: (folder) => cpSync(join(npmPackage(name, version), "src"), join(folder, "src"), { recursive: true }),
  };
}

const PYTHON = [
  fromPypi("click", "8.2.1"),
  fromPypi("flask", "3.1.2"),
  fromPypi("marshmallow", "3.21.3"),
  fromPypi("h11", "0.16.0"),
];
const TYPESCRIPT = [fromNpm("rxjs", "7.8.2"), fromNpm("@tanstack/query-core", "5.90.2")];
const GROUPS = [
  { title: "Python", subjects: PYTHON, flags: [] },
  { title: "Python, `--evidence exact`", subjects: PYTHON, flags: ["--evidence", "exact"] },
  { title: "TypeScript", subjects: TYPESCRIPT, flags: [] },
];
const MEASURES = ["recall", "namedRecall", "precision"] as const;

function score(subject: Subject, flags: string[], listMisses: boolean): Score {
  const scratch = mkdtempSync(join(tmpdir(), "callweave-accuracy-"));
  try {
    const [root, store, edges] = [join(scratch, "project"), join(scratch, "store"), join(scratch, "edges.jsonl")];
    subject.copyTo(root);
    writeFileSync(edges, exportStaticEdges(root, store, flags));
    return scoreEdges(join(repoRoot, "bench/accuracy/truth", `${subject.truth}.json.gz`), root, edges, listMisses);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function printRow(title: string, scores: Score[]): void {
  const cells = MEASURES.map((measure) => totalShare(scores.map((each) => each[measure])));
  const withoutSite = scores.reduce((total, each) => total + each.edgesWithoutSite, 0);
  console.log(`| ${title} | ${cells.join(" | ")} | ${withoutSite} |`);
}

const { values } = parseArgs({ options: { misses: { type: "boolean", default: false } } });
console.log(
  "| | recall, all pairs | recall, named pairs | precision | edges without a site |\n| --- | --- | --- | --- | --- |",
);
for (const { title, subjects, flags } of GROUPS) {
  const scores = subjects.map((subject) => score(subject, flags, values.misses && flags.length === 0));
  printRow(`**${title}**`, scores);
  if (flags.length === 0) subjects.forEach((subject, index) => printRow(subject.truth, [scores[index]!]));
}
