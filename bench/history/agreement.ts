/** Two ways to hold Callweave's history against `git log -L`. Both leave out merges and commits past the depth. */
import { requireHistory, trackerOf } from "../../src/history/project-history";
import type { Project } from "../../src/graph/project";
import { HistoryIndex } from "../../src/history/commits/lineage";
import { extractFacts } from "../../src/languages/extract-facts";
import type { GraphSymbol } from "../../src/model/graph";
import { hashText } from "../../src/model/hash";
import { symbolsOf } from "../../src/model/symbols";
import { sourceTextOf } from "../../src/languages/source-text";
import { Git } from "../../src/platform/git";

/** The commits that each side gives for one function, newest first. */
export interface Comparison {
  id: string;
  ours: string[];
  theirs: string[];
}

function sampleOf<Item extends { id: string }>(items: readonly Item[], size: number, seed: number): Item[] {
  return items.toSorted((a, b) => hashText(a.id, seed) - hashText(b.id, seed)).slice(0, size);
}

function isFunction({ kind }: GraphSymbol): boolean {
  return kind === "function" || kind === "method";
}

async function logLines(git: Git, { file, startLine, endLine }: GraphSymbol, revisions: string[]): Promise<string[]> {
  const options = ["--format=%H", "--no-patch", `-L${startLine},${endLine}:${file}`];
  return (await git.text("log", { options, revisions })).split("\n");
}

/**
 * For a sample of commits, and every function of the files that they changed: did the commit change it? Git is given the
 * function's lines at that commit, from a full parse. Functions that both sides call unchanged are not counted.
 */
export async function compareCommits(project: Project, size: number, seed: number): Promise<Comparison[]> {
  const { commits } = await requireHistory(project, "symbols");
  const { records } = trackerOf(project);
  const git = await Git.open(project.root);
  const comparisons: Comparison[] = [];
  const withSource = commits.filter(({ id }) => records.get(id)!.files.some(({ after }) => after));
  for (const commit of sampleOf(withSource, size, seed)) {
    const index = new HistoryIndex([commit], records);
    const parent = await git.findCommit(`${commit.id}~`);
    const files = records.get(commit.id)!.files.filter(({ after }) => after);
    let at = 0;
    for await (const blob of git.readBlobs(files.map(({ after }) => after!))) {
      const { path } = files[at++]!;
      for (const symbol of symbolsOf(path, await extractFacts(path, sourceTextOf(path, blob!).text)).filter(
        isFunction,
      )) {
        const logged = await logLines(git, symbol, parent ? [commit.id, `^${parent}`] : [commit.id]);
        const ours = index.changesOf(path, symbol.qualifiedName).map((change) => change.commit.id);
        comparisons.push({ id: symbol.id, ours, theirs: logged.filter((id) => id === commit.id) });
      }
    }
  }
  return comparisons;
}

/** For a sample of today's functions: the whole list of commits, with git following today's lines back. */
export async function compareHistories(project: Project, size: number, seed: number): Promise<Comparison[]> {
  const { commits, index } = await requireHistory(project, "symbols");
  const git = await Git.open(project.root);
  const comparisons: Comparison[] = [];
  for (const symbol of sampleOf(project.graph.allSymbols().filter(isFunction), size, seed)) {
    const logged = new Set(await logLines(git, symbol, ["HEAD"]));
    comparisons.push({
      id: symbol.id,
      ours: index.changesOf(symbol.file, symbol.qualifiedName).map(({ commit }) => commit.id),
      theirs: commits.map(({ id }) => id).filter((id) => logged.has(id)),
    });
  }
  return comparisons;
}
