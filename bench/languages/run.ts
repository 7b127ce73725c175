/**
 * Scores `callweave export` and CodeGraph against each language's own compiler.
 *
 *     npm run bench:languages -- [LANGUAGE...] [--on FOLDER_OR_PACKAGE]... [--misses] [--no-peer]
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

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { on: { type: "string", multiple: true }, misses: { type: "boolean" }, "no-peer": { type: "boolean" } },
});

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
  const path = join(version === UNPINNED ? scratchFolder() : toolFolder("bench-languages"), `${label}.json.gz`);
  if (existsSync(path)) return path;
  console.error(`Compiling ${name} ${version}`);
  const truth = truthFrom(await benchmark.compile(folder), folder);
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
  const manifests = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    benchmark.isManifest(path.replaceAll("\\", "/")),
  );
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
    (["recall", "precision"] as const).map((measure) => totalShare(rows.map((row) => row[tool]![measure]))),
  );
  console.log(`| ${title} | ${cells.join(" | ")} |`);
}

void main(async () => {
  const known = readdirSync(HERE).filter((name) => existsSync(join(HERE, name, "index.ts")));
  const unknown = positionals.find((language) => !known.includes(language));
  if (unknown) throw new Error(`There is no benchmark for ${unknown}. Choose from ${known.join(", ")}.`);
  if (options.on && positionals.length !== 1) throw new Error("--on needs exactly one language.");
  const tools = ["Callweave", ...(options["no-peer"] ? [] : [`${PEER.name} ${PEER.version}`])];
  console.log(`| | ${tools.map((tool) => `${tool}, recall | precision`).join(" | ")} |`);
  console.log(`| --- |${" --- | --- |".repeat(tools.length)}`);
  for (const language of positionals.length > 0 ? positionals : known) {
    const { benchmark } = (await import(pathToFileURL(join(HERE, language, "index.ts")).href)) as {
      benchmark: LanguageBenchmark;
    };
    const rows: Score[][] = [];
    for (const subject of options.on?.map((argument) => subjectFor(argument, benchmark)) ?? benchmark.packages) {
      rows.push(await score(language, benchmark, subject));
      printRow(`${subject.name} ${subject.version}`, rows.slice(-1));
    }
    printRow(`**${language}**`, rows);
  }
});
