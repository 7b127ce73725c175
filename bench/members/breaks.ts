/** How many breaking edits of members review proves. The judge of an edit is the compiler, or Django and the tests. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createTwoFilesPatch } from "diff";
import { compareChanges } from "../../src/changes/comparison";
import { openEngine } from "../../src/engine/engine";
import { groupBy } from "../../src/model/collections";
import { hashText } from "../../src/model/hash";
import { findBreaks } from "../../src/review/review-changes";
import { totalShare } from "../support/scores";
import { djangoSeeds } from "./django-seeds";
import { type Seed, typescriptSeeds } from "./typescript-seeds";

const { values: options, positionals: roots } = parseArgs({
  allowPositionals: true,
  options: {
    each: { type: "string", default: "8" },
    sample: { type: "string", default: "1" },
    python: { type: "string" },
  },
});

interface Result {
  project: string;
  kind: string;
  verdict: "proven" | "possible" | "missed";
}

async function seedProject(root: string, scratch: string): Promise<Result[]> {
  const seeds = options.python ? djangoSeeds(root, options.python, scratch) : typescriptSeeds(root);
  const engine = await openEngine({ root, store: join(scratch, "store") });
  await engine.refresh();
  const rank = ({ title }: Seed): number => hashText(title, Number(options.sample));
  const results: Result[] = [];
  for (const [kind, ofKind] of groupBy(
    seeds.sort((a, b) => rank(a) - rank(b)),
    (seed) => seed.kind,
  )) {
    let left = Number(options.each);
    for (const seed of ofKind) {
      if (left === 0) break;
      if (!seed.isBreaking()) continue;
      left--;
      const patches = seed.edits.map(({ path, before, after }) =>
        createTwoFilesPatch(before === "" ? "/dev/null" : `a/${path}`, `b/${path}`, before, after),
      );
      const findings = await compareChanges(engine.project, { diff: patches.join("") }, (change) => findBreaks(change));
      const isProven = findings.some(({ severity }) => severity === "error");
      const verdict = isProven ? "proven" : findings.length > 0 ? "possible" : "missed";
      if (!isProven) console.log(`${verdict}: ${kind} ${seed.title}. ${findings[0]?.message ?? ""}`);
      results.push({ project: basename(root), kind, verdict });
    }
  }
  await engine.close();
  return results;
}

async function main(scratch: string): Promise<void> {
  if (roots.length === 0) throw new Error("Name TypeScript projects, or with --python INTERPRETER Django ones.");
  const results: Result[] = [];
  for (const root of roots) results.push(...(await seedProject(resolve(root), mkdtempSync(join(scratch, "p")))));
  const groups = [...groupBy(results, ({ project }) => project), ...groupBy(results, ({ kind }) => kind)];
  const rows = [...groups, ["all", results] as const].map(([name, some]) => {
    const count = (verdict: Result["verdict"]): number => some.filter((each) => each.verdict === verdict).length;
    const proven = totalShare([{ hits: count("proven"), of: some.length }]);
    return [name, { proven, possible: count("possible"), missed: count("missed") }];
  });
  console.table(Object.fromEntries(rows));
}

const scratch = mkdtempSync(join(tmpdir(), "callweave-breaks-"));
void main(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
