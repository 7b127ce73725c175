/** Measures `dead_code` on a checkout, without a trace, beside vulture or knip. docs/dead-code.md gives the method. */
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { findDeadCode, outermost } from "../../src/dead-code/dead-code";
import { livenessOf } from "../../src/dead-code/liveness";
import { openEngine } from "../../src/engine/engine";
import type { Project } from "../../src/graph/project";
import type { GraphSymbol } from "../../src/model/graph";
import { totalShare } from "../support/scores";
import { knip, type Verdicts, vulture } from "./peers";
import { plant } from "./plants";

const USAGE = "usage: FOLDER (--truth TRUTH.json.gz | --traced STORE) [--test COMMAND]";
const PLANTS = 60;

const isFunction = ({ kind }: GraphSymbol): boolean => kind === "function" || kind === "method";

/** From a recording of the project's tests, or from a trace in a store of its own. */
async function functionsThatRan(
  folder: string,
  project: Project,
  truth?: string,
  store?: string,
): Promise<GraphSymbol[]> {
  const functions = project.graph
    .allSymbols()
    .filter((each) => isFunction(each) && !project.graph.file(each.file)!.isTest);
  if (truth) {
    const { executed } = JSON.parse(gunzipSync(readFileSync(truth)).toString()) as {
      executed: { from: [string, number] }[];
    };
    const places = new Set(executed.map(({ from: [file, line] }) => `${file}:${line}`));
    return functions.filter(({ file, line }) => places.has(`${file}:${line}`));
  }
  const traced = await openEngine({ root: folder, store });
  await traced.refresh();
  const ran = functions.filter(({ id }) => traced.project.runtime.hasRun(id));
  await traced.close();
  return ran;
}

/** Blanks each function, and leaves a statement in a Python block that may now be empty. */
function remove(root: string, symbols: readonly GraphSymbol[]): void {
  for (const { file, startLine, endLine } of symbols) {
    const lines = readFileSync(join(root, file), "utf8").split("\n");
    const filler = file.endsWith(".py") ? `${/^\s*/.exec(lines[startLine - 1]!)![0]}pass` : "";
    lines.fill("", startLine - 1, endLine)[startLine - 1] = filler;
    writeFileSync(join(root, file), lines.join("\n"));
  }
}

async function measure(
  folder: string,
  root: string,
  options: { truth?: string; traced?: string; test?: string },
): Promise<void> {
  const engine = await openEngine({ root, store: `${root}-store` });
  const { project } = engine;
  const judge = async (): Promise<Verdicts> => {
    await engine.refresh();
    const dead = new Set(
      (await findDeadCode(project)).items.map(({ id, file }) => `${file} ${project.graph.symbol(id)?.name}`),
    );
    return (file, name) => dead.has(`${file} ${name}`);
  };
  const peer = existsSync(join(folder, "node_modules")) ? knip : vulture;
  const row = (what: string, subjects: { file: string; name: string }[], verdicts: Verdicts[]): void => {
    const shares = verdicts.map((isDead) =>
      totalShare([{ hits: subjects.filter(({ file, name }) => isDead(file, name)).length, of: subjects.length }]),
    );
    console.log(`${what}: Callweave ${shares[0]}, ${peer.name} ${shares[1]}`);
  };

  await engine.refresh();
  const { items } = await findDeadCode(project);
  const ran = await functionsThatRan(folder, project, options.truth, options.traced);
  const wrong = ran.filter(({ id }) => items.some((item) => item.id === id));
  for (const { id } of wrong) console.error(`ran, and called dead: ${id}`);
  row("functions that ran, called dead", ran, [
    (file, name) => wrong.some((each) => each.file === file && each.name === name),
    peer(root),
  ]);
  const named = outermost(
    project,
    items.filter(({ kind }) => kind === "function" || kind === "method"),
  ).map(({ id }) => project.graph.symbol(id)!);

  if (options.test) {
    const copy = `${root}-deleted`;
    cpSync(root, copy, { recursive: true, verbatimSymlinks: true });
    remove(copy, named);
    const { status, stdout, stderr } = spawnSync(options.test, {
      cwd: copy,
      shell: true,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    console.log(
      `with ${named.length} functions deleted, the tests exit with ${status}:\n${(stdout + stderr).trim().split("\n").slice(-6).join("\n")}`,
    );
  }

  const { lives } = await livenessOf(project);
  const hosts = ran.flatMap(({ id, file, name, parent }) =>
    parent === file && lives.get(id)?.onlyTested === false ? { file, used: name } : [],
  );
  const plants = plant(root, hosts, PLANTS);
  const isDead = await judge();
  const kept = (await livenessOf(project)).lives;
  for (const { file, name } of plants.filter((each) => !isDead(each.file, each.name))) {
    const life = kept.get(`${file}::${name}`);
    console.error(`planted, and not found: ${file} ${name}: ${life?.from ?? "it"} ${life?.how}`);
  }
  row("planted dead code found", plants, [isDead, peer(root)]);
  await engine.close();
}

async function main(): Promise<void> {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    options: { truth: text, traced: text, test: text },
    allowPositionals: true,
  });
  if (positionals.length !== 1 || !values.truth === !values.traced) throw new Error(USAGE);
  const [folder, scratch] = [resolve(positionals[0]!), mkdtempSync(join(tmpdir(), "callweave-dead-"))];
  try {
    const root = join(scratch, basename(folder));
    cpSync(folder, root, { recursive: true, filter: (path) => ![".git", "node_modules"].includes(basename(path)) });
    if (existsSync(join(folder, "node_modules")))
      symlinkSync(join(folder, "node_modules"), join(root, "node_modules"), "junction");
    await measure(folder, root, values);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

void main();
