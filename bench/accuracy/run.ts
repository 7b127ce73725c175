/** Scores `callweave export` on the pinned packages, and prints the table of docs/accuracy.md. */
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { node, repoRoot } from "../../scripts/commands.mjs";
import { npmPackage, pypiWheel } from "../support/packages";

interface Share {
  hits: number;
  of: number;
}

type Score = Record<"recall" | "namedRecall" | "precision", Share> & { edgesWithoutSite: number };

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
  const output = (args: string[]): string => node(args, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: 2 ** 30 });
  try {
    const [root, store, edges] = [join(scratch, "project"), join(scratch, "store"), join(scratch, "edges.jsonl")];
    subject.copyTo(root);
    const command = ["dist/cli.js", "--root", root, "--store", store, "export", "--format", "edges"];
    writeFileSync(edges, output([...command, "--provenance", "static", ...flags]));
    const scorer = [
      "bench/accuracy/score.mjs",
      join(repoRoot, "bench/accuracy/truth", `${subject.truth}.json.gz`),
      root,
      edges,
    ];
    if (listMisses) console.error(output([...scorer, "--misses"]));
    return JSON.parse(output([...scorer, "--json"])) as Score;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function printRow(title: string, scores: Score[]): void {
  const sum = (part: (score: Score) => number): number => scores.reduce((total, each) => total + part(each), 0);
  const cells = MEASURES.map((measure) => {
    const [hits, of] = [sum((each) => each[measure].hits), sum((each) => each[measure].of)];
    return `${((100 * hits) / of).toFixed(1)}% (${hits}/${of})`;
  });
  console.log(`| ${title} | ${cells.join(" | ")} | ${sum((each) => each.edgesWithoutSite)} |`);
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
