import { embeddingsOf } from "../../src/search/embeddings/project-embeddings";
import type { Engine } from "../../src/engine/engine-api";
import { hashText, mix } from "../../src/model/hash";
import { formatNumber } from "../../src/model/wording";
import { normalise } from "../../src/search/embeddings/embedder";
import { DEFAULT_MODEL } from "../../src/search/embeddings/model-choice";
import { downloadModel } from "../../src/search/embeddings/model-files";
import { ask, withCopyOf } from "./corpus";
import { docQueries } from "./queries";

const LEAST_SYMBOLS = 20_000;
const TEXT_QUERIES = [
  "get_queryset",
  "HttpResponse",
  "csrf token",
  "raise ValidationError(",
  "self",
  "is not a valid",
  "how are migrations applied",
  "no_such_thing_here",
];
const ROUNDS = 5;

/** Times whole tool calls in a running engine, without the look for changed files that precedes them. */
export async function speedTable(): Promise<string[][]> {
  const text = await withCopyOf(["django"], async (engine) => {
    const [first] = await timesOf(engine, "search_code", TEXT_QUERIES.slice(0, 1));
    const times = await timesOf(engine, "search_code", Array.from({ length: ROUNDS }, () => TEXT_QUERIES).flat());
    return [
      ["search_code, Django, first query (builds the index)", first!.toFixed(0), ""],
      rowOf("search_code, Django", times),
    ];
  });
  const meaning = await withCopyOf(["django", "effect"], async (engine) => {
    const symbols = await fillWithStandInVectors(engine);
    if (symbols < LEAST_SYMBOLS) throw new Error(`There are only ${symbols} symbols.`);
    const questions = (forTuning: boolean): string[] =>
      docQueries(engine.project.graph.allSymbols(), forTuning).map((it) => it.text);
    // V8 optimises the model's wasm over its first runs.
    await timesOf(engine, "semantic_search", questions(true));
    const times = await timesOf(engine, "semantic_search", questions(false));
    return rowOf(`semantic_search, ${formatNumber(symbols)} symbols, with embedding the query`, times);
  });
  return [["milliseconds", "median", "95th percentile"], ...text, meaning];
}

function rowOf(name: string, times: number[]): string[] {
  const sorted = times.toSorted((a, b) => a - b);
  return [name, ...[0.5, 0.95].map((share) => sorted[Math.floor(share * sorted.length)]!.toFixed(1))];
}

async function timesOf(engine: Engine, tool: string, queries: string[]): Promise<number[]> {
  const times: number[] = [];
  for (const query of queries) {
    const startedAt = performance.now();
    await ask(engine, tool, { query });
    times.push(performance.now() - startedAt);
  }
  return times;
}

/** A scan takes as long whatever the vectors hold, and real ones would take half an hour to make. The query's is real. */
async function fillWithStandInVectors({ project }: Engine): Promise<number> {
  await downloadModel(DEFAULT_MODEL.id);
  const embeddings = embeddingsOf(project);
  const embedder = await embeddings.embedderFor(DEFAULT_MODEL);
  const [sample] = await embedder.embed(["sample"], "document");
  const passages = await embeddings.passages();
  embeddings.store.restart({ ...DEFAULT_MODEL, fingerprint: embedder.fingerprint, dimensions: sample!.length });
  embeddings.store.append(
    passages.map(({ key }) => [key, normalise(sample!.map((_, index) => mix(hashText(key), index)))]),
  );
  return passages.length;
}
