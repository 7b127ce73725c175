import { mermaidFlowchart } from "../../model/mermaid";
import { captionOf, type PlainGraph, titleOf } from "./plain-graph";

/** Mermaid's defaults, which a page that embeds it, such as GitHub, does not let a diagram raise. */
const MOST_EDGES = 500;
const MOST_CHARACTERS = 50_000;

export function mermaidText({ nodes, edges }: PlainGraph): { text: string; isTooLarge: boolean } {
  const text = mermaidFlowchart({
    direction: "LR",
    nodes: nodes.map((node) => ({ id: node.id, label: titleOf(node), group: { id: node.file, label: node.file } })),
    edges: edges.map((edge) => ({
      from: edge.source,
      to: edge.target,
      provenance: edge.provenance,
      label: captionOf(edge),
    })),
  });
  return { text: text.trimEnd(), isTooLarge: edges.length > MOST_EDGES || text.length > MOST_CHARACTERS };
}
