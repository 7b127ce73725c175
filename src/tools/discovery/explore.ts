import { z } from "zod";
import type { CallEdge } from "../../graph/call-edges";
import type { Project } from "../../graph/project";
import { pathsAmong, relevantTo, testsAmong } from "../../explore/explore";
import { NO_EMBEDDINGS } from "../../search/semantic-search";
import type { RelatedTest } from "../../graph/symbol-tests";
import { type TextIndex, textIndexOf } from "../../search/text/text-index";
import type { GraphSymbol } from "../../model/graph";
import { foldedSource } from "../../search/folded-source";
import { symbolReference, type SymbolReference } from "../present";
import { callWarnings, showKnowledge, type ShownKnowledge } from "../present-calls";
import { defineTool } from "../tool";
import { queryArgument } from "./query-argument";

interface ShownSource extends SymbolReference {
  /** The line that `source` starts on. */
  start_line: number;
  end_line: number;
  source: string;
  /** Some of its code is left out. */
  cut?: true;
}

interface Hop extends ShownKnowledge {
  from: string;
  to: string;
  line?: number;
}

export interface Exploration {
  symbols: ShownSource[];
  paths: Hop[][];
  tests: RelatedTest[];
  /** The ids of relevant symbols whose source did not fit. */
  more: string[];
}

/** What leaves room for the envelope within the limit on every answer. */
const LARGEST_BUDGET = 38_000;
/** Of the budget. What one part leaves, the next may use. */
const SHARES = { sources: 0.8, paths: 0.92, oneFunction: 0.4, oneContainer: 0.08 };
/** The start of a function is worth showing only for the best few. */
const MOST_CUT_RANK = 2;
const MOST_TESTS = 10;
const MOST_FURTHER_IDS = 10;

export const explore = defineTool({
  name: "explore",
  description:
    "Start here to learn how something works. Takes a question or a few names, and returns in one call the relevant " +
    "source, the call paths that join it (runtime hops too) and its tests.",
  input: z.object({
    query: queryArgument,
    budget: z.int().min(500).default(20_000).describe("Most characters to return"),
  }),
  async run({ query, budget: asked }, { project, ...task }) {
    const budget = Math.min(asked, LARGEST_BUDGET);
    const { symbols, namedPaths, ranking, warnings } = await relevantTo(project, query, task);
    const data: Exploration = { symbols: [], paths: [], tests: [], more: [] };
    const roomWithin = (share: number): number => Math.floor(budget * share) - JSON.stringify(data).length - 1;
    const addIfFits = <Item>(list: Item[], item: Item, share = 1): boolean =>
      JSON.stringify(item).length <= roomWithin(share) && list.push(item) > 0;

    const index = await textIndexOf(project, task);
    const shown: GraphSymbol[] = [];
    symbols.forEach((symbol, rank) => {
      if (shown.some((outer) => !isContainer(outer) && contains(outer, symbol))) return;
      const most =
        budget * (isContainer(symbol) && rank > 0 ? SHARES.oneContainer : rank === 0 ? 1 : SHARES.oneFunction);
      const source = showSource(project, index, symbol, Math.min(most, roomWithin(SHARES.sources)));
      const isWorthIt = !source.cut || (source.source.includes("\n") && (rank <= MOST_CUT_RANK || isContainer(symbol)));
      if (isWorthIt && addIfFits(data.symbols, source, SHARES.sources)) shown.push(symbol);
    });
    const left = symbols.filter(
      (symbol) => !shown.some((outer) => outer === symbol || (!isContainer(outer) && contains(outer, symbol))),
    );

    const paths = pathsAmong(project, shown, namedPaths);
    const shownPaths = paths.filter((path) => addIfFits(data.paths, path.map(showHop), SHARES.paths));
    const tests = testsAmong(project, shown);
    for (const test of tests.slice(0, MOST_TESTS)) addIfFits(data.tests, test);
    for (const { id } of left.slice(0, MOST_FURTHER_IDS)) addIfFits(data.more, id);

    return {
      data,
      count: data.symbols.length,
      truncated: left.length > 0 || shownPaths.length < paths.length || data.symbols.some(({ cut }) => cut),
      warnings: [
        // Full text serves explore well, so the advice is kept for when it found nothing.
        ...warnings.filter((warning) => warning !== NO_EMBEDDINGS || symbols.length === 0),
        ...callWarnings(project, { edges: shownPaths.flat(), guessesLeftOut: 0 }, "any"),
      ],
      meta: { ranking, budget, tests_total: tests.length },
    };
  },
});

function isContainer({ kind }: GraphSymbol): boolean {
  return kind === "class" || kind === "module";
}

function contains(outer: GraphSymbol, inner: GraphSymbol): boolean {
  return outer.file === inner.file && outer.startLine <= inner.startLine && inner.endLine <= outer.endLine;
}

function showSource({ graph }: Project, index: TextIndex, symbol: GraphSymbol, room: number): ShownSource {
  const frame = { ...symbolReference(symbol), start_line: Math.max(1, symbol.startLine), end_line: symbol.endLine };
  const members = isContainer(symbol) ? graph.symbolsIn(symbol.file).filter(({ parent }) => parent === symbol.id) : [];
  const frameSize = JSON.stringify({ ...frame, source: "", cut: true }).length;
  const { text, isCut } = foldedSource(symbol, members, index.lines.linesOf(symbol.file), room - frameSize);
  return { ...frame, source: text, cut: isCut || undefined };
}

function showHop(edge: CallEdge): Hop {
  return { from: edge.from, to: edge.to, line: edge.sites[0]?.line, ...showKnowledge(edge) };
}
