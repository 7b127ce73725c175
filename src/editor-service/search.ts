import { posix } from "node:path";
import type { Project } from "../graph/project";
import { embedProject, type EmbedOptions, type EmbedSummary } from "../search/embeddings/embed-project";
import { embeddingsStatus, type EmbeddingsStatus } from "../search/embeddings/project-embeddings";
import { type CodeMatch, searchCode } from "../search/search-code";
import { matchByMeaning } from "../search/semantic-search";
import { textIndexOf } from "../search/text/text-index";
import { routesServing } from "../graph/entry-points";
import { searchSymbols } from "../graph/symbol-search";
import type { GraphSymbol } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import type { SourcePlace } from "../model/views";
import { counted, shortened } from "../model/wording";
import { bestFirst } from "../search/best-first";
import type { QueryContext } from "./protocol";
import { iconOf } from "./side-bar/rows";
import { forEditor, labelOf } from "./wording";

const MOST = { names: 8, meanings: 8, texts: 60 };
const MAX_QUERY_LENGTH = 1000;
const MAX_DOC_LENGTH = 100;

export interface Hit {
  label: string;
  description: string;
  icon: string;
  place: SourcePlace;
  symbol: string;
}

export interface SearchAnswer {
  /** In the order to show them. No symbol is listed twice. */
  sections: { title: string; hits: Hit[] }[];
  /** What building embeddings would add. */
  embeddingsNote?: string;
}

function symbolHit(symbol: GraphSymbol, line = symbol.line, excerpt = symbol.doc?.split("\n")[0]): Hit {
  const { id, file, column } = symbol;
  const description = excerpt ? `${file} — ${shortened(excerpt.trim(), MAX_DOC_LENGTH)}` : file;
  const place = { file, line, column: line === symbol.line ? column : 0 };
  return { label: labelOf(symbol), description, icon: iconOf(symbol), place, symbol: id };
}

function textHit({ match, symbol, line, excerpt }: CodeMatch): Hit {
  if (match === "symbol") return symbolHit(symbol, line, line === symbol.line ? undefined : excerpt);
  const { id, file } = symbol;
  const description = `${posix.basename(file)}:${line}`;
  return { label: excerpt.trim(), description, icon: "list-selection", place: { file, line }, symbol: id };
}

async function byMeaning(
  project: Project,
  query: string,
  task: TaskOptions,
): Promise<{ symbols: GraphSymbol[]; note?: string }> {
  const status = await embeddingsStatus(project, task);
  if (!status) return { symbols: [], note: "Search by meaning is off" };
  // One word is a name or a piece of text, and the model's opinion of it would only push those down.
  if (!/\s/.test(query)) return { symbols: [] };
  const { matches, ranking, warnings } = await matchByMeaning(project, query, task);
  if (ranking === "text") return { symbols: [], note: forEditor(warnings.join(" ")) };
  const missing = status.symbols - status.embedded;
  return {
    symbols: bestFirst(matches, MOST.meanings).map(({ symbol }) => symbol),
    note: missing > 0 ? `${counted(missing, "symbol has", "symbols have")} no current embedding` : undefined,
  };
}

/** Names, meaning and text at once. The empty query only builds the text index, while the user types. */
export async function search({ project, signal }: QueryContext, typed: string): Promise<SearchAnswer> {
  const query = typed.trim().slice(0, MAX_QUERY_LENGTH);
  await textIndexOf(project, { signal });
  if (query === "") return { sections: [] };
  const { graph } = project;
  const { symbols, note } = await byMeaning(project, query, { signal });
  const { matches } = await searchCode(project, query, { mode: "all", limit: MOST.texts, offset: 0, signal });
  const names = searchSymbols(graph, query, { allowTypos: matches.length === 0 }).slice(0, MOST.names);

  const seen = new Set<string>();
  const isNew = ({ place: { file, line } }: Hit): boolean => seen.size < seen.add(`${file}:${line}`).size;
  const shown = new Set([...names, ...symbols.map(({ id }) => id)]);
  const sections = [
    { title: "routes", hits: routesServing(graph, query).map(({ id }) => symbolHit(graph.symbol(id)!)) },
    { title: "names", hits: names.map((id) => symbolHit(graph.symbol(id)!)) },
    { title: "meaning", hits: symbols.map((symbol) => symbolHit(symbol)) },
    {
      title: "text",
      hits: matches.filter(({ match, symbol }) => match === "line" || !shown.has(symbol.id)).map(textHit),
    },
  ].map(({ title, hits }) => ({ title, hits: hits.filter(isNew) }));
  return { sections: sections.filter(({ hits }) => hits.length > 0), embeddingsNote: note };
}

export function embeddings({ project, signal }: QueryContext): Promise<EmbeddingsStatus | undefined> {
  return embeddingsStatus(project, { signal });
}

export function embed(
  { project, signal, onProgress }: QueryContext,
  options: Pick<EmbedOptions, "model" | "rebuild">,
): Promise<EmbedSummary> {
  return embedProject(project, { ...options, signal, onProgress });
}
