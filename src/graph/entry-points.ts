import { UrlIndex } from "../frameworks/linker/url-index";
import { groupBy } from "../model/collections";
import { ANY_METHOD, ENTRY_KINDS, type EntryPoint } from "../model/wiring";
import type { SymbolId } from "../model/ids";
import type { GraphReader } from "../store/graph-reader";

export interface ReachedEntry extends EntryPoint {
  /** How many links lie between it and the subject. 0 where it is the subject. */
  depth: number;
}

/** What a user sees comes before what runs behind it. */
const KINDS_BY_INTEREST = ["page", ...ENTRY_KINDS.filter((kind) => kind !== "page")];
const REQUEST = /^(?:([A-Za-z]+)\s+)?(?:https?:\/\/[^/\s]+)?(\/\S*)$/;

/** `POST /orders/`, a page's path, or the name that a command or a task goes by. */
export function titleOf({ id, kind, method, path, name }: EntryPoint): string {
  if (path !== undefined) return kind === "page" ? path : `${method} ${path}`;
  return name ?? id.split("::").at(-1)!;
}

/** The routes and pages that serve a request such as `GET /orders/7?full=1`. Without a method, all that serve its URL. */
export function routesServing(graph: GraphReader, request: string): EntryPoint[] {
  return REQUEST.test(request) ? routeFinder(graph)(request) : [];
}

/** The same, for many requests. */
export function routeFinder(graph: GraphReader): (request: string) => EntryPoint[] {
  const routes = graph
    .entryPoints()
    .flatMap((entry) =>
      entry.path === undefined ? [] : { entry, method: entry.method ?? ANY_METHOD, path: entry.path },
    );
  const urls = new UrlIndex(routes);
  return (request) => {
    const [, method = ANY_METHOD, url] = REQUEST.exec(request) ?? [];
    if (url === undefined) return [];
    const among = (isTest: boolean): EntryPoint[] =>
      urls
        .find(method.toUpperCase(), url, ({ entry }) => graph.file(entry.file)!.isTest === isTest)
        ?.routes.map(({ entry }) => entry) ?? [];
    const found = among(false);
    return found.length > 0 ? found : among(true);
  };
}

/** The application's entry points among the subjects and their dependents. */
export function entriesReached(
  graph: GraphReader,
  subjects: readonly string[],
  dependents: readonly { id: SymbolId; depth: number }[],
): ReachedEntry[] {
  const byId = groupBy(graph.entryPoints(), ({ id }) => id);
  const rank = ({ kind }: EntryPoint): number => KINDS_BY_INTEREST.indexOf(kind);
  return [...subjects.map((id) => ({ id, depth: 0 })), ...dependents]
    .flatMap(({ id, depth }) => (byId.get(id) ?? []).map((entry) => ({ ...entry, depth })))
    .filter(({ file }) => !graph.file(file)!.isTest)
    .sort((a, b) => rank(a) - rank(b) || a.depth - b.depth);
}
