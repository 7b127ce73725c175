/** The calls come from `callweave trace`, and the list of functions from TypeScript's parser. */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../../../src/platform/assets";
import type { Run } from "../../../src/runtime/traces/records";
import { decodeTrace } from "../../../src/runtime/traces/trace-file";
import { scratchFolder } from "../../speed/corpora";
import type { LanguageBenchmark, Place } from "../benchmark";
import { type Recording, reportOfRun, spellsWord } from "../recordings";
import { definitionsIn } from "./definitions";

/** @param options those of `callweave trace` */
function trace(folder: string, options: string): Run[] {
  const out = join(scratchFolder(), "trace");
  const command = `"${process.execPath}" "${assetPath("dist", "cli.js")}" --store "${scratchFolder()}" --root .`;
  spawnSync(`${command} trace --out "${out}" ${options}`, { shell: true, cwd: folder, stdio: ["ignore", 2, 2] });
  if (!existsSync(out)) throw new Error(`Nothing was traced. Check that the tests run in ${folder}.`);
  return decodeTrace(readFileSync(out));
}

function recordingOf(run: Run, files: Set<string>, defined: Pick<Recording, "functions" | "classes">): Recording {
  const placeOf = (symbol: number, offset = 0): Place => {
    const [source, index] = run.symbols[symbol]!;
    const { path, symbols } = run.sources[source]!;
    return { file: path, line: symbols[index]![2] + offset };
  };
  const starting = new Map(defined.functions.map((each) => [`${each.file}:${each.start}`, each]));
  const calls = run.calls.flatMap(([, callee, anchor, offset, isThroughLibrary]) => {
    const [at, to] = [placeOf(anchor, offset), placeOf(callee)];
    const name = starting.get(`${to.file}:${to.line}`)?.name;
    return name && offset >= 0 && !isThroughLibrary && files.has(at.file) ? [{ at, to, name }] : [];
  });
  const executed: Recording["executed"] = {};
  for (const [symbol, ...offsets] of run.blocks)
    for (const { file, line } of offsets.map((offset) => placeOf(symbol, offset)))
      if (files.has(file)) (executed[file] ??= []).push(line);
  return { ...defined, calls, executed };
}

function spells(text: string, name: string): boolean {
  return spellsWord(text, name) || (name === "constructor" && /\bnew\s+[A-Z]|\bsuper\(/.test(text));
}

export const benchmark: LanguageBenchmark = {
  truthVersion: 1,
  packages: [],
  sources: /\.[cm]?js$/,
  isManifest: (path) => path === "package.json",
  compile(folder, { files, tests = "" }) {
    const defined = definitionsIn(folder, files);
    const recordings = trace(folder, tests).map((run) => recordingOf(run, new Set(files), defined));
    return reportOfRun(folder, files, recordings, spells);
  },
};
