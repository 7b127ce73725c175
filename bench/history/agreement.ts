import { requireHistory } from "../../src/analysis/history/project-history";
import type { Project } from "../../src/analysis/project";
import type { GraphSymbol } from "../../src/model/graph";
import { hashText } from "../../src/model/hash";
import { Git } from "../../src/platform/git";

/** One symbol's commits, newest first, by Callweave and by `git log -L` on today's lines of it. */
export interface Comparison {
  symbol: GraphSymbol;
  ours: string[];
  theirs: string[];
}

/** Both lists are cut to the commits that history holds, which leaves out merges and those past the depth. */
export async function compareWithGit(project: Project, size: number, seed: number): Promise<Comparison[]> {
  const { commits, index } = await requireHistory(project, "symbols");
  const git = await Git.open(project.root);
  const sample = [...project.graph.allSymbols("function"), ...project.graph.allSymbols("method")]
    .sort((a, b) => hashText(a.id, seed) - hashText(b.id, seed))
    .slice(0, size);
  const comparisons: Comparison[] = [];
  for (const symbol of sample) {
    const options = ["--format=%H", "--no-patch", `-L${symbol.startLine},${symbol.endLine}:${symbol.file}`];
    const logged = new Set((await git.text("log", { options })).split("\n"));
    comparisons.push({
      symbol,
      ours: index.changesOf(symbol.file, symbol.qualifiedName).map(({ commit }) => commit.id),
      theirs: commits.map(({ id }) => id).filter((id) => logged.has(id)),
    });
  }
  return comparisons;
}
