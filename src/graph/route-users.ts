import { fileOfSymbol } from "../model/symbol-ids";
import type { EntryPoint } from "../model/wiring";
import type { Project } from "./project";

export interface RouteUsers {
  /** The production code that requests it. */
  clients: string[];
  /** Those that request it or were seen to run its handler, each by its function where it has one. */
  tests: string[];
}

export function usersOfRoute({ graph, runtime }: Project, { id, handler }: EntryPoint): RouteUsers {
  const requesters = new Set(
    graph.edgesTo(id, "calls").flatMap(({ from, channel }) => (channel === "http" ? from : [])),
  );
  const isInTests = (symbol: string): boolean => graph.file(fileOfSymbol(symbol))?.isTest === true;
  const traced = runtime.testsFor(handler).map((test) => test.symbol ?? test.id);
  return {
    clients: [...requesters].filter((each) => !isInTests(each)),
    tests: [...new Set([...[...requesters].filter(isInTests), ...traced])],
  };
}
