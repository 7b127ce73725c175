import type { GraphSymbol } from "../model/graph";
import type { TaskOptions } from "../model/progress";
import { bestFirst, type ScoredSymbol } from "./best-first";
import { excerptOf, lineChooser } from "./text/excerpts";
import type { LineMatch } from "./text/line-index";
import { otherTextsOf } from "./text/other-texts";
import { matchSymbols, type TextScope } from "./text/rank-symbols";
import { queryWordsOf, wordsOf } from "./text/terms";
import type { Project } from "../graph/project";
import { priorOf } from "./priors";
import { type TextIndex, textIndexOf } from "./text/text-index";

export const SEARCH_MODES = ["all", "names", "bodies", "lines"] as const;
export type SearchMode = (typeof SEARCH_MODES)[number];

export interface CodeMatch {
  match: "symbol" | "line";
  /** For a line, the innermost symbol there. */
  symbol: GraphSymbol;
  /** The line of the excerpt. */
  line: number;
  excerpt: string;
}

export interface CodeMatches {
  /** The page that was asked for. */
  matches: CodeMatch[];
  total: number;
  /** Symbols that matched less well, left out to make room for the lines. */
  symbolsLeftOut: number;
  /** The files that were not searched for their size. */
  tooLarge: string[];
}

/** With more, the lines would begin pages later. */
const MOST_SYMBOLS_BEFORE_LINES = 15;
/** Text that stands on no more lines than this says which symbols are meant. */
const RARE_TEXT_LINES = 20;

/** Symbols by their words, best first, and then the lines that hold the text as it is written: in source, then elsewhere. */
export async function searchCode(
  project: Project,
  query: string,
  {
    mode,
    limit,
    offset,
    includes = () => true,
    ...task
  }: { mode: SearchMode; limit: number; offset: number; includes?: (file: string) => boolean } & TaskOptions,
): Promise<CodeMatches> {
  const index = await textIndexOf(project, task);
  const found = mode === "names" ? { total: 0, slice: () => [] } : index.lines.find(query, includes);
  const rareLines = found.total <= RARE_TEXT_LINES ? found.slice(0, RARE_TEXT_LINES) : [];
  const symbols =
    mode === "lines"
      ? []
      : scoreSymbols(index, query.trim(), mode, rareLines).filter(({ symbol }) => includes(symbol.file));
  const others = mode === "all" || mode === "lines" ? await otherTextsOf(project, task) : undefined;
  const elsewhere = others?.lines.find(query, includes);
  const sourceCount = mode === "bodies" ? 0 : found.total;
  const lineCount = sourceCount + (elsewhere?.total ?? 0);
  const symbolCount = Math.min(symbols.length, lineCount > 0 ? MOST_SYMBOLS_BEFORE_LINES : Infinity);

  const chooseLine = lineChooser(query);
  const matches = bestFirst(symbols, Math.min(symbolCount, offset + limit))
    .slice(offset)
    .map(({ symbol }): CodeMatch => {
      const { line, text } = chooseLine(index.lines.ownLinesOf(symbol)) ?? { line: 1, text: "" };
      return { match: "symbol", symbol, line, excerpt: excerptOf(text, query) };
    });
  const [start, end] = [offset - symbolCount, offset + limit - symbolCount];
  const lines = [
    ...found.slice(start, Math.min(sourceCount, end)),
    ...(elsewhere?.slice(start - sourceCount, end - sourceCount) ?? []),
  ];
  for (const { symbol, line, text } of lines) {
    matches.push({ match: "line", symbol, line, excerpt: excerptOf(text, query) });
  }
  return {
    matches,
    total: symbolCount + lineCount,
    symbolsLeftOut: symbols.length - symbolCount,
    tooLarge: others?.tooLarge.filter(includes) ?? [],
  };
}

function scoreSymbols(index: TextIndex, query: string, scope: TextScope, rareLines: LineMatch[]): ScoredSymbol[] {
  // One name must be there in full. Of a sentence, most words will do.
  const leastCoverage = /\s/.test(query) && queryWordsOf(query).length > 2 ? 0.6 : 1;
  const holders = new Set(rareLines.map(({ symbol }) => symbol));
  const words = wordsOf(query);
  // Words hold only letters and digits, so they are safe in a pattern.
  const sameWords = new RegExp(`^[_#$]*${words.join("_*")}_*$`, "iu");
  // A snippet that is there as written is not a description of anything else.
  const isSnippet = holders.size > 0 && /[^\p{L}\p{N}\s_.?-]/u.test(query);
  const matches = matchSymbols(index.symbols, query, scope, leastCoverage);
  return (isSnippet ? matches.filter(({ entry }) => holders.has(entry.symbol)) : matches).map(({ entry, score }) => {
    const { symbol } = entry;
    const hasSameWords = entry.nameLength === words.length && sameWords.test(symbol.name);
    const isNamed = symbol.name === query || symbol.qualifiedName === query;
    const nameBonus = scope === "bodies" ? 0 : isNamed ? 3 : hasSameWords ? 2 : 0;
    return { symbol, score: score * priorOf(entry) + nameBonus + (holders.has(symbol) ? 1 : 0) };
  });
}
