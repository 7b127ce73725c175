import type { QueryContext } from "../../src/editor-service/protocol";
import { VIEW_QUERIES } from "../../src/editor-service/views/view";
import type { Engine } from "../../src/engine/engine-api";
import type { GraphView, ViewRequest } from "../../src/model/views";
import { unpack } from "../../src/views/packed";

export function viewOf(engine: Engine, request: ViewRequest): Promise<GraphView> {
  return VIEW_QUERIES.view({ project: engine.project } as QueryContext, request).then(unpack);
}

/** The rows of a flow, indented by depth, each with its lane. */
export function rowsOf({ nodes, lanes }: GraphView): string[] {
  const depthOf = (id?: string): number => (id ? 1 + depthOf(nodes.find((node) => node.id === id)!.anchor) : 0);
  return nodes.map(({ label, rank, anchor }) => `${"  ".repeat(depthOf(anchor))}${label} @ ${lanes![rank]}`);
}

export function edgesOf({ nodes, edges }: GraphView): string[] {
  const labelOf = (id: string): string => nodes.find((node) => node.id === id)!.label;
  return edges.map(({ from, to, via }) => [from, to].map(labelOf).join(via ? ` -(${via.join()})> ` : " -> ")).sort();
}
