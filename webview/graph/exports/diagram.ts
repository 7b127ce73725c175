import { groupBy } from "../../../src/model/collections";
import { mermaidFlowchart, mermaidSequence, type Sequence } from "../../../src/model/mermaid";
import { formatNumber } from "../../../src/model/wording";
import type { ViewNode } from "../../view-model";
import { lookOf } from "../scene/edge-look";
import type { ViewIndex } from "../view-index";
import { notesOf } from "./notes";

/** A flow as a sequence diagram, and any other view as a flowchart. */
export function mermaidOf(index: ViewIndex): string {
  return index.view.lanes ? sequenceOf(index) : flowchartOf(index);
}

function sequenceOf(index: ViewIndex): string {
  const { title, summary, nodes, lanes } = index.view;
  const steps = nodes.map((node): Sequence["steps"][number] => {
    const edge = index.edgesAt(node.id).find(({ to }) => to === node.id);
    const more = node.kind !== "more" && node.toggle?.isOpen === false ? ` · ${node.toggle.count} more inside` : "";
    const words = edge
      ? [lookOf(edge).label, lookOf(edge).isUncertain ? "possible" : ""].filter(Boolean).join(", ")
      : "";
    return {
      from: edge && index.node(edge.from).rank,
      to: node.rank,
      label: `${words && `${words} · `}${node.label}${more}`,
      isDashed: edge?.provenance === "runtime",
    };
  });
  const legend = steps.some(({ isDashed }) => isDashed) ? ["A dashed call was seen only at run time."] : [];
  const shown = steps.filter((_, at) => nodes[at]!.kind !== "more" || !nodes[at]!.toggle!.isOpen);
  return mermaidSequence({ title, lanes: lanes!, steps: shown, notes: [summary, ...legend, ...notesOf(index)] });
}

function flowchartOf(index: ViewIndex): string {
  const { title, summary, nodes, edges, bands, relation } = index.view;
  const namesakes = groupBy(nodes, ({ label }) => label);
  // A box of a file tells its nodes apart, and a band does not.
  const labelOf = ({ label, kind, target, place }: ViewNode): string => {
    if (!bands || namesakes.get(label)!.length === 1 || target === undefined) return label;
    return kind === "module" || !place ? target : `${label} in ${place.file}`;
  };
  const drawn = edges.filter(({ isMinor }) => !isMinor);
  const isAllStatic = drawn.every(({ provenance }) => provenance === "static");
  const legend = isAllStatic ? [] : ["Thin: the source says so. Dotted: only a trace saw it. Thick: both."];
  return mermaidFlowchart({
    title,
    direction: bands ? "TB" : "LR",
    nodes: nodes.map((node) => ({
      id: node.id,
      label: labelOf(node),
      group: bands ? { id: String(node.rank), label: bands[node.rank] ?? "" } : node.group,
    })),
    edges: drawn.map((edge) => {
      const { label, isUncertain } = lookOf(edge, relation);
      const places = edge.weight !== undefined && !edge.flag && formatNumber(edge.weight);
      return { ...edge, label: [places, label, isUncertain && "possible"].filter(Boolean).join(" ") };
    }),
    notes: [summary, ...legend, ...notesOf(index)],
  });
}
