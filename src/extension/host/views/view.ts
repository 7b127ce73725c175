import type { GraphView, ViewKind, ViewRequest } from "../../../../webview/view-model";
import type { Project } from "../../../analysis/project";
import type { QueryContext } from "../protocol";
import { callsView, impactView } from "./call-views";
import { Controls } from "./controls";
import { cyclesView } from "./cycles-view";
import { layeringView } from "./layering-view";

export type ViewContent = Omit<GraphView, "controls">;
type ViewBuilder = (project: Project, controls: Controls, subject: string | undefined) => ViewContent;

const BUILDERS: Record<ViewKind, ViewBuilder> = {
  callers: (project, controls, subject) => callsView(project, controls, subject, "callers"),
  callees: (project, controls, subject) => callsView(project, controls, subject, "callees"),
  impact: impactView,
  cycles: cyclesView,
  layering: layeringView,
};

export function view({ project }: QueryContext, request: ViewRequest): GraphView {
  const controls = new Controls(request);
  return { ...BUILDERS[request.kind](project, controls, request.subject), controls: controls.all };
}
