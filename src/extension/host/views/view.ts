import { buildView } from "../../../analysis/views/build-view";
import { symbolDetails } from "../../../analysis/views/details";
import { searchSymbols } from "../../../analysis/symbol-search";
import type { GraphView, SymbolDetails, ViewRequest } from "../../../model/views";
import type { QueryContext } from "../protocol";

const MOST_CANDIDATES = 50;

export const VIEW_QUERIES = {
  view: ({ project, signal }: QueryContext, request: ViewRequest): Promise<GraphView> =>
    buildView(project, request, { signal }),
  viewDetails: ({ project, signal }: QueryContext, id: string): Promise<SymbolDetails> =>
    symbolDetails(project, id, { signal }),
  /** The symbols at which a path could end. */
  pathEnds: ({ project: { graph } }: QueryContext, query: string): { id: string; name: string; file: string }[] =>
    searchSymbols(graph, query, { allowTypos: true })
      .slice(0, MOST_CANDIDATES)
      .map((id) => graph.symbol(id)!)
      .filter(({ kind }) => kind !== "variable")
      .map(({ id, qualifiedName, file }) => ({ id, name: qualifiedName || file, file })),
};
