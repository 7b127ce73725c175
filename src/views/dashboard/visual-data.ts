import type { ModuleMap } from "../../model/module-map";
import type { GraphView } from "../../model/views";
import type { Dashboard } from "./dashboard-model";

/** What the page of `callweave visual` holds. */
export interface VisualData {
  dashboard: Dashboard;
  map: ModuleMap;
  /** The callers and callees of the symbol that the page is around. */
  views: GraphView[];
}
