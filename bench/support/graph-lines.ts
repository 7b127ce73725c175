import type { GraphReader } from "../../src/store/graph-reader";
import { EDGE_KINDS } from "../../src/store/schema";

/** All that a graph says, one fact a line and in the reader's own order, so that two graphs can be compared. */
export function graphLines(graph: GraphReader): string[] {
  const symbols = graph.allSymbols();
  const fields = graph.files().flatMap(({ path }) => graph.fieldsIn(path));
  const facts = [
    ...graph.files(),
    ...symbols,
    ...fields,
    ...[...symbols, ...fields].flatMap(({ id }) => graph.usagesOf(id)),
    ...EDGE_KINDS.flatMap((kind) => graph.allEdges(kind)),
    ...graph.allImports(),
    ...symbols.flatMap(({ id }) => graph.doubtsFrom(id)),
    ...graph.entryPoints(),
    ...graph.keyUses(),
    graph.countsByLanguage(),
    graph.edgeCounts(),
  ];
  return facts.map((fact) => JSON.stringify(fact));
}

/** Empty when they are equal. `+` marks a line that only the first has, and `-` one that only the second has. */
export function differences(actual: string[], expected: string[]): string[] {
  if (actual.length === expected.length && actual.every((line, at) => line === expected[at])) return [];
  const [inActual, inExpected] = [new Set(actual), new Set(expected)];
  const lines = [
    ...actual.filter((line) => !inExpected.has(line)).map((line) => `+ ${line}`),
    ...expected.filter((line) => !inActual.has(line)).map((line) => `- ${line}`),
  ];
  return lines.length > 0 ? lines : ["the same lines in another order"];
}
