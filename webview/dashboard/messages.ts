import type { Packed } from "../../src/views/packed";
import type { Dashboard } from "../../src/views/dashboard/dashboard-model";
import type { SourcePlace, ViewAction, ViewRequest } from "../view-model";

export type MetricName = "coverage" | "complexity" | "churn";

/** How the user left the treemap. */
export interface TreemapChoices {
  /** The path of the folder or file that fills it. */
  focus?: string;
  metric?: MetricName;
  language?: string;
  showsTests?: boolean;
  isList?: boolean;
}

/** What the page keeps for the editor, which hands it back after the window reloads. */
export interface DashboardState {
  folder: string;
  treemap: TreemapChoices;
}

export type MessageToDashboard =
  | { type: "dashboard"; dashboard: Packed<Dashboard>; folder: string }
  | { type: "notice"; message: string; hint: string };

export type MessageFromDashboard =
  | { type: "ready" }
  | { type: "open"; place: SourcePlace }
  | { type: "view"; request: ViewRequest }
  | { type: "act"; action: ViewAction };

/** The editor, or the file that `callweave visual` writes. */
export interface DashboardHost {
  /** Only the editor can open code, build any view and run commands. */
  isEditor: boolean;
  send(message: MessageFromDashboard): void;
  remember(choices: TreemapChoices): void;
}
