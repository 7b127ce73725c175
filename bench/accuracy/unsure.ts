/**
 * Asks `find_callers` about every function that the truth has a named call of, and counts how often an answer that misses
 * a caller owns up to it, and how often a complete one warns. docs/accuracy.md gives the method.
 */
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { openEngine } from "../../src/engine/engine";
import { groupBy } from "../../src/model/collections";
import { takeUnsure } from "../../src/tools/present-unsure";
import { outputOf, type Share, totalShare } from "../support/scores";
import { APPLICATIONS, fromFolder, type Indexed, PYTHON, type Subject, TYPESCRIPT, withIndexed } from "./subjects";

type Definition = [file: string, line: number, name: string];

interface Pair {
  from: Definition;
  to: Definition;
  lines: number[];
  kind?: "named" | "indirect";
}

const MEASURES = ["ownedUp", "listed", "warned"] as const;
type Reach = Record<(typeof MEASURES)[number], Share>;

function byCallee(pairs: Pair[]): Map<string, Pair[]> {
  const named = pairs.filter(({ kind }) => kind === "named");
  return groupBy(named, ({ to: [file, line] }) => `${file}:${line}`);
}

async function measure({ truth }: Subject, { root, store, edges }: Indexed, lists: boolean): Promise<Reach> {
  const { pairs } = JSON.parse(gunzipSync(readFileSync(truth)).toString()) as { pairs: Pair[] };
  const scored = outputOf(["bench/accuracy/score.mjs", truth, root, edges, "--json", "--misses"]);
  const missedOf = byCallee((JSON.parse(scored) as { missed: Pair[] }).missed);
  const reach: Reach = { ownedUp: { hits: 0, of: 0 }, listed: { hits: 0, of: 0 }, warned: { hits: 0, of: 0 } };
  const count = (share: Share, isHit: boolean): void => {
    share.of++;
    share.hits += Number(isHit);
  };
  const engine = await openEngine({ root, store });
  await engine.refresh();
  for (const [symbol, [pair]] of byCallee(pairs)) {
    const answer = await engine.callTool("find_callers", { symbol }, { asIs: true });
    if (!answer.ok) throw new Error(`${symbol}: ${answer.error.message}`);
    const { places, total } = takeUnsure(answer.meta).unsure;
    const missed = missedOf.get(symbol);
    const unlisted = missed?.filter(({ from: [file] }) => !places.some((place) => place.file === file)) ?? [];
    const [isWarned, isOwnedUp] = [answer.meta.warnings.length > 0, unlisted.length === 0 || total > places.length];
    if (missed) {
      count(reach.listed, unlisted.length === 0);
      count(reach.ownedUp, isOwnedUp);
    } else count(reach.warned, isWarned);
    if (!lists) continue;
    const title = `${symbol} ${pair!.to[2]}`;
    for (const { from, lines } of isOwnedUp ? [] : unlisted)
      console.error(`silent ${title} <- ${from[0]}:${lines.join()}`);
    const cause = places[0] ? `${places[0].file}:${places[0].line} ${places[0].why}` : answer.meta.warnings[0];
    if (!missed && isWarned) console.error(`warned ${title} (${total}) ${cause}`);
  }
  await engine.close();
  return reach;
}

function printRow(title: string, reaches: Reach[]): void {
  const cells = MEASURES.map((name) => reaches.map((each) => each[name]));
  console.log(
    `| ${title} | ${cells.map((each) => (each.some(({ of }) => of > 0) ? totalShare(each) : "none")).join(" | ")} |`,
  );
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { misses: { type: "boolean", default: false } },
  });
  const [truth, sources] = positionals;
  if (truth !== undefined && sources === undefined)
    throw new Error("Give both a truth and its source folder, or neither.");
  const subjects = sources ? [fromFolder(truth!, sources)] : [...PYTHON, ...TYPESCRIPT, ...APPLICATIONS];
  console.log("| | incomplete answers that own up | with every missed file listed | complete answers that warn |");
  console.log("| --- | --- | --- | --- |");
  const reaches: Reach[] = [];
  for (const subject of subjects) {
    reaches.push(await withIndexed(subject, [], (indexed) => measure(subject, indexed, values.misses)));
    printRow(subject.name, reaches.slice(-1));
  }
  if (subjects.length > 1) printRow("**All**", reaches);
}

void main();
