import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Command } from "commander";
import { toolFolder } from "../../scripts/python-tools.mjs";
import { openEngine } from "../../src/engine/engine";
import type { Engine } from "../../src/engine/engine-api";
import { languageOf } from "../../src/languages/registry";
import { hashText } from "../../src/model/hash";
import { embedProject } from "../../src/search/embeddings/embed-project";
import type { Exploration } from "../../src/tools/discovery/explore";
import { PEER, peerOn } from "../speed/contenders";
import { scratchFolder } from "../speed/corpora";
import { measure } from "../speed/measure";
import {
  changedLines,
  commitQuestion,
  commitsOf,
  git,
  type Question,
  routeQuestions,
  symbolQuestions,
} from "./questions";
import { askPeer, ripgrep, searchAndRead } from "./rivals";
import { shareOf, shareOfCallers } from "./score";

interface Options {
  store?: string;
  routes: number;
  symbols: number;
  commits: number;
  embed?: true;
  peer: boolean;
  verbose?: true;
}

/** That of `explore`'s default answer. Every answer is judged by this many of its first characters. */
const SIZE = 6000;

const figures = new Map<string, number[]>();

function note(kind: string, values: Record<string, number>): void {
  for (const [name, value] of Object.entries(values))
    figures.set(`${kind}: ${name}`, [...(figures.get(`${kind}: ${name}`) ?? []), value]);
}

async function ask(engine: Engine, tool: string, args: object): Promise<{ text: string; data: unknown }> {
  const answer = await engine.callTool(tool, { ...args, format: "text" });
  if (!answer.ok) throw new Error(`${tool} ${JSON.stringify(args)} failed: ${answer.error.message}`);
  return { text: answer.text!, data: answer.data };
}

/** The peer's answers are kept in `.tools`, since they depend on the commit and the question alone. */
function peerIn(clone: string): (questions: readonly Question[]) => Promise<string[]> {
  const peer = peerOn(clone);
  return async (questions) => {
    const texts = questions.map(({ text }) => text);
    const name = `${PEER.version}-${git(clone, "rev-parse", "HEAD").trim()}-${hashText(texts.join()) >>> 0}.json`;
    const kept = join(toolFolder("bench-agents"), name);
    if (!existsSync(kept)) {
      await measure(existsSync(join(clone, ".codegraph")) ? peer.update : peer.index);
      mkdirSync(dirname(kept), { recursive: true });
      writeFileSync(kept, JSON.stringify(await askPeer(peer, texts)));
    }
    return JSON.parse(readFileSync(kept, "utf8")) as string[];
  };
}

async function explore(
  engine: Engine,
  kind: string,
  question: Question,
  peers: string | undefined,
  options: Options,
): Promise<Exploration> {
  const { text, data } = await ask(engine, "explore", { query: question.text });
  const share = (answer: string): number => 100 * shareOf(engine.project, answer.slice(0, SIZE), question.truth);
  note(kind, {
    "% of the truth, Callweave": share(text),
    "% of the truth, ripgrep and reads": share(searchAndRead(engine.project, question.text, SIZE)),
    "characters, Callweave": text.length,
  });
  if (peers !== undefined)
    note(kind, {
      [`% of the truth, ${PEER.name}`]: share(peers),
      [`% of the truth, ${PEER.name} uncut`]: 100 * shareOf(engine.project, peers, question.truth),
      [`characters, ${PEER.name} uncut`]: peers.length,
    });
  const missed = question.truth.filter((symbol) => shareOf(engine.project, text, [symbol]) === 0).map(({ id }) => id);
  if (options.verbose)
    console.error(`${share(text).toFixed(0)}% ${text.length} ${question.text} missed: ${missed.join(" ")}`);
  return data as Exploration;
}

async function run(checkout: string, options: Options): Promise<void> {
  const clone = join(scratchFolder(), basename(realpathSync(checkout)));
  git(checkout, "clone", "--quiet", "--shared", ".", clone);
  writeFileSync(join(clone, ".git", "info", "exclude"), ".codegraph\n");
  const peer = options.peer ? peerIn(clone) : (): Promise<string[]> => Promise.resolve([]);

  const traced = await openEngine({ root: checkout, store: options.store });
  await traced.refresh();
  const routes = routeQuestions(traced.project, options.routes);
  const peers = routes.length > 0 ? await peer(routes) : [];
  const symbols = symbolQuestions(traced.project, options.symbols);
  await traced.close();

  // The trace is the truth, so the engine that answers has none.
  const engine = await openEngine({
    root: clone,
    store: options.embed ? join(toolFolder("bench-agents"), basename(clone)) : scratchFolder(),
  });
  for (const [index, question] of routes.entries()) {
    const [first] = (await explore(engine, "routes", question, peers[index], options)).symbols;
    note("routes", { "% with the handler first": 100 * Number(first?.id === question.truth[0]!.id) });
  }
  for (const { text: name, truth } of symbols) {
    const [ours, lines] = [
      (await ask(engine, "find_callers", { symbol: name })).text,
      ripgrep(clone, "-nwF", "-e", name),
    ];
    note("symbols", {
      "% of the truth, Callweave": 100 * shareOfCallers(engine.project, ours, truth),
      "% of the truth, rg -nw": 100 * shareOfCallers(engine.project, lines, truth),
      "characters, Callweave": ours.length,
      "characters, rg -nw": lines.length,
      "% no longer than rg -nw": 100 * Number(ours.length <= lines.length),
    });
  }
  let asked = 0;
  for (const commit of commitsOf(clone)) {
    if (asked === options.commits) break;
    const changed = changedLines(clone, commit);
    if (![...changed.keys()].some((path) => languageOf(path)?.isTestFile(path) === false)) continue;
    git(clone, "checkout", "--quiet", "--force", `${commit.id}^`);
    await engine.refresh();
    const question = commitQuestion(engine.project, commit, changed);
    if (!question) continue;
    if (options.embed) await embedProject(engine.project);
    await explore(engine, "commits", question, (await peer([question]))[0], options);
    asked++;
  }
  await engine.close();
  for (const [name, values] of figures)
    console.log(
      `${name}: ${(values.reduce((sum, value) => sum + value) / values.length).toFixed(1)} (${values.length} questions)`,
    );
}

void new Command("npm run bench:agents --")
  .description("Scores answers to an agent's questions, beside the peer's and ripgrep's. Each figure is a mean.")
  .argument("<checkout>", "a clean checkout of an application; with a trace, routes and symbols are asked about too")
  .option("--store <dir>", "where its trace is")
  .option("--routes <count>", "the most questions about routes", Number, 30)
  .option("--symbols <count>", "about a function's callers", Number, 20)
  .option("--commits <count>", "about commits", Number, 20)
  .option("--embed", "search by meaning too")
  .option("--no-peer", `leave ${PEER.name} out`)
  .option("--verbose", "say what each answer missed")
  .action(run)
  .parseAsync();
