import { cpus } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { PEER } from "./contenders";
import { DJANGO, EFFECT } from "./corpora";
import { idleServer } from "./idle-server";
import { CORES } from "./measure";
import { replay } from "./replay";
import { runningEngine } from "./running-engine";
import { meetsTarget, type Row, tableHead, tableRow } from "./table";
import {
  afterOneEdit,
  coldIndex,
  commandLine,
  secondWorktree,
  type Settings,
  tenTimesTheCode,
  threeTimesAgain,
} from "./whole-processes";

interface Options {
  only?: string[];
  runs: number;
  peer: boolean;
  replay?: string[];
  commits: number;
}

const PARTS: Record<string, (settings: Settings & Options) => Promise<Row[]> | undefined> = {
  django: (settings) => coldIndex(DJANGO, settings),
  effect: (settings) => coldIndex(EFFECT, settings),
  worktree: secondWorktree,
  cli: commandLine,
  change: afterOneEdit,
  running: runningEngine,
  scale: tenTimesTheCode,
  huge: threeTimesAgain,
  idle: idleServer,
  replay: ({ replay: targets, commits }) => targets && replayEach(targets, commits),
};

async function replayEach(targets: string[], commits: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const target of targets) rows.push(...(await replay(target, commits)));
  return rows;
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}

async function run(options: Options): Promise<void> {
  console.log(`Node ${process.version}, ${CORES} cores of ${cpus()[0]?.model}; medians of ${options.runs} runs\n`);
  console.log(tableHead(`${PEER.name} ${PEER.version}`));
  const notes: string[] = [];
  for (const part of options.only ?? Object.keys(PARTS)) {
    const startedAt = performance.now();
    const rows = await PARTS[part]!({ ...options, withPeer: options.peer });
    for (const row of rows ?? []) console.log(tableRow(row));
    if (rows?.some((row) => meetsTarget(row) === false)) process.exitCode = 1;
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    notes.push(rows ? `${part} took ${seconds} s` : `${part} was not run: it needs --replay`);
  }
  console.log(`\n${notes.join("; ")}.`);
}

void new Command("npm run bench --")
  .description("Measures Callweave beside its peer. Exits with 1 when a target is missed.")
  .addOption(new Option("--only <parts...>", "the parts to run").choices(Object.keys(PARTS)))
  .option("--runs <count>", "runs of each cold index; short commands run three times as often", count, 3)
  .option("--no-peer", `leave ${PEER.name} and the last release out`)
  .option(
    "--replay <repositories...>",
    "local git repositories whose last commits are replayed; PATH#COMMIT ends there",
  )
  .option("--commits <count>", "how many of each", count, 100)
  .action(run)
  .parseAsync();
