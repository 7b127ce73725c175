import { z } from "zod";
import type { CallEdge } from "../../graph/call-edges";
import { type CallDirection, walkCalls } from "../../graph/call-walk";
import { matchByMeaning, type MeaningMatch } from "../../search/semantic-search";
import { type RelatedTest, testsOf } from "../../graph/symbol-tests";
import type { SymbolKind } from "../../model/graph";
import { bestFirst } from "../../search/best-first";
import { inScope, type Scope } from "../../graph/scope";
import { kindArgument, scopeArguments } from "../arguments";
import { type Paging, pagingArguments } from "../paging";
import { symbolSummary, type SymbolSummary } from "../present";
import { callWarnings, showKnowledge, type ShownKnowledge } from "../present-calls";
import { defineTool, type ToolContext, type ToolResult } from "../tool";
import { queryArgument } from "./query-argument";

export interface ShownMeaning extends SymbolSummary {
  score: number;
  similarity?: number;
}

type Neighbour = { id: string } & ShownKnowledge;

interface Neighborhood extends ShownMeaning {
  callers?: Neighbour[];
  callees?: Neighbour[];
  tests?: RelatedTest[];
  /** How many there are of each, of which `per_seed_limit` are listed. */
  totals: Partial<Record<Part, number>>;
}

const PARTS = ["callers", "callees", "tests"] as const;
type Part = (typeof PARTS)[number];
/** Each seed costs walks of the graph, and more would not fit in an answer. */
const MOST_SEEDS = 100;

export const semanticSearch = defineTool({
  name: "semantic_search",
  description:
    "Finds functions, methods and classes by what they do. Use when you can describe the code but not name it. " +
    "Answers from full text until embeddings are enabled.",
  input: z.object({ query: queryArgument, kind: kindArgument, ...scopeArguments, ...pagingArguments(10) }),
  run: (args, context) => answerByMeaning(args, context, showMeaning),
});

export const semanticNeighborhood = defineTool({
  name: "semantic_neighborhood",
  description:
    "Like semantic_search, each match with its callers, callees and tests. Use to see where a concern lives.",
  input: z.object({
    query: queryArgument,
    per_seed_limit: z.int().min(1).default(10),
    kind: kindArgument,
    include: z.array(z.enum(PARTS)).optional(),
    min_score: z.number().min(0).max(1).optional(),
    ...scopeArguments,
    ...pagingArguments(5),
  }),
  async run({ per_seed_limit: most, include = PARTS, ...args }, context) {
    const { project } = context;
    const walked = { edges: [] as CallEdge[], guessesLeftOut: 0 };
    const neighbours = ({ symbol }: MeaningMatch, direction: CallDirection): Neighbour[] => {
      const { edges, guessesLeftOut } = walkCalls(project, symbol, direction);
      walked.edges.push(...edges.slice(0, most));
      walked.guessesLeftOut += guessesLeftOut;
      return edges.map((edge) => ({ id: direction === "callers" ? edge.from : edge.to, ...showKnowledge(edge) }));
    };
    const page = await answerByMeaning({ ...args, limit: Math.min(args.limit, MOST_SEEDS) }, context, (match) => {
      const shown: Neighborhood = { ...showMeaning(match), totals: {} };
      for (const part of new Set(include)) {
        const all = part === "tests" ? testsOf(project, match.symbol) : neighbours(match, part);
        Object.assign(shown, { [part]: all.slice(0, most) });
        shown.totals[part] = all.length;
      }
      return shown;
    });
    return { ...page, warnings: [...page.warnings!, ...callWarnings(project, walked, "any")] };
  },
});

async function answerByMeaning<Shown>(
  {
    query,
    kind,
    min_score: least = 0,
    limit,
    offset,
    ...scope
  }: { query: string; kind?: SymbolKind; min_score?: number } & Paging & Scope,
  { project, signal, onProgress }: ToolContext,
  show: (match: MeaningMatch) => Shown,
): Promise<ToolResult<Shown[]>> {
  const { matches, ranking, warnings } = await matchByMeaning(project, query, { kind, signal, onProgress });
  const good = inScope(project, scope, matches, ({ symbol }) => symbol.file).filter(({ score }) => score >= least);
  const data = bestFirst(good, offset + limit)
    .slice(offset)
    .map(show);
  return { data, total: good.length, truncated: offset + limit < good.length, warnings, meta: { ranking } };
}

function showMeaning({ symbol, score, similarity }: MeaningMatch): ShownMeaning {
  return { ...symbolSummary(symbol), score: rounded(score), similarity: similarity && rounded(similarity) };
}

function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}
