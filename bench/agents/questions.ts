/** Questions whose answers are on record: in a trace, or in a commit. */
import { parsePatch } from "diff";
import { run } from "../../scripts/commands.mjs";
import type { Project } from "../../src/graph/project";
import { getOrCreate, groupBy } from "../../src/model/collections";
import type { GraphSymbol } from "../../src/model/graph";
import { hashText } from "../../src/model/hash";

export interface Question {
  text: string;
  /** For a route, the handler comes first. */
  truth: GraphSymbol[];
}

export interface Commit {
  id: string;
  subject: string;
}

const FEWEST_WORDS = 4;
/** A commit that changes more has no one place to find. */
const MOST_CHANGED = 8;

export function git(root: string, ...args: string[]): string {
  return run("git", args, { cwd: root, stdio: "pipe", maxBuffer: 2 ** 28 });
}

function isProductCode({ graph }: Project, symbol: GraphSymbol | undefined): symbol is GraphSymbol {
  return (symbol?.kind === "function" || symbol?.kind === "method") && !graph.file(symbol.file)!.isTest;
}

/** The same few every time. */
function sample<Item extends { text: string }>(items: Item[], count: number): Item[] {
  return items.sort((a, b) => hashText(a.text) - hashText(b.text)).slice(0, count);
}

/**
 * From the tests that made one request and ran one handler. The truth is the handler and all that it called in that test,
 * however deep. Each handler is asked about once for each method.
 */
export function routeQuestions(project: Project, count: number): Question[] {
  const { graph, runtime } = project;
  const handlers = new Set(graph.entryPoints().flatMap(({ kind, handler }) => (kind === "route" ? handler : [])));
  const questions = new Map<string, Question>();
  for (const test of runtime.tests()) {
    const [request, ...others] = new Set(runtime.requestsOf(test.id));
    const ran = [...(runtime.traceOf(test.id)?.symbols ?? [])].filter((id) => handlers.has(id));
    if (!request || others.length > 0 || ran.length !== 1 || !isProductCode(project, graph.symbol(ran[0]!))) continue;
    getOrCreate(questions, `${request.split(" ")[0]} ${ran[0]}`, () => {
      const reached = new Set(ran);
      for (const from of reached)
        for (const { to } of runtime.callsFrom(from))
          if (runtime.testsBehind(from, to).some(({ id }) => id === test.id)) reached.add(to);
      const truth = [...reached].map((id) => graph.symbol(id)).filter((symbol) => isProductCode(project, symbol));
      return { text: `What happens on ${request}?`, truth };
    });
  }
  return sample([...questions.values()], count);
}

/** Functions with a name of their own. The truth is the functions that a trace saw call them directly, tests included. */
export function symbolQuestions(project: Project, count: number): Question[] {
  const { graph, runtime } = project;
  const calls = runtime.allCalls().filter(({ indirect, from, to }) => !indirect && from !== to);
  const questions = [...groupBy(calls, ({ to }) => to)].flatMap(([id, into]) => {
    const symbol = graph.symbol(id);
    if (!isProductCode(project, symbol) || graph.symbolsNamed(symbol.name).length > 1) return [];
    const callers = [...new Set(into.map(({ from }) => from))].flatMap((from) => graph.symbol(from) ?? []);
    const truth = callers.filter(({ kind }) => kind === "function" || kind === "method");
    return truth.length > 0 ? { text: symbol.name, truth } : [];
  });
  return sample(questions, count);
}

/** The newest first. Merges and subjects of a few words are left out. */
export function commitsOf(root: string): Commit[] {
  return git(root, "log", "--no-merges", "--max-count=1000", "--format=%H %s")
    .trim()
    .split("\n")
    .map((line) => ({ id: line.slice(0, line.indexOf(" ")), subject: line.slice(line.indexOf(" ") + 1) }))
    .filter(({ subject }) => subject.split(/\s+/).length >= FEWEST_WORDS);
}

/** For each file that was there, the lines that the commit removed or that it added after. */
export function changedLines(root: string, { id }: Commit): Map<string, number[]> {
  const patches = parsePatch(git(root, "diff", "--unified=0", "--no-prefix", "--diff-filter=M", `${id}^`, id));
  return new Map(
    patches.map(({ oldFileName = "", hunks }) => [
      oldFileName,
      hunks.flatMap(({ oldStart, oldLines }) =>
        oldLines === 0 ? oldStart - 1 : Array.from({ length: oldLines }, (_, index) => oldStart + index),
      ),
    ]),
  );
}

/** With the project at the commit's parent. The truth is the outermost functions around the changed lines. */
export function commitQuestion(
  project: Project,
  { subject }: Commit,
  changed: Map<string, number[]>,
): Question | undefined {
  const truth = [...changed].flatMap(([file, lines]) => {
    const functions = project.graph.symbolsIn(file).filter((symbol) => isProductCode(project, symbol));
    const around = lines.map((line) =>
      functions.find(({ startLine, endLine }) => startLine <= line && line <= endLine),
    );
    return [...new Set(around)].flatMap((symbol) => symbol ?? []);
  });
  return truth.length > 0 && truth.length <= MOST_CHANGED ? { text: subject, truth } : undefined;
}
