import { z } from "zod";
import { byComplexity, complexityBand } from "../../architecture/complexity";
import { findHubs } from "../../architecture/hubs";
import { fileFilter, lookUpSymbol } from "../../graph/lookup";
import { withMembers } from "../../graph/members";
import type { Project } from "../../graph/project";
import type { GraphSymbol } from "../../model/graph";
import { inScope } from "../../graph/scope";
import { fileFilterArgument, kindArgument, scopeArguments, symbolArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { symbolReference } from "../present";
import { defineTool } from "../tool";

export const hubs = defineTool({
  name: "hubs",
  description:
    "The symbols with the most distinct callers (for kind module, importers). Use to find a codebase's core.",
  input: z.object({
    kind: kindArgument,
    min_fanin: z.int().min(1).default(1),
    ...scopeArguments,
    ...pagingArguments(20),
  }),
  run: (args, { project }) =>
    pageOf(
      inScope(
        project,
        args,
        findHubs(project, { kind: args.kind, minFanIn: args.min_fanin }),
        ({ symbol }) => symbol.file,
      ),
      args,
      ({ symbol, fanIn, files }) => ({
        ...symbolReference(symbol),
        fanin: fanIn,
        files,
      }),
    ),
});

export const complexity = defineTool({
  name: "complexity",
  description: "Cyclomatic complexity of one function, or the highest in a class, a file, a folder or the project.",
  input: z.object({
    symbol: symbolArgument.optional(),
    file: fileFilterArgument,
    ...scopeArguments,
    ...pagingArguments(20),
  }),
  run(args, { project }) {
    const isWanted = fileFilter(project, args.file);
    const symbols = symbolsUnder(project, args.symbol).filter((symbol) => isWanted(symbol.file));
    return pageOf(byComplexity(inScope(project, args, symbols, ({ file }) => file)), args, (symbol) => ({
      ...symbolReference(symbol),
      complexity: symbol.complexity,
      band: complexityBand(symbol.complexity),
    }));
  },
});

function symbolsUnder(project: Project, query: string | undefined): GraphSymbol[] {
  if (query === undefined) return project.graph.allSymbols();
  const symbol = lookUpSymbol(project, query);
  return symbol.kind === "function" || symbol.kind === "method" ? [symbol] : withMembers(project.graph, symbol);
}
