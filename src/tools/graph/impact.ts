import { z } from "zod";
import { entriesReached } from "../../graph/entry-points";
import { type Dependent, impactOf, subjectsOf } from "../../graph/impact";
import { lookUpSymbol } from "../../graph/lookup";
import { containerOf } from "../../graph/members";
import { unsureBehind } from "../../graph/unsure/unsure";
import { groupBy } from "../../model/collections";
import type { EdgeKind, GraphSymbol } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import { inScope } from "../../graph/scope";
import { depthArgument, provenanceArgument, scopeArguments, symbolArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { type SymbolReference, symbolReference } from "../present";
import { callWarnings, showKnowledge, type ShownKnowledge } from "../present-calls";
import { showEntry, type ShownEntry } from "../present-entries";
import { withUnsure } from "../present-unsure";
import { defineTool, type ToolResult } from "../tool";

/** A larger container comes as several groups, so that any group fits into an answer and paging reaches all of it. */
const MAX_GROUP_SIZE = 50;

export interface ShownDependent extends SymbolReference, ShownKnowledge {
  depth: number;
  via: EdgeKind;
  on: string;
  site?: number;
}

export interface ShownImpact {
  symbol: SymbolReference;
  totals: { dependents: number; direct: number; files: number; tests: number; entry_points?: number };
  /** On the first page. */
  entry_points?: ShownEntry[];
  groups: { container: string; dependents: ShownDependent[] }[];
}

type Found = Dependent & { symbol: GraphSymbol };

export const impactOfSymbol = defineTool({
  name: "impact_of_symbol",
  description:
    "What could break if a symbol, class or file changes: the routes, pages, commands and tasks reached, then all " +
    "that depends on it, nearest first. Pages by container.",
  input: z.object({
    symbol: symbolArgument,
    depth: depthArgument.optional(),
    provenance: provenanceArgument,
    ...scopeArguments,
    ...pagingArguments(25),
  }),
  run(args, { project }): ToolResult<ShownImpact> {
    const { graph } = project;
    const symbol = lookUpSymbol(project, args.symbol);
    const { dependents, guessesLeftOut } = impactOf(project, symbol, args);
    const found = inScope(project, args, dependents, ({ id }) => fileOfSymbol(id)).map((dependent): Found => ({
      ...dependent,
      symbol: graph.symbol(dependent.id)!,
    }));
    const groups = [...groupBy(found, (each) => containerOf(graph, each.symbol))].flatMap(([container, members]) =>
      Array.from({ length: Math.ceil(members.length / MAX_GROUP_SIZE) }, (_, index) => ({
        container,
        members: members.slice(index * MAX_GROUP_SIZE, (index + 1) * MAX_GROUP_SIZE),
      })),
    );
    const page = pageOf(groups, args, ({ container, members }) => ({
      container,
      dependents: members.map(showDependent),
    }));
    const subjects = subjectsOf(project, symbol);
    const entries = entriesReached(
      graph,
      subjects.map(({ id }) => id),
      dependents,
    );
    const totals = {
      dependents: found.length,
      direct: found.filter((each) => each.depth === 1).length,
      files: new Set(found.map((each) => each.symbol.file)).size,
      tests: found.filter((each) => each.symbol.isTest).length,
      entry_points: entries.length || undefined,
    };
    const edges = dependents.flatMap((dependent) => dependent.call ?? []);
    const answer = {
      ...page,
      data: {
        symbol: symbolReference(symbol),
        totals,
        entry_points:
          entries.length > 0 && args.offset === 0 ? entries.slice(0, MAX_GROUP_SIZE).map(showEntry) : undefined,
        groups: page.data,
      },
      warnings: callWarnings(project, { edges, guessesLeftOut }, args.provenance),
      meta: { guesses_left_out: guessesLeftOut },
    };
    return withUnsure(answer, unsureBehind(project, subjects, dependents, args));
  },
});

export function showDependent({ symbol, depth, via, on, line, evidence, channel, call }: Found): ShownDependent {
  const known: ShownKnowledge = call ? showKnowledge(call) : { provenance: "static", evidence, channel };
  return { ...symbolReference(symbol), depth, via, on, site: line, ...known };
}
