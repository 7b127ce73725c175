/** What reading the declarations of installed packages costs, and the calls that it adds. It takes installed projects. */
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { repoRoot } from "../../scripts/commands.mjs";
import { measure, median } from "../speed/measure";
import { exportStaticEdges } from "../support/scores";

const INSTALLED = /^(?:node_modules|\.?venv|env)$/;
const ROUNDS = 5;

async function coldIndex(root: string, store: string): Promise<number> {
  rmSync(store, { recursive: true, force: true });
  const args = ["dist/cli.js", "index", "--root", root, "--store", store];
  return (await measure({ args, cwd: repoRoot, env: { VIRTUAL_ENV: "" } })).cpuSeconds;
}

function callsIn(root: string, store: string): Set<string> {
  const rows = exportStaticEdges(root, store).split("\n").filter(Boolean);
  const edges = rows.map((row) => JSON.parse(row) as { from: { file: string }; to: { id: string }; line: number });
  return new Set(edges.map(({ from, to, line }) => `${from.file}:${line} ${to.id}`));
}

async function compare(root: string, scratch: string, lists: boolean): Promise<string> {
  const [bare, bareStore, store] = [join(scratch, basename(root)), join(scratch, "bare"), join(scratch, "store")];
  cpSync(root, bare, { recursive: true, filter: (path) => !INSTALLED.test(basename(path)) });
  const [without, installed]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    without.push(await coldIndex(bare, bareStore));
    installed.push(await coldIndex(root, store));
  }
  const [before, after] = [callsIn(bare, bareStore), callsIn(root, store)];
  const [added, lost] = [
    [...after].filter((each) => !before.has(each)),
    [...before].filter((each) => !after.has(each)),
  ];
  if (lists) console.error([...added.map((each) => `+ ${each}`), ...lost.map((each) => `- ${each}`)].join("\n"));
  const [base, cost] = [median(without), median(installed) - median(without)];
  return `| ${basename(root)} | ${base.toFixed(1)} s | ${((100 * cost) / base).toFixed(0)}% | ${added.length} | ${lost.length} |`;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: { list: { type: "boolean" } }, allowPositionals: true });
  if (positionals.length === 0) throw new Error("Give the folders of projects whose dependencies are installed.");
  console.log(
    "| | CPU time of a cold index | more with packages | calls added | lost |\n| --- | --- | --- | --- | --- |",
  );
  for (const root of positionals) {
    const scratch = mkdtempSync(join(tmpdir(), "callweave-installed-"));
    try {
      console.log(await compare(resolve(root), scratch, values.list === true));
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}

void main();
