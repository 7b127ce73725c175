/** Counts the functions that ran in an application's tests and that have neither a caller nor an entry point. */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { openEngine } from "../../src/engine/engine";
import { symbolsAtLine } from "../../src/graph/lookup";
import { type Share, totalShare } from "../support/scores";
import { APPLICATIONS, fromFolder, type Indexed, type Subject, withIndexed } from "./subjects";

type Definition = [file: string, line: number, name: string];

async function measure({ truth }: Subject, { root, store }: Indexed, lists: boolean): Promise<Share> {
  const { executed } = JSON.parse(gunzipSync(readFileSync(truth)).toString()) as { executed: { from: Definition }[] };
  const engine = await openEngine({ root, store });
  await engine.refresh();
  const { graph } = engine.project;
  const started = new Set(graph.entryPoints().map(({ handler }) => handler));
  const ran = executed.flatMap(({ from: [file, line] }) => (line === 0 ? [] : symbolsAtLine(graph, file, line)));
  const functions = ran.filter(({ kind }) => kind === "function" || kind === "method");
  const unreached = functions.filter(
    ({ id }) =>
      !started.has(id) && !graph.edgesTo(id, "calls").some(({ from, evidence }) => evidence !== "guess" && from !== id),
  );
  if (lists) for (const { id } of unreached) console.error(id);
  await engine.close();
  return { hits: unreached.length, of: functions.length };
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { misses: { type: "boolean", default: false } },
    allowPositionals: true,
  });
  const [truth, sources] = positionals;
  console.log("| | ran, with no caller and no entry point |\n| --- | --- |");
  for (const subject of truth && sources ? [fromFolder(truth, sources)] : APPLICATIONS) {
    const share = await withIndexed(subject, [], (indexed) => measure(subject, indexed, values.misses));
    console.log(`| ${subject.name} | ${totalShare([share])} |`);
  }
}

void main();
