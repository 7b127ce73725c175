/**
 * Scores `callweave export` and CodeGraph against each language's own compiler, or the calls that a project's tests make.
 *
 *     npm run bench:languages -- [LANGUAGE...] [--on FOLDER_OR_PACKAGE]... [--misses] [--no-peer]
 *     npm run bench:languages -- LANGUAGE --on FOLDER [--only SUBFOLDER]... [--tests COMMAND] [--truths FOLDER]
 *
 * `--truths` keeps the truths of folders there, and uses them again.
 */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { main, repoRoot } from "../../scripts/commands.mjs";
import { toolFolder } from "../../scripts/python-tools.mjs";
import { PEER } from "../speed/contenders";
import { scratchFolder } from "../speed/corpora";
import { exportStaticEdges, type Score, scoreEdges, totalShare } from "../support/scores";
import type { LanguageBenchmark, Subject } from "./benchmark";
import { peerEdges } from "./peer-edges";
import { type Truth, truthFrom } from "./truth";

const HERE = join(repoRoot, "bench", "languages");
/** The version of a folder, whose files may change, so that its truth is not kept. */
const UNPINNED = "(folder)";
const NOT_THE_PRODUCT =
  /(?:^|\/)(?:\.\w+|[\w.-]*[tT]est(?:s|ing|-\w+)?|tst|spec|bench\w*|examples?|samples?|docs?|vendor|third_party|node_modules|obj)\/|(?:[tT]est|testutil|_bench)\.c\w+$/;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    on: { type: "string", multiple: true },
    only: { type: "string", multiple: true },
    tests: { type: "string" },
    truths: { type: "string" },
    misses: { type: "boolean" },
    "no-peer": { type: "boolean" },
  },
});

function pathsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .sort();
}

function sourcesIn(folder: string, { sources }: LanguageBenchmark): string[] {
  const isChosen = (path: string): boolean =>
    !NOT_THE_PRODUCT.test(path) && (options.only?.some((start) => path.startsWith(`${start}/`)) ?? true);
  return sources ? pathsIn(folder).filter((path) => sources.test(path) && isChosen(path)) : [];
}

function subjectFor(argument: string, benchmark: LanguageBenchmark): Subject {
  const folder = resolve(process.env.INIT_CWD ?? ".", argument);
  if (existsSync(folder)) return { name: basename(folder), version: UNPINNED, fetch: () => folder };
  if (!benchmark.packageNamed) throw new Error(`There is no folder ${folder}.`);
  return benchmark.packageNamed(argument);
}

async function truthFile(
  language: string,
  benchmark: LanguageBenchmark,
  { name, version }: Subject,
  folder: string,
): Promise<string> {
  const label = `${language}-${name}-${version}-v${benchmark.truthVersion}`.replace(/[^\w.-]/g, "_");
  const kept = version === UNPINNED ? (options.truths ?? scratchFolder()) : toolFolder("bench-languages");
  const path = resolve(process.env.INIT_CWD ?? ".", kept, `${label}.json.gz`);
  if (existsSync(path)) return path;
  console.error(`Compiling ${name} ${version}`);
  const request = { files: sourcesIn(folder, benchmark), tests: options.tests };
  const truth = truthFrom(await benchmark.compile(folder, request), folder);
  if (truth.pairs.length === 0) throw new Error(`The compiler found no call between functions of ${folder}.`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, gzipSync(JSON.stringify({ language, name, version, ...truth })));
  return path;
}

async function score(language: string, benchmark: LanguageBenchmark, subject: Subject): Promise<Score[]> {
  const folder = subject.fetch();
  const truth = await truthFile(language, benchmark, subject, folder);
  const { files } = JSON.parse(gunzipSync(readFileSync(truth)).toString()) as Truth;
  const root = scratchFolder();
  const manifests = pathsIn(folder).filter((path) => benchmark.isManifest(path));
  for (const file of new Set([...Object.keys(files), ...manifests])) cpSync(join(folder, file), join(root, file));
  const judge = (edges: string, listMisses = false): Score => {
    const path = join(scratchFolder(), "edges.jsonl");
    writeFileSync(path, edges);
    return scoreEdges(truth, root, path, listMisses);
  };
  const ours = judge(exportStaticEdges(root, scratchFolder()), options.misses);
  return options["no-peer"] ? [ours] : [ours, judge(await peerEdges(root))];
}

/** @param rows for each package, the score of each tool */
function printRow(title: string, rows: Score[][]): void {
  const cells = rows[0]!.flatMap((_, tool) =>
    (["recall", "namedRecall", "precision"] as const).map((measure) =>
      totalShare(rows.map((row) => row[tool]![measure])),
    ),
  );
  console.log(`| ${title} | ${cells.join(" | ")} |`);
}

void main(async () => {
  const known = readdirSync(HERE).filter((name) => existsSync(join(HERE, name, "index.ts")));
  const unknown = positionals.find((language) => !known.includes(language));
  if (unknown) throw new Error(`There is no benchmark for ${unknown}. Choose from ${known.join(", ")}.`);
  if (options.on && positionals.length !== 1) throw new Error("--on needs exactly one language.");
  const tools = ["Callweave", ...(options["no-peer"] ? [] : [`${PEER.name} ${PEER.version}`])];
  console.log(`| | ${tools.map((tool) => `${tool}, recall | named | precision`).join(" | ")} |`);
  console.log(`| --- |${" --- | --- | --- |".repeat(tools.length)}`);
  for (const language of positionals.length > 0 ? positionals : known) {
    const { benchmark } = (await import(pathToFileURL(join(HERE, language, "index.ts")).href)) as {
      benchmark: LanguageBenchmark;
    };
    const rows: Score[][] = [];
    for (const subject of options.on?.map((argument) => subjectFor(argument, benchmark)) ?? benchmark.packages) {
      rows.push(await score(language, benchmark, subject));
      printRow(`${subject.name} ${subject.version}`, rows.slice(-1));
    }
    if (rows.length > 0) printRow(`**${language}**`, rows);
    else console.error(`${language} has no pinned package. Give it a folder with --on.`);
  }
});
