import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolFolder } from "../../scripts/python-tools.mjs";
import { embedProject } from "../../src/search/embeddings/embed-project";
import { matchByMeaning, type Ranking } from "../../src/search/semantic-search";
import { showProgress } from "../../src/cli/progress";
import type { Engine } from "../../src/engine/engine-api";
import { bestFirst } from "../../src/search/best-first";
import { DEFAULT_MODEL } from "../../src/search/embeddings/model-choice";
import { withCopyOf } from "./corpus";
import { docQueries } from "./queries";
import { withoutDocs } from "./strip-docs";

const RANKINGS: readonly Ranking[] = ["text", "vectors", "both"];
const CUT_OFF = 10;

interface Outcome {
  name: string;
  symbols: number;
  /** For each query, the answer's position from 1 under each ranking; Infinity past the cut-off. */
  positions: number[][];
}

/** MRR and recall at 10, with each package as an index of its own. */
export async function rankingTable(names: string[], forTuning: boolean): Promise<string[][]> {
  const outcomes: Outcome[] = [];
  for (const name of names) {
    // The store outlives the run, so that only the first run embeds.
    const store = join(toolFolder("bench-search"), `${name}-stripped`);
    outcomes.push({ name, ...(await withCopyOf([name], (engine) => rankQueries(engine, forTuning), store)) });
  }
  const all: Outcome = {
    name: "all",
    symbols: outcomes.reduce((sum, { symbols }) => sum + symbols, 0),
    positions: outcomes.flatMap(({ positions }) => positions),
  };
  const heading = ["package", "symbols", "queries", ...RANKINGS.flatMap((it) => [`${it} MRR`, `${it} recall`])];
  return [heading, ...[...outcomes, all].map(rowOf)];
}

function rowOf({ name, symbols, positions }: Outcome): string[] {
  const mean = (value: (position: number) => number, column: number): number =>
    positions.reduce((sum, row) => sum + value(row[column]!), 0) / positions.length;
  const figures = RANKINGS.flatMap((_, column) => [
    mean((position) => 1 / position, column).toFixed(3),
    `${(100 * mean((position) => Number(position <= CUT_OFF), column)).toFixed(1)}%`,
  ]);
  return [name, String(symbols), String(positions.length), ...figures];
}

async function rankQueries(engine: Engine, forTuning: boolean): Promise<Omit<Outcome, "name">> {
  const { project } = engine;
  const queries = docQueries(project.graph.allSymbols(), forTuning);
  for (const { path, status } of project.graph.files()) {
    if (status !== "skipped")
      writeFileSync(join(project.root, path), await withoutDocs(path, project.readSource(path)));
  }
  await engine.refresh();
  const leaked = project.graph.allSymbols().find(({ doc }) => doc);
  if (leaked) throw new Error(`${leaked.id} still has a doc.`);
  const { symbols } = await embedProject(project, { model: DEFAULT_MODEL.id, onProgress: showProgress });

  const positions: number[][] = [];
  for (const { text, answer } of queries) {
    const row: number[] = [];
    for (const ranking of RANKINGS) {
      const found = await matchByMeaning(project, text, { ranking });
      if (found.warnings.length > 0) throw new Error(found.warnings[0]);
      row.push(bestFirst(found.matches, CUT_OFF).findIndex(({ symbol }) => symbol.id === answer) + 1 || Infinity);
    }
    positions.push(row);
  }
  return { symbols, positions };
}
