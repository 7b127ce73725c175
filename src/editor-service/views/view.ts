import { walkCalls } from "../../graph/call-walk";
import { searchSymbols } from "../../graph/symbol-search";
import { buildView } from "../../views/build-view";
import { linesAt, symbolDetails } from "../../views/details";
import { labelOf } from "../../views/drawing";
import { pack, type Packed } from "../../views/packed";
import { symbolOf } from "../../views/subject";
import type { GraphView, SourcePlace, SymbolDetails, ViewRequest } from "../../model/views";
import type { QueryContext } from "../protocol";
import { type Cursor, symbolsAt } from "../symbols-at";
import { followRename } from "./renames";

const MOST_CANDIDATES = 50;
const OFFERED_DEPTH = 3;

/** The symbols at which a path could end: those that match, or with no query those that the source reaches. */
function pathEnds(
  { project }: QueryContext,
  source: string,
  query: string,
): { id: string; name: string; file: string }[] {
  const ids = query.trim()
    ? searchSymbols(project.graph, query, { allowTypos: true })
    : walkCalls(project, symbolOf(project, source), "callees", { depth: OFFERED_DEPTH }).edges.map(({ to }) => to);
  return [...new Set(ids)]
    .slice(0, MOST_CANDIDATES)
    .map((id) => symbolOf(project, id))
    .filter(({ id, kind }) => id !== source && kind !== "variable")
    .map((symbol) => ({ id: symbol.id, name: labelOf(symbol), file: symbol.file }));
}

async function view({ project, signal }: QueryContext, request: ViewRequest): Promise<GraphView> {
  const [subject, target] = [request.subject, request.target].map((id) => id && followRename(project, id));
  const built = await buildView(project, { ...request, subject, target }, { signal });
  return subject === request.subject && target === request.target ? built : { ...built, renamed: { subject, target } };
}

/** @param unsaved What the editor says of edits that are not saved, which a view of changes cannot show. */
async function packedView(context: QueryContext, request: ViewRequest, unsaved?: string): Promise<Packed<GraphView>> {
  const built = await view(context, request);
  if (!unsaved) return pack(built);
  const empty = { message: "No saved code has changed", hint: unsaved };
  return pack({ ...built, notes: [unsaved, ...built.notes], empty });
}

export const VIEW_QUERIES = {
  view: packedView,
  followRename: ({ project }: QueryContext, id: string): string => followRename(project, id),
  viewDetails: ({ project, signal }: QueryContext, id: string, line?: number): Promise<SymbolDetails> =>
    symbolDetails(project, id, line, { signal }),
  viewLines: ({ project }: QueryContext, places: SourcePlace[]): string[] => linesAt(project, places),
  /** The function or class around the cursor, if there is one. */
  viewSubjectAt: async (context: QueryContext, cursor: Cursor): Promise<string | undefined> =>
    (await symbolsAt(context, cursor)).symbols.find(({ kind }) => kind !== "module")?.id,
  pathEnds,
};
