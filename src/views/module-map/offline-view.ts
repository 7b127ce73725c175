import type { GraphView, ViewRequest } from "../../model/views";
import { chosenMetric, coloured } from "../colouring";
import { Controls } from "../controls";
import type { MapTree } from "./map-tree";
import { mapView } from "./map-view";

/** The same view as an engine would build, from a map that carries its measures. */
export function offlineMapView(tree: MapTree, request: ViewRequest): GraphView {
  const controls = new Controls(request);
  const content = mapView(tree, controls);
  const metric = chosenMetric(controls);
  const view = metric
    ? coloured(content, metric, (id) => tree.map.measures?.[metric][tree.find(id)!] ?? undefined)
    : content;
  const nodes = view.nodes.map((node) => (node.centre?.kind === "modules" ? node : { ...node, centre: undefined }));
  return { ...view, nodes, controls: controls.all };
}
