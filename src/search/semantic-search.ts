import { CallweaveError } from "../model/errors";
import type { GraphSymbol, SymbolKind } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import { counted, formatNumber } from "../model/wording";
import type { ScoredSymbol } from "./best-first";
import { dot } from "./embeddings/embedder";
import { EMBEDDED_KINDS } from "./embeddings/passages";
import { matchSymbols } from "./text/rank-symbols";
import type { Project } from "../graph/project";
import { priorOf } from "./priors";
import { embeddingsOf, type Passage } from "./embeddings/project-embeddings";
import { textIndexOf } from "./text/text-index";

export type Ranking = "text" | "vectors" | "both";

export interface MeaningMatch extends ScoredSymbol {
  /** The cosine between the query and the symbol, where both have a vector. */
  similarity?: number;
}

export interface MeaningMatches {
  /** In no order, each with a score from 0 to 1. */
  matches: MeaningMatch[];
  /** What was used: `text` wherever vectors could not be. */
  ranking: Ranking;
  warnings: string[];
}

export const NO_EMBEDDINGS =
  "There are no embeddings, so this is ranked by full text alone. To search by meaning, run `callweave embed` once: " +
  "it downloads a 23 MB model and runs it on this machine.";

/** The vectors' share of a fused score. From 0.3 to 0.7 the benchmark hardly moves. */
const VECTOR_SHARE = 0.5;

/** Scores functions, methods and classes, or the symbols of one kind, against a description. */
export async function matchByMeaning(
  project: Project,
  query: string,
  { kind, ranking = "both", ...task }: { kind?: SymbolKind; ranking?: Ranking } & TaskOptions = {},
): Promise<MeaningMatches> {
  const kinds: readonly SymbolKind[] = kind ? [kind] : EMBEDDED_KINDS;
  const embeddings = embeddingsOf(project);
  const warnings: string[] = [];
  const usesVectors = ranking !== "text" && EMBEDDED_KINDS.some((embedded) => kinds.includes(embedded));
  const queryVector = usesVectors ? await embedQuery(project, query, warnings, task) : undefined;
  const passages = queryVector ? await embeddings.passages(task) : [];
  const index = await textIndexOf(project, task);
  const byText = matchSymbols(index.symbols, query, "all")
    .filter(({ entry }) => kinds.includes(entry.symbol.kind))
    .map(({ entry, score }) => ({ symbol: entry.symbol, score: score * priorOf(entry) }));
  if (!queryVector) return { matches: byText, ranking: "text", warnings };

  const candidates = passages.filter(({ symbol }) => kinds.includes(symbol.kind));
  const matches = fuse(
    candidates,
    byText,
    queryVector,
    embeddings.store.vectors,
    ranking === "vectors" ? 1 : VECTOR_SHARE,
  );
  const missing = matches.filter(({ similarity }) => similarity === undefined).length;
  if (missing > 0) {
    const share = `${formatNumber(missing)} of ${counted(candidates.length, "symbol")}`;
    warnings.push(`Ranked by full text alone, for want of a current embedding: ${share}. Run \`callweave embed\`.`);
  }
  return { matches: matches.filter(({ score }) => score > 0), ranking, warnings };
}

/** Scores are blended rather than positions, which would throw away how far ahead a clear winner is. */
function fuse(
  passages: readonly Passage[],
  byText: readonly { symbol: GraphSymbol; score: number }[],
  queryVector: Float32Array,
  vectors: ReadonlyMap<string, Float32Array>,
  vectorShare: number,
): MeaningMatch[] {
  const textScores = new Map(byText.map(({ symbol, score }) => [symbol.id, score]));
  return passages.map((passage) => {
    const { symbol } = passage;
    const textScore = textScores.get(symbol.id) ?? 0;
    const vector = vectors.get(passage.key);
    if (!vector) return { symbol, score: textScore };
    const similarity = dot(queryVector, vector);
    return { symbol, similarity, score: vectorShare * similarity * priorOf(passage) + (1 - vectorShare) * textScore };
  });
}

/** Undefined, with the reason in `warnings`, when there are no embeddings or their model cannot be used. */
async function embedQuery(
  project: Project,
  query: string,
  warnings: string[],
  task: TaskOptions,
): Promise<Float32Array | undefined> {
  const embeddings = embeddingsOf(project);
  embeddings.store.catchUp();
  const { manifest } = embeddings.store;
  if (!manifest) return void warnings.push(NO_EMBEDDINGS);
  try {
    const embedder = await embeddings.embedderFor(manifest);
    const [vector] = await embedder.embed([query], "query", task.signal);
    if (embedder.fingerprint === manifest.fingerprint && vector!.length === manifest.dimensions) return vector;
    throw new CallweaveError("ENVIRONMENT", `The model ${manifest.id} has changed. Run \`callweave embed --rebuild\`.`);
  } catch (error) {
    if (!(error instanceof CallweaveError) || error.code === "CANCELLED") throw error;
    return void warnings.push(`This is ranked by full text alone. ${error.message}`);
  }
}
