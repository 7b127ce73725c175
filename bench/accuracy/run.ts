/**
 * Scores `callweave export` on the pinned packages, and prints the table of docs/accuracy.md.
 *
 *     npm run bench:accuracy -- [--kept-out] [--peer] [--misses] [TRUTH FOLDER]
 */
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { peerEdges } from "../languages/peer-edges";
import { type Score, scoreEdges, totalShare } from "../support/scores";
import {
  APPLICATIONS,
  fromFolder,
  KEPT_OUT_PYTHON,
  KEPT_OUT_TYPESCRIPT,
  MORE_PYTHON,
  PYTHON,
  type Subject,
  TYPESCRIPT,
  withIndexed,
} from "./subjects";

interface Group {
  title: string;
  subjects: Subject[];
  /** For `callweave export`. A group with any repeats another, and gets one row. */
  flags?: string[];
  isKeptOut?: true;
}

const GROUPS: Group[] = [
  { title: "Python, kept out", subjects: KEPT_OUT_PYTHON, isKeptOut: true },
  { title: "The same, `--evidence exact`", subjects: KEPT_OUT_PYTHON, flags: ["--evidence", "exact"], isKeptOut: true },
  { title: "TypeScript, kept out", subjects: KEPT_OUT_TYPESCRIPT, isKeptOut: true },
  { title: "Python", subjects: [...PYTHON, ...MORE_PYTHON] },
  { title: "TypeScript", subjects: TYPESCRIPT },
  { title: "Applications", subjects: APPLICATIONS },
];
const MEASURES = ["recall", "namedRecall", "precision"] as const;

function printRow(title: string, scores: Score[]): void {
  const cells = MEASURES.map((measure) => totalShare(scores.map((each) => each[measure])));
  const withoutSite = scores.reduce((total, each) => total + each.edgesWithoutSite, 0);
  console.log(`| ${title} | ${cells.join(" | ")} | ${withoutSite} |`);
}

async function scoreGroup({ title, subjects, flags, isKeptOut }: Group, misses: boolean, peer: boolean): Promise<void> {
  const [ours, theirs]: [Score[], Score[]] = [[], []];
  for (const subject of subjects) {
    await withIndexed(subject, flags ?? [], async ({ root, edges }) => {
      ours.push(scoreEdges(subject.truth, root, edges, misses && !flags && !isKeptOut));
      if (!peer || flags) return;
      writeFileSync(edges, await peerEdges(root));
      theirs.push(scoreEdges(subject.truth, root, edges, false));
    });
  }
  printRow(`**${title}**`, ours);
  if (!flags) subjects.forEach(({ name }, index) => printRow(name, [ours[index]!]));
  if (theirs.length === 0) return;
  printRow(`**CodeGraph: ${title}**`, theirs);
  subjects.forEach(({ name }, index) => printRow(`CodeGraph: ${name}`, [theirs[index]!]));
}

async function main(): Promise<void> {
  const flag = { type: "boolean", default: false } as const;
  const { values, positionals } = parseArgs({
    options: { misses: flag, peer: flag, "kept-out": flag },
    allowPositionals: true,
  });
  const [truth, sources] = positionals;
  if (truth !== undefined && sources === undefined)
    throw new Error("Give both a truth and its source folder, or neither.");
  const groups = sources
    ? [{ title: "Given", subjects: [fromFolder(truth!, sources)] }]
    : GROUPS.filter(({ isKeptOut }) => isKeptOut ?? !values["kept-out"]);
  console.log("| | recall, all pairs | recall, named pairs | precision | edges without a site |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const group of groups) await scoreGroup(group, values.misses, values.peer);
}

void main();
