/** Scores `callweave export` on the pinned packages, and prints the table of docs/accuracy.md. */
import { parseArgs } from "node:util";
import { type Score, scoreEdges, totalShare } from "../support/scores";
import { APPLICATIONS, fromFolder, PYTHON, TYPESCRIPT, withIndexed } from "./subjects";

const GROUPS = [
  { title: "Python", subjects: PYTHON, flags: [] },
  { title: "Python, `--evidence exact`", subjects: PYTHON, flags: ["--evidence", "exact"] },
  { title: "TypeScript", subjects: TYPESCRIPT, flags: [] },
  { title: "Applications", subjects: APPLICATIONS, flags: [] },
];
const MEASURES = ["recall", "namedRecall", "precision"] as const;

function printRow(title: string, scores: Score[]): void {
  const cells = MEASURES.map((measure) => totalShare(scores.map((each) => each[measure])));
  const withoutSite = scores.reduce((total, each) => total + each.edgesWithoutSite, 0);
  console.log(`| ${title} | ${cells.join(" | ")} | ${withoutSite} |`);
}

async function main(listMisses: boolean, [truth, sources]: string[]): Promise<void> {
  const groups = truth && sources ? [{ title: "Given", subjects: [fromFolder(truth, sources)], flags: [] }] : GROUPS;
  console.log("| | recall, all pairs | recall, named pairs | precision | edges without a site |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const { title, subjects, flags } of groups) {
    const scores: Score[] = [];
    for (const subject of subjects) {
      const lists = listMisses && flags.length === 0;
      scores.push(
        await withIndexed(subject, flags, ({ root, edges }) => scoreEdges(subject.truth, root, edges, lists)),
      );
    }
    printRow(`**${title}**`, scores);
    if (flags.length === 0) subjects.forEach((subject, index) => printRow(subject.name, [scores[index]!]));
  }
}

const { values, positionals } = parseArgs({
  options: { misses: { type: "boolean", default: false } },
  allowPositionals: true,
});
void main(values.misses, positionals);
