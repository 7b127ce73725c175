/** Kills the command line at seeded points, and looks after each whether a finished trace was lost. Not for Windows. */
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Command, Option } from "commander";
import { seeded } from "../support/seeded";
import { PROJECTS, TEST_FILES, TESTS } from "./projects";
import { type Ending, type Kill, Trial } from "./trial";

/** The number of trace files at which the next run merges them. */
const FULL = 5;
const CLEARING_UP_MS = 10_000;

type Pick = (below: number) => number;

interface Scenario {
  /** Of every hundred kills. A runner takes several times as long to start as the command line. */
  share: number;
  /** Gives the trial, and a function that tries one kill. */
  start(pick: Pick): Promise<[Trial, () => Promise<Ending>]>;
}

async function withTraces(runner: keyof typeof PROJECTS, files: number): Promise<[Trial, Ending]> {
  const trial = new Trial(PROJECTS[runner]());
  for (let file = 1; file < files; file++) await trial.trace(file);
  return [trial, await trial.trace(0)];
}

/** A point within what a whole run of the command did. */
function pointIn({ steps, durationMs }: Ending, pick: Pick): Kill {
  return pick(2) === 0 ? { atStep: 1 + pick(steps) } : { afterMs: (durationMs * pick(1000)) / 1000 };
}

const indexing: Scenario = {
  share: 42,
  async start(pick) {
    const [trial] = await withTraces("unittest", 3);
    const edit = (): void => trial.write(`extra${pick(4)}.py`, `import work\ndef f${pick(99)}():\n    work.begin()\n`);
    edit();
    let whole = await trial.index([]);
    const attempt = async (): Promise<Ending> => {
      edit();
      const ending = await trial.index(pick(2) === 0 ? [] : ["--rebuild"], pointIn(whole, pick));
      if (!ending.wasKilled) whole = ending;
      return ending;
    };
    return [trial, attempt];
  },
};

const tracing = (runner: keyof typeof PROJECTS): Scenario => ({
  share: 4,
  async start(pick) {
    const [trial, first] = await withTraces(runner, 2);
    let whole = first;
    const attempt = async (): Promise<Ending> => {
      const inTest = { inTest: TESTS[pick(TESTS.length)], ofRunner: pick(2) === 0 };
      const ending = await trial.trace(pick(TEST_FILES), pick(3) === 0 ? inTest : pointIn(whole, pick));
      if (!ending.wasKilled) whole = ending;
      return ending;
    };
    return [trial, attempt];
  },
});

const compaction: Scenario = {
  share: 30,
  async start(pick) {
    const [trial] = await withTraces("unittest", FULL);
    const fill = trial.remember();
    const { steps } = await trial.trace(FULL, { amongTraces: true });
    if (trial.traceFiles() !== 1) throw new Error(`A run beside ${FULL} trace files did not merge them.`);
    const attempt = (): Promise<Ending> => {
      // Otherwise it goes on from what the last kill left.
      if (trial.traceFiles() < FULL) fill();
      return trial.trace(pick(TEST_FILES), { amongTraces: true, atStep: 1 + pick(steps) });
    };
    return [trial, attempt];
  },
};

const SCENARIOS: Record<string, Scenario> = {
  indexing,
  compaction,
  ...Object.fromEntries(Object.keys(PROJECTS).map((runner) => [runner, tracing(runner as keyof typeof PROJECTS)])),
};

/** The runners' own caches are theirs to keep. */
async function runFoldersLeftIn(folder: string): Promise<number> {
  const count = (): number => readdirSync(folder).filter((name) => name.startsWith("callweave-")).length;
  for (let waited = 0; count() > 0 && waited < CLEARING_UP_MS; waited += 100) await sleep(100);
  return count();
}

async function run(options: { kills: number; seed: number; only?: string[] }): Promise<void> {
  let isStopped = false;
  process.once("SIGTERM", () => (isStopped = true));
  const parts = [];
  for (const [place, [name, scenario]] of Object.entries(SCENARIOS).entries()) {
    if (options.only && !options.only.includes(name)) continue;
    const [trial, attempt] = await scenario.start(seeded(options.seed * 100 + place));
    parts.push({ name, share: scenario.share, trial, attempt, kills: 0 });
  }
  for (let kills = 0; kills < options.kills && !isStopped;) {
    const behind = parts.reduce((a, b) => (b.kills / b.share < a.kills / a.share ? b : a));
    // A command that ends before its kill is checked too, and is not counted.
    if (!(await behind.attempt()).wasKilled) continue;
    behind.kills++;
    if (++kills % 50 === 0) console.error(`${kills} kills`);
  }
  console.log("| during | kills | faults | temporary folders left |\n| --- | --: | --: | --: |");
  for (const { name, trial, kills } of parts) {
    const left = await runFoldersLeftIn(trial.temporary);
    console.log(`| ${name} | ${kills} | ${trial.faults.length} | ${left} |`);
    if (trial.faults.length + left > 0) process.exitCode = 1;
  }
}

void new Command("npm run bench:kills --")
  .description("Kills the command line at seeded points. Exits with 1 when a trace is lost or anything is left behind.")
  .addOption(new Option("--only <parts...>", "the parts to run").choices(Object.keys(SCENARIOS)))
  .option("--kills <count>", "in all the parts together", Number, 1000)
  .option("--seed <number>", "chooses the points", Number, 1)
  .action(run)
  .parseAsync();
