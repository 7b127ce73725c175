/** A trace keeps the requests that each test made. They are matched with today's routes, so a route may move or be renamed. */
import { appendTo, getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { ObservedTest, TraceSummary } from "../runtime/observations";
import { routeFinder } from "./entry-points";
import type { Project } from "./project";

interface RouteTests {
  byRoute: Map<string, ObservedTest[]>;
  /** The tests that made a request which some route serves. */
  requesting: Set<ObservedTest>;
}

/** There is a new summary whenever the graph or the traces change. */
const known = new WeakMap<TraceSummary, RouteTests>();

/** The symbols that handle the route. None where its code is written in place. */
export function handlersOf({ graph }: Project, route: GraphSymbol): GraphSymbol[] {
  return graph
    .entryPoints()
    .flatMap(({ id, handler }) => (id === route.id && handler !== id ? (graph.symbol(handler) ?? []) : []));
}

/** @param ofHandlers The tests that ran its handler. They count unless their requests show which routes they were for. */
export function testsOfRoute(
  project: Project,
  route: GraphSymbol,
  ofHandlers: readonly ObservedTest[],
): ObservedTest[] {
  const summary = project.runtime.summary();
  if (!summary) return [];
  if (!known.has(summary)) known.set(summary, matchRequests(project));
  const { byRoute, requesting } = known.get(summary)!;
  const handlers = new Set(handlersOf(project, route).map(({ id }) => id));
  const isShared = project.graph.entryPoints().some(({ id, handler }) => id !== route.id && handlers.has(handler));
  return [...(byRoute.get(route.id) ?? []), ...ofHandlers.filter((test) => !isShared || !requesting.has(test))];
}

function matchRequests({ graph, runtime }: Project): RouteTests {
  const find = routeFinder(graph);
  const routesByRequest = new Map<string, string[]>();
  const found: RouteTests = { byRoute: new Map(), requesting: new Set() };
  for (const test of runtime.tests()) {
    const requests = runtime.requestsOf(test.id);
    const routes = requests.flatMap((request) =>
      getOrCreate(routesByRequest, request, () => find(request).map(({ id }) => id)),
    );
    for (const id of new Set(routes)) appendTo(found.byRoute, id, test);
    if (routes.length > 0) found.requesting.add(test);
  }
  return found;
}
