/**
 * A view is built from its request alone, as plain data. So it can be built again after an edit or a reload, and one
 * page draws every kind, in the editor and in an exported file.
 */
import type { TaskOptions } from "../model/progress";
import type { GraphView, ViewContent, ViewKind, ViewRequest } from "../model/views";
import type { Project } from "../graph/project";
import { callsView, pathView } from "./call-views";
import { changesView } from "./changes-view";
import { chosenMetric, coloured } from "./colouring";
import { Controls } from "./controls";
import { cyclesView } from "./cycles-view";
import { flowView } from "./flow/flow-view";
import { hierarchyView } from "./hierarchy-view";
import { impactView } from "./impact-view";
import { layeringView } from "./layering-view";
import { measure } from "./measures";
import { mapTreeOf } from "./module-map/map-data";
import { mapView } from "./module-map/map-view";

type ViewBuilder = (project: Project, controls: Controls, task: TaskOptions) => ViewContent | Promise<ViewContent>;

const BUILDERS: Record<ViewKind, ViewBuilder> = {
  callers: (project, controls) => callsView(project, controls, "callers"),
  callees: (project, controls) => callsView(project, controls, "callees"),
  flow: flowView,
  impact: impactView,
  changes: changesView,
  path: pathView,
  hierarchy: hierarchyView,
  cycles: (project, controls) => cyclesView(project, controls, controls.request.subject),
  layering: (project, controls) => layeringView(project, controls, controls.request.subject),
  modules: (project, controls) => mapView(mapTreeOf(project), controls),
};

export async function buildView(project: Project, request: ViewRequest, task: TaskOptions = {}): Promise<GraphView> {
  const controls = new Controls(request);
  const content = await BUILDERS[request.kind](project, controls, task);
  const metric = chosenMetric(controls);
  if (!metric) return { ...content, controls: controls.all };
  const { valueOf, warnings } = await measure(project, metric, task);
  const view = coloured(content, metric, valueOf);
  return { ...view, notes: [...warnings, ...view.notes], controls: controls.all };
}
