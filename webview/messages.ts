import type { GraphView, SourcePlace, ViewAction, ViewRequest } from "./view-model";

/** What the page keeps for the editor, which hands it back after the window reloads. */
export interface PageState {
  folder: string;
  request: ViewRequest;
}

export type MessageToPage =
  | { type: "waiting"; message: string }
  | { type: "view"; view: GraphView; state: PageState }
  | { type: "failure"; message: string };

export type MessageFromPage =
  | { type: "ready" }
  | { type: "open"; places: SourcePlace[] }
  | { type: "choose"; key: string; value: string }
  | { type: "act"; action: ViewAction };
