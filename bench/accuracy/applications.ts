/**
 * Scores the routes of whole applications, and the client calls that are joined to them. It takes a folder with clones of
 * the repositories in `truth/applications`, and reads each at the commit of its truth.
 */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { repoRoot } from "../../scripts/commands.mjs";
import { openEngine } from "../../src/engine/engine";
import { type Share, totalShare } from "../support/scores";
import { type Indexed, withIndexed } from "./subjects";

interface Truth {
  commit: string;
  folders: string[];
  /** Titles, with `{}` for each parameter. */
  routes?: string[];
  /** Every request that is written below `client`. One that the server does not serve has no routes. */
  calls?: [file: string, line: number, routes: string[]][];
  client?: string;
}

interface Edge {
  from: { file: string };
  to: { id: string };
  line: number;
  channel?: string;
}

type Score = [found: Share, precision: Share, mistakes: string[]];

const TRUTHS = join(repoRoot, "bench/accuracy/truth/applications");
/** A call is labelled at its first line, and the last link of its chain may stand this far below. */
const MAX_CALL_LINES = 12;

function normalised(title: string): string {
  return title.replace(/\{\w+\}/g, "{}").replace(/(?<! )\/$/, "");
}

async function scoreRoutes(routes: string[], { root, store }: Indexed): Promise<Score> {
  const engine = await openEngine({ root, store });
  await engine.refresh();
  const entries = engine.project.graph.entryPoints().filter(({ kind }) => kind === "route");
  await engine.close();
  const listed = new Set(entries.map(({ method, path }) => normalised(`${method} ${path}`)));
  const truth = new Set(routes.map(normalised));
  const missed = [...truth].filter((title) => !listed.has(title));
  const wrong = [...listed].filter((title) => !truth.has(title));
  return [
    { hits: truth.size - missed.length, of: truth.size },
    { hits: listed.size - wrong.length, of: listed.size },
    [...missed.map((each) => `missed ${each}`), ...wrong.map((each) => `wrong  ${each}`)],
  ];
}

/** A call is joined when it leads to all its routes. Precision is that of the edges. */
function scoreCalls({ calls = [], client = "" }: Truth, { edges }: Indexed): Score {
  const joins = readFileSync(edges, "utf8")
    .split("\n")
    .flatMap((row) => (row === "" ? [] : (JSON.parse(row) as Edge)))
    .filter(({ from, to, channel }) => channel === "http" && from.file.startsWith(client) && /::[A-Z]+ \//.test(to.id))
    .filter(({ from }) => !/\.(?:test|spec)\./.test(from.file))
    .map(({ from: { file }, to, line }) => ({
      place: `${file}:${line}`,
      route: normalised(to.id.split("::")[1]!),
      call: calls.findLast(([labelled, first]) => labelled === file && first <= line && line < first + MAX_CALL_LINES),
    }));
  const served = calls.filter(([, , routes]) => routes.length > 0);
  const missed = served.filter(
    (each) => !each[2].every((title) => joins.some(({ call, route }) => call === each && route === title)),
  );
  const wrong = joins.filter(({ call, route }) => !call?.[2].includes(route));
  return [
    { hits: served.length - missed.length, of: served.length },
    { hits: joins.length - wrong.length, of: joins.length },
    [
      ...missed.map(([file, line]) => `missed ${file}:${line}`),
      ...wrong.map(({ place, route }) => `wrong  ${place} ${route}`),
    ],
  ];
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
  const [clones, ...names] = positionals;
  if (clones === undefined)
    throw new Error("Give the folder that holds the clones, and optionally some of their names.");
  console.log("| | of | found | precision |\n| --- | --- | --- | --- |");
  for (const name of names.length > 0 ? names : readdirSync(TRUTHS).map((file) => basename(file, ".json"))) {
    const path = join(TRUTHS, `${name}.json`);
    const truth = JSON.parse(readFileSync(path, "utf8")) as Truth;
    const cwd = resolve(clones, name);
    if (!existsSync(cwd)) throw new Error(`There is no clone at ${cwd}. Its repository is named in ${path}.`);
    const copyTo = (folder: string): void => {
      mkdirSync(folder);
      const input = execFileSync("git", ["archive", truth.commit, ...truth.folders], { cwd, maxBuffer: 2 ** 30 });
      execFileSync("tar", ["-x"], { cwd: folder, input });
    };
    const [found, precision, mistakes] = await withIndexed({ name, truth: path, copyTo }, [], (indexed) =>
      truth.routes ? scoreRoutes(truth.routes, indexed) : scoreCalls(truth, indexed),
    );
    if (values.misses) console.error(mistakes.join("\n"));
    const share = (each: Share): string => (each.of === 0 ? "none" : totalShare([each]));
    console.log(`| ${name} | ${truth.routes ? "routes" : "client calls"} | ${share(found)} | ${share(precision)} |`);
  }
}

void main();
