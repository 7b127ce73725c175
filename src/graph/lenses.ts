import { isTemplate } from "../languages/registry";
import { groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { fuseCalls } from "./call-edges";
import { titleOf } from "./entry-points";
import type { Project } from "./project";
import { usersOfRoute } from "./route-users";
import { type TestCount, testCountOf } from "./tested";
import { unsureAboutEach } from "./unsure/unsure";
import { Wrappers } from "./wrappers";

export interface Lens {
  symbol: GraphSymbol;
  /** Distinct callers that the source predicts, without guesses. */
  staticCallers: number;
  /** Of a handler: its routes. `onlyCalledSo` says that they are all of its static callers, but for its own decorators. */
  routes?: { titles: string[]; clients: number; tests: number; onlyCalledSo: boolean };
  /** How many places may call it too. Left out where none does. */
  unsure?: number;
  /** Left out where no trace can say. */
  runtime?: {
    callers: number;
    calls: number;
    tests: number;
    /** Why these may be too low. */
    unknown?: TestCount["unknown"];
    /** Some of these calls were seen before an edit. */
    stale: boolean;
  };
}

/** The figures to show over each function and method of a file, and over a template, in the file's order. */
export function lensesFor(project: Project, file: string): Lens[] {
  const { graph, runtime } = project;
  const functions = graph
    .symbolsIn(file)
    .filter(({ kind }) => kind === "function" || kind === "method" || (kind === "module" && isTemplate(file)));
  const unsureById = unsureAboutEach(project, functions);
  const served = groupBy(
    graph.entryPoints().filter(({ path }) => path !== undefined),
    ({ handler }) => handler,
  );
  const wrappers = new Wrappers(graph);
  return functions.map((symbol) => {
    const { edges } = fuseCalls(graph.edgesTo(symbol.id, "calls"), runtime.callsTo(symbol.id), {});
    const staticCallers = edges.filter((edge) => edge.static).length;
    const { total } = unsureById.get(symbol.id)!;
    const own = served.get(symbol.id) ?? [];
    const users = own.map((route) => usersOfRoute(project, route));
    const routes = {
      titles: own.map(titleOf),
      clients: new Set(users.flatMap(({ clients }) => clients)).size,
      tests: new Set(users.flatMap(({ tests }) => tests)).size,
      onlyCalledSo: edges.every(
        (edge) => !edge.static || edge.channel !== undefined || wrappers.passesOn(edge) || wrappers.servesRoute(edge),
      ),
    };
    const predicted = { symbol, staticCallers, ...(own.length > 0 && { routes }), ...(total > 0 && { unsure: total }) };
    const tested = testCountOf(project, symbol);
    if (!tested) return predicted;
    const observed = edges.filter((edge) => edge.runtime);
    const calls = observed.reduce((sum, edge) => sum + edge.count, 0);
    const { count: tests, ...doubt } = tested;
    const stale = observed.some((edge) => edge.stale);
    return { ...predicted, runtime: { callers: observed.length, calls, tests, stale, ...doubt } };
  });
}
