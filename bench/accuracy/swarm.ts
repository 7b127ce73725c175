/**
 * Scores the call graph on the published micro-benchmarks of SWARM-CG, between named functions.
 *
 *     npm run bench:swarm -- CHECKOUT [--misses]
 */
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { openEngine } from "../../src/engine/engine";
import { allCallEdges } from "../../src/graph/call-edges";
import type { Project } from "../../src/graph/project";
import { type Share, totalShare } from "../support/scores";

const SUITES = ["python/pycg", "python/pycg_extended", "javascript/swarm_js"];
const ANSWER = "callgraph.json";

/** The callees of each caller. */
type Answer = Record<string, string[]>;

/** The suite's name for a module. */
function moduleOf(file: string): string {
  return file
    .replace(/(?:\/(?:__init__|index))?\.\w+$/, "")
    .split("/")
    .join(".");
}

/**
 * Undefined for what the suite has no name for: a class without a constructor, and a lambda or an arrow function, unless
 * the case's answer goes by the name of its variable. A variable's initial value is the module's code.
 */
function nameOf({ root, graph }: Project, id: string, named: ReadonlySet<string>): string | undefined {
  const { file, kind, qualifiedName, line, column } = graph.symbol(id)!;
  if (kind === "module" || kind === "variable") return moduleOf(file);
  const name = spelled(`${moduleOf(file)}.${qualifiedName.replace(/#\d+/g, "")}`);
  const written = readFileSync(join(root, file), "utf8").split("\n")[line - 1]!.slice(column);
  const isAnonymous = /^\w+\s*[=:]\s*(?:lambda\b|(?:\([^)]*\)|\w+)\s*=>)/.test(written) && !named.has(name);
  return kind === "class" || isAnonymous ? undefined : name;
}

/** The answers write a computed name both with and without a dot before it. */
function spelled(name: string): string {
  return name.replaceAll(".[", "[");
}

function foundPairs(project: Project, answer: Answer): Set<string> {
  const named = new Set(Object.entries(answer).flat(2).map(spelled));
  const pairs = allCallEdges(project, { provenance: "static" }).edges.flatMap(({ from, to, sites }) => {
    const ends = [nameOf(project, from, named), nameOf(project, to, named)];
    return ends.every(Boolean) && sites.some(({ channel }) => !channel) ? ends.join(" -> ") : [];
  });
  return new Set(pairs);
}

/** Those whose ends are both named, and in the case's own files. */
function truePairs({ graph }: Project, answer: Answer): Set<string> {
  const modules = graph.files().map(({ path }) => `${moduleOf(path)}.`);
  const isJudged = (name: string): boolean =>
    !name.includes("<") && modules.some((each) => `${name}.`.startsWith(each));
  const pairs = Object.entries(answer).flatMap(([from, callees]) => callees.map((to) => [from, to]));
  return new Set(pairs.filter((ends) => ends.every(isJudged)).map((ends) => ends.map(spelled).join(" -> ")));
}

/** Each case is the whole project in its turn. */
async function scoreSuite(suite: string, scratch: string, listMisses: boolean): Promise<string[]> {
  const root = join(scratch, "project");
  mkdirSync(root);
  const engine = await openEngine({ root, store: join(scratch, "store") });
  const paths = readdirSync(suite, { recursive: true, encoding: "utf8" });
  const cases = paths.filter((path) => path.endsWith(ANSWER)).map(dirname);
  const [recall, precision]: [Share[], Share[]] = [[], []];
  for (const name of cases.sort()) {
    cpSync(join(suite, name), root, { recursive: true });
    await engine.refresh();
    const answer = JSON.parse(readFileSync(join(root, ANSWER), "utf8")) as Answer;
    const [found, wanted] = [foundPairs(engine.project, answer), truePairs(engine.project, answer)];
    const missed = [...wanted].filter((pair) => !found.has(pair));
    const wrong = [...found].filter((pair) => !wanted.has(pair));
    recall.push({ hits: wanted.size - missed.length, of: wanted.size });
    precision.push({ hits: found.size - wrong.length, of: found.size });
    for (const pair of listMisses ? missed : []) console.error(`${name}: missed ${pair}`);
    for (const pair of listMisses ? wrong : []) console.error(`${name}: wrong ${pair}`);
    for (const entry of readdirSync(root)) rmSync(join(root, entry), { recursive: true });
    await engine.refresh();
  }
  await engine.close();
  return [String(cases.length), totalShare(recall), totalShare(precision)];
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
  const benchmarks = join(positionals[0] ?? "", "benchmarks");
  if (!SUITES.every((suite) => existsSync(join(benchmarks, suite))))
    throw new Error("Give the folder of a checkout of https://github.com/secure-software-engineering/SWARM-CG.");
  console.log("| suite | cases | recall | precision |\n| --- | --: | --: | --: |");
  for (const suite of SUITES) {
    const scratch = mkdtempSync(join(tmpdir(), "callweave-swarm-"));
    try {
      const cells = await scoreSuite(join(benchmarks, suite), scratch, values.misses === true);
      console.log(`| ${suite} | ${cells.join(" | ")} |`);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}

void main();
