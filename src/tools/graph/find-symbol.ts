import { z } from "zod";
import { searchSymbols } from "../../graph/symbol-search";
import { fileOfSymbol } from "../../model/symbol-ids";
import { inScope } from "../../graph/scope";
import { findableKindArgument, scopeArguments, textArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { symbolSummary } from "../present";
import { defineTool } from "../tool";

export const findSymbol = defineTool({
  name: "find_symbol",
  description:
    "Finds definitions by name or part of one, closest first, with the ids that other tools take. Use when you know " +
    "roughly what something is called.",
  input: z.object({
    query: textArgument,
    kind: findableKindArgument,
    exact: z.boolean().optional(),
    ...scopeArguments,
    ...pagingArguments(20),
  }),
  run({ query, kind, exact, ...paging }, { project }) {
    const { graph } = project;
    const all = searchSymbols(graph, query.trim(), { kind, exact });
    const ids = inScope(project, paging, all, fileOfSymbol);
    const near = all.length > 0 || exact ? [] : searchSymbols(graph, query.trim(), { kind, allowTypos: true });
    const warnings =
      near.length > 0 ? [`No name matches. The closest in spelling: ${near.slice(0, 3).join(", ")}.`] : [];
    return { ...pageOf(ids, paging, (id) => symbolSummary(graph.symbol(id)!)), warnings };
  },
});
