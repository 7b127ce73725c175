import { mermaidFlowchart } from "../../src/model/mermaid";
import type { GraphView } from "../view-model";
import type { GraphCanvas } from "./graph-canvas";
import type { ExportedFile } from "../messages";
import { lookOf } from "./scene/edge-look";
import { sceneSvg } from "./svg";

export const EXPORT_LABELS = {
  png: "Save as PNG",
  svg: "Save as SVG",
  mmd: "Save as Mermaid",
  copy: "Copy as Mermaid",
};
export type ExportFormat = keyof typeof EXPORT_LABELS;

const LONGEST_NAME = 80;

function mermaidOf({ nodes, edges, bands, relation }: GraphView): string {
  return mermaidFlowchart({
    direction: bands ? "TB" : "LR",
    nodes: nodes.map(({ id, label, group, rank }) => ({
      id,
      label,
      group: bands ? { id: String(rank), label: bands[rank] ?? "" } : group,
    })),
    edges: edges
      .filter(({ isMinor }) => !isMinor)
      .map((edge) => {
        const { label, isUncertain } = lookOf(edge, relation);
        return { ...edge, label: `${label} ${isUncertain ? "possible" : ""}`.trim() };
      }),
  });
}

export function exported(format: ExportFormat, view: GraphView, canvas: GraphCanvas): ExportedFile {
  const words = view.title.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const name = `${words.join("-").slice(0, LONGEST_NAME)}.${format}`;
  if (format === "png") return { name, encoding: "base64", content: canvas.png() };
  return {
    name,
    encoding: "utf8",
    content: format === "svg" ? sceneSvg(canvas.scene!, view.title, canvas.theme) : mermaidOf(view),
  };
}
