/**
 * Measures the tracing of JavaScript on projects that are given as folders: clean git checkouts with their dependencies
 * installed. It edits their files, and puts them back. It needs bash and `timeout`.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { compareChanges } from "../../src/changes/comparison";
import { selectTests } from "../../src/changes/selection/select-tests";
import { openEngine } from "../../src/engine/engine";
import { hashText } from "../../src/model/hash";
import { detectSuites } from "../../src/runners/suites";
import { scoreFunctions } from "./functions";
import { type Mutant, mutantsOf } from "./mutants";
import { keyOf, keyOfId, type Ran, scratch, Subject } from "./suite";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    mutants: { type: "string", default: "30" },
    seed: { type: "string", default: "1" },
    rounds: { type: "string", default: "3" },
    "no-functions": { type: "boolean" },
  },
});

function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const outcomesOf = ({ results }: Ran): string[] =>
  results.map(({ file, title, status }) => `${keyOf(file, title)} ${status}`).sort();

/** Returns a plain run. */
function compareRuns(subject: Subject): Ran {
  // Otherwise the first plain run would fill the runner's caches for the traced one.
  subject.plain();
  const rounds = Array.from({ length: Number(values.rounds) }, () => ({
    plain: subject.plain(),
    traced: subject.traced(),
  }));
  const { plain, traced } = rounds.at(-1)!;
  const [expected, found] = [outcomesOf(plain), outcomesOf(traced)];
  const differing = [
    ...expected.filter((each) => !found.includes(each)),
    ...found.filter((each) => !expected.includes(each)),
  ];
  const isSame = expected.length > 0 && expected.join("\n") === found.join("\n");
  const failed = plain.results.filter(({ status }) => status === "failed").length;
  console.log(
    `  outcomes of ${expected.length} tests (${failed} fail plain): ${isSame ? "identical" : `DIFFER ${differing.slice(0, 6).join("; ")}`}`,
  );
  if (expected.length === 0) throw new Error("The suite does not run without the tracer.");
  if (!isSame) process.exitCode = 1;
  for (const measure of ["cpuSeconds", "wallSeconds"] as const) {
    const [without, within] = (["plain", "traced"] as const).map((kind) =>
      median(rounds.map((round) => round[kind][measure])),
    );
    console.log(
      `  ${measure}: ${without!.toFixed(1)} plain, ${within!.toFixed(1)} traced, ${(within! / without!).toFixed(2)} times`,
    );
  }
  return plain;
}

function chooseMutants({ engine: { project } }: Subject): Mutant[] {
  const files = project.graph.files().filter(({ path, isTest }) => !isTest && project.runtime.coverageOf(path));
  return files
    .flatMap(({ path }) =>
      mutantsOf(path, project.readSource(path)).map((make, at) => ({
        make,
        rank: hashText(`${values.seed} ${at} ${path}`),
      })),
    )
    .sort((a, b) => a.rank - b.rank)
    .slice(0, Number(values.mutants))
    .map(({ make }) => make());
}

async function judgeMutants(subject: Subject, baseline: Ran): Promise<void> {
  const { engine } = subject;
  const failing = new Set(
    baseline.results.flatMap(({ file, title, status }) => (status === "failed" ? keyOf(file, title) : [])),
  );
  const total = baseline.results.length;
  const judged: { kind: string; broken: number; missed: string[]; selected: number; related: number }[] = [];
  for (const { file, line, kind, text } of chooseMutants(subject)) {
    const path = join(engine.project.root, file);
    const original = readFileSync(path);
    writeFileSync(path, text);
    try {
      await engine.refresh();
      const { tests } = await compareChanges(engine.project, {}, selectTests);
      const selected = tests.filter(({ id, file }) => id !== file && engine.project.runtime.traceOf(id));
      const keys = new Set(selected.flatMap(({ id }) => [keyOfId(id), keyOfId(id.replace(/ #\d+$/, ""))]));
      const timeout = 60 + 5 * baseline.wallSeconds;
      const byImports = subject.plain({ related: file, timeout });
      // vitest does not follow the imports of a set-up file.
      const isBlind = !byImports.hasFailed && byImports.results.length === 0 && selected.length < total;
      const ran = isBlind ? subject.plain({ timeout }) : byImports;
      if (ran.timedOut) continue;
      const broken = ran.results.filter(
        (test) => test.status === "failed" && !failing.has(keyOf(test.file, test.title)),
      );
      // mocha reports nothing once a file fails to load.
      if (ran.hasFailed && ran.results.length === 0) broken.push({ file: "", title: "", status: "failed" });
      // A file or a hook that fails is seen by any of its tests.
      const isSelected = (test: (typeof broken)[number]): boolean =>
        test.title === "" || /"(before|after) (all|each)" hook/.test(test.title)
          ? tests.some((each) => each.file === test.file || test.file === "")
          : keys.has(keyOf(test.file, test.title));
      const missed = broken.filter((test) => !isSelected(test)).map((test) => keyOf(test.file, test.title));
      const relatedFiles = new Set(byImports.results.map((test) => test.file));
      const related = baseline.results.filter((test) => relatedFiles.has(test.file) || broken[0]?.file === "").length;
      judged.push({ kind, broken: broken.length, missed, selected: selected.length, related });
      const miss = missed.length > 0 ? `, MISSED ${missed.length}: ${missed[0]}` : "";
      console.log(
        `    ${file}:${line} ${kind}: ${broken.length} broken, ${selected.length} selected, ${related} related${miss}`,
      );
    } finally {
      writeFileSync(path, original);
    }
  }
  const breaking = judged.filter(({ broken }) => broken > 0);
  const bodies = judged.filter(({ kind }) => kind !== "constant");
  const safe = breaking.filter(({ missed }) => missed.length === 0).length;
  console.log(
    `  every broken test selected: ${safe} of ${breaking.length} mutants that break one, of ${judged.length}`,
  );
  if (bodies.length === 0) return;
  const [own, related] = (["selected", "related"] as const).map((key) =>
    percent(median(bodies.map((each) => each[key] / total))),
  );
  console.log(`  median share for a body change: ${own}, against ${related} by imports`);
}

async function main(): Promise<void> {
  if (positionals.length === 0) throw new Error("Name the folders of the projects.");
  for (const folder of positionals) {
    const options = { root: resolve(folder), store: join(scratch, basename(folder)) };
    // Closing saves the graph, so that the traced runs start from a warm index.
    const first = await openEngine(options);
    await first.refresh();
    await first.close();
    const open = await openEngine(options);
    await open.refresh();
    const subject = await Subject.of(open, detectSuites(open.project)[0]!);
    console.log(`${basename(folder)} (${subject.suite.runner})`);
    const baseline = compareRuns(subject);
    await open.refresh();
    if (!values["no-functions"]) {
      const { both, onlyV8, onlyTraced, unlisted } = scoreFunctions(subject);
      const [recall, precision] = [onlyV8, onlyTraced].map((others) => percent(both / (both + others.length)));
      console.log(
        `  functions: ${both} in both, ${recall} of V8's, ${precision} of the trace's, ${unlisted} that V8's report does not list`,
      );
      for (const id of [
        ...onlyV8.map((each) => `only V8: ${each}`),
        ...onlyTraced.map((each) => `only traced: ${each}`),
      ])
        console.log(`    ${id}`);
    }
    await judgeMutants(subject, baseline);
    await open.close();
  }
}

void main();
