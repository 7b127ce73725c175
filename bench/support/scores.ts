import { node } from "../../scripts/commands.mjs";

export interface Share {
  hits: number;
  of: number;
}

export type Score = Record<"recall" | "namedRecall" | "precision", Share> & { edgesWithoutSite: number };

/** Runs a script of the repository and returns what it printed. */
export function outputOf(args: string[]): string {
  return node(args, { stdio: ["ignore", "pipe", "inherit"], maxBuffer: 2 ** 30 });
}

export function exportStaticEdges(root: string, store: string, flags: string[] = []): string {
  const command = ["dist/cli.js", "--root", root, "--store", store, "export", "--format", "edges"];
  return outputOf([...command, "--provenance", "static", ...flags]);
}

/** Takes paths. With `listMisses`, the missed and the wrong pairs go to stderr. */
export function scoreEdges(truth: string, root: string, edges: string, listMisses: boolean): Score {
  const scorer = ["bench/accuracy/score.mjs", truth, root, edges];
  if (listMisses) console.error(outputOf([...scorer, "--misses"]));
  return JSON.parse(outputOf([...scorer, "--json"])) as Score;
}

/** The shares taken together, as a table cell. */
export function totalShare(shares: Share[]): string {
  const sum = (part: keyof Share): number => shares.reduce((total, each) => total + each[part], 0);
  return `${((100 * sum("hits")) / sum("of")).toFixed(1)}% (${sum("hits")}/${sum("of")})`;
}
