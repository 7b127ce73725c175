import type { PlainGraph } from "./plain-graph";

/** Raised only when a field is removed or changes its meaning. */
export const FORMAT_VERSION = 1;

/** The node-link form that networkx and d3 read, with one node or edge a line. */
export function* jsonLines({ name, nodes, edges }: PlainGraph): Generator<string> {
  yield `{"directed":true,"multigraph":true,"graph":${JSON.stringify({ name, format_version: FORMAT_VERSION })},"nodes":[`;
  yield* items(nodes);
  yield `],"edges":[`;
  yield* items(edges);
  yield "]}";
}

function* items(list: readonly object[]): Generator<string> {
  for (const [index, item] of list.entries()) yield JSON.stringify(item) + (index < list.length - 1 ? "," : "");
}
