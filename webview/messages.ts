// The calls between the graph page and the extension.
import type { Packed } from "../src/views/packed";
import type { GraphView, SourcePlace, SymbolDetails, ViewAction, ViewRequest } from "./view-model";

/** A view of one workspace folder, which is named by its URI. */
export interface PageState {
  folder: string;
  request: ViewRequest;
}

/** What outlasts a reload of the window. */
export interface PageMemory extends PageState {
  isList: boolean;
  followsCursor: boolean;
}

/** A memory in any other format is dropped. */
export const MEMORY_VERSION = 1;
export type StoredMemory = PageMemory & { version: number };

export interface ExportedFile {
  name: string;
  encoding: "utf8" | "base64";
  content: string;
}

/** What only an editor can do for the page. */
export interface EditorServices {
  /** With a `line`, the source includes it. */
  details(folder: string, id: string, line?: number | null): Promise<SymbolDetails>;
  /** The line of code at each place. */
  lines(folder: string, places: SourcePlace[]): Promise<string[]>;
  open(folder: string, places: SourcePlace[]): void;
  act(folder: string, action: ViewAction): void;
  /** Told whenever the view, its form or the following of the cursor changes. */
  changed(memory: PageMemory, title: string): void;
}

/** What the page needs from whatever shows it. */
export interface PageServices {
  view(state: PageState): GraphView | Promise<GraphView>;
  save(folder: string, file: ExportedFile): void;
  copy(text: string): void;
}

export interface ExtensionFunctions extends Omit<PageServices, "view">, EditorServices {
  view(state: PageState): Promise<Packed<GraphView>>;
  /** The page has loaded, and gets the view to start with. */
  ready(): PageState;
}

export interface PageFunctions {
  go(state: PageState): void;
  refresh(): void;
  follow(folder: string, symbol: string): void;
  wait(message: string): void;
}

/** Messages travel as JSON, in which an error would lose its text. */
export const RPC_OPTIONS = {
  timeout: -1,
  serialize: (message: { e?: unknown }): unknown =>
    message.e instanceof Error ? { ...message, e: message.e.message } : message,
};
