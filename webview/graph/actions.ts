import type { SourcePlace, ViewNode, ViewRequest } from "../view-model";
import type { ExportFormat } from "./exports/exported";
import type { Item } from "./view-index";

/** What the user can do to the page. The pointer, the keys, the list and the buttons all do it through these. */
export interface Actions {
  select(item: Item | undefined): void;
  /** What a double click or Enter does: drill into a part of a map, open a fold, or go to the code. */
  activate(item: Item): void;
  toggle(node: ViewNode): void;
  centre(request: ViewRequest): void;
  /** Missing where there is no editor. */
  open?: (places: SourcePlace[]) => void;
  step(direction: -1 | 1): void;
  choose(key: string, value: string): void;
  search(query: string): void;
  nextMatch(direction: -1 | 1): void;
  switchForm(): void;
  switchFollowing?: () => void;
  fit(): void;
  exportAs(format: ExportFormat): void;
  /** Gives the focus to the graph or the list. */
  focus(): void;
}
