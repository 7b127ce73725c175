import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lensesFor } from "../../src/graph/lenses";
import { openEngine } from "../../src/engine/engine";
import type { Engine } from "../../src/engine/engine-api";
import { compareText } from "../../src/model/collections";
import type { GraphSymbol } from "../../src/model/graph";
import { hashText } from "../../src/model/hash";
import { callweaveOn } from "./contenders";
import { copyOf, DJANGO, edit } from "./corpora";
import { measure, median, percentile } from "./measure";
import type { Row } from "./table";

const QUESTIONS = 200;
const BODY_EDITS = 60;
/** Names that much of Django uses. Each is renamed and renamed back, twice. */
const MUCH_USED = [
  ["django/utils/functional.py", "cached_property"],
  ["django/utils/encoding.py", "force_str"],
  ["django/core/exceptions.py", "ImproperlyConfigured"],
  ["django/utils/module_loading.py", "import_string"],
  ["django/utils/safestring.py", "mark_safe"],
] as const;

/** An engine that starts from a saved store, as an editor's or an agent's usually does. */
export async function runningEngine(): Promise<Row[]> {
  const { root, store, index } = callweaveOn(copyOf(DJANGO));
  await measure(index);
  const engine = await openEngine({ root, store });
  await engine.refresh();
  const { project } = engine;
  const functions = shuffled(project.graph.allSymbols().filter(({ kind }) => kind === "function" || kind === "method"));
  const asked = functions.slice(0, QUESTIONS);
  const question = (tool: string, args: (symbol: GraphSymbol) => object): Promise<number[]> =>
    timeEach(asked, (symbol) => ask(engine, tool, args(symbol), true));
  const rows = [
    ...summary("save to fresh answers, body edit", await bodyEdits(engine, functions), 60),
    ...summary("save to fresh answers, much-used name renamed", await renames(engine), 300),
    ...summary("check that no file changed", await timeEach(asked.slice(0, 50), () => engine.refresh()), 50),
    ...summary("callers", await question("find_callers", ({ id }) => ({ symbol: id })), 10),
    ...summary("search by name", await question("find_symbol", ({ name }) => ({ query: name })), 10),
    ...summary("search in text", await question("search_code", ({ name }) => ({ query: name })), 10),
    ...summary("lenses for a file", await timeEach(asked, ({ file }) => lensesFor(project, file)), 10),
    ...summary("depth-3 impact", await question("impact_of_symbol", ({ id }) => ({ symbol: id, depth: 3 })), 10),
  ];
  await engine.close();
  return rows;
}

/** Adds a call before a function's first `return`. */
async function bodyEdits(engine: Engine, functions: GraphSymbol[]): Promise<number[]> {
  const { root, graph } = engine.project;
  const durations: number[] = [];
  for (const { id, file } of functions) {
    const { line, endLine } = graph.symbol(id)!;
    const lines = readFileSync(join(root, file), "utf8").split("\n");
    const at = lines.findIndex((text, index) => index >= line && index < endLine && /^ +return\b/.test(text));
    if (at < 0) continue;
    const added = `added_call_${durations.length}`;
    writeFileSync(join(root, file), lines.toSpliced(at, 0, lines[at]!.replace(/\S.*/, `${added}()`)).join("\n"));
    durations.push(await time(() => ask(engine, "find_callers", { symbol: id })));
    if (graph.symbol(id)!.endLine !== endLine + 1) throw new Error(`The edit of ${id} was not seen.`);
    if (durations.length === BODY_EDITS) break;
  }
  return durations;
}

async function renames(engine: Engine): Promise<number[]> {
  const durations: number[] = [];
  for (const [file, name] of [...MUCH_USED, ...MUCH_USED]) {
    for (const [from, to] of [
      [name, `${name}_renamed`],
      [`${name}_renamed`, name],
    ]) {
      edit(join(engine.project.root, file), new RegExp(`^(def|class) ${from}\\b`, "m"), `$1 ${to}`);
      durations.push(await time(() => ask(engine, "find_callers", { symbol: `${file}::${to}` })));
    }
  }
  return durations;
}

async function ask(engine: Engine, tool: string, args: object, asIs = false): Promise<void> {
  const answer = await engine.callTool(tool, args, { asIs });
  if (!answer.ok) throw new Error(`${tool} ${JSON.stringify(args)} failed: ${answer.error.message}`);
}

async function time(task: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await task();
  return performance.now() - startedAt;
}

async function timeEach<T>(items: T[], task: (item: T) => unknown): Promise<number[]> {
  const durations: number[] = [];
  for (const item of items) durations.push(await time(() => task(item)));
  return durations;
}

/** The same order every time. */
function shuffled(symbols: GraphSymbol[]): GraphSymbol[] {
  return symbols.toSorted((a, b) => hashText(a.id) - hashText(b.id) || compareText(a.id, b.id));
}

function summary(what: string, durations: number[], target: number): Row[] {
  const others = `median ${median(durations).toFixed(1)}, slowest ${Math.max(...durations).toFixed(0)}`;
  return [{ what: `${what}: p95 (${others})`, unit: "ms", ours: percentile(durations, 0.95), target }];
}
