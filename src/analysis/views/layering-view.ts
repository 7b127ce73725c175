import { findLayerViolations } from "../layering";
import type { Project } from "../project";
import { counted } from "../../model/wording";
import type { Controls } from "./controls";
import { Drawing } from "./drawing";
import { callEdge, sourceEdge } from "./edges";
import type { ViewContent } from "../../model/views";

/** With a subject, only the violations in that file. */
export function layeringView(project: Project, controls: Controls, file: string | undefined): ViewContent {
  const { layers, edge_kind: configured } = project.config.config.checks.layering;
  const edgeKind = controls.choice("edges", "Edges", { any: "All", imports: "Imports", calls: "Calls" }, configured);
  const all = findLayerViolations(project, layers, edgeKind).violations;
  const violations = all.filter(({ from }) => file === undefined || from.file === file);

  const drawing = new Drawing(project.graph);
  for (const { from, to, fromLayer, toLayer, line, column, site } of violations) {
    drawing.addNode(from.id, { rank: 0, box: `${fromLayer}: ${from.file}` });
    drawing.addNode(to.id, { rank: 1, box: `${toLayer}: ${to.file}` });
    const ends = { from: from.id, to: to.id };
    const edge = site
      ? callEdge(project, { ...site, ...ends, sites: [site] })
      : sourceEdge(project, "imports", { ...ends, line, column });
    drawing.addEdge({ ...edge, flag: `${edge.relation} upward` });
  }
  return {
    title: file === undefined ? "Layering violations" : `Layering violations in ${file}`,
    summary: counted(violations.length, "violation"),
    ...drawing.finish(),
    empty:
      layers.length > 0
        ? { message: "No layering violations", hint: "Nothing here uses a layer above its own." }
        : {
            message: "No layers are declared",
            hint: "Declare layers in .callweave.toml, and each import or call that goes upward becomes a problem.",
            action: { id: "suggestLayers", label: "Suggest Layers" },
          },
  };
}
