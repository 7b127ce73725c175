// What a graph page draws. The engine's process builds it; the page knows nothing of any one kind of view.
import type { Channel } from "./channels";
import type { Evidence, SymbolKind } from "./graph";
import type { Unsure } from "./unsure";

export type ViewKind =
  "callers" | "callees" | "flow" | "impact" | "changes" | "path" | "hierarchy" | "cycles" | "layering" | "modules";

/** All that is needed to build a view again, after a change to the files or a reload of the window. */
export interface ViewRequest {
  kind: ViewKind;
  /** A symbol's id, a file's path, or a folder's path with `/` at its end. */
  subject?: string;
  /** Where a path ends. */
  target?: string;
  /** The user's choices, by the key of their control. */
  options?: Record<string, string>;
  /** The nodes that the user has expanded, and those that they have collapsed. */
  open?: string[];
  closed?: string[];
}

export interface SourcePlace {
  file: string;
  /** From 1. */
  line: number;
  /** From 0. */
  column?: number;
}

export interface ViewNode {
  id: string;
  label: string;
  /** The label without what the title of its box already says. */
  shortLabel?: string;
  /** `more` stands for nodes that are folded away, and `query` for a request to a database. */
  kind: SymbolKind | "folder" | "more" | "query";
  /** The symbol, file or folder that it shows. */
  target?: string;
  place?: SourcePlace;
  /** Of a caller: where it makes the call that it is drawn for. */
  calls?: SourcePlace[];
  /** Nodes with the same group are stacked in one box: a file, or the class in it that is their `owner`. No label, no box. */
  group: { id: string; label: string; owner?: string };
  /** Its column, with the subject in column 0. In a map the index of its band, in a flow that of its lane. */
  rank: number;
  /** The node whose expansion brought it in. */
  anchor?: string;
  /** Shown while the pointer is on the node. */
  detail: string;
  /** A few words beside the label: "modified", "12 files". */
  caption?: string;
  /** Its step on the view's scale of colours, and the value in words. */
  heat?: { level: number; text: string };
  /** It can be expanded by `count` nodes towards `side`, or collapsed. */
  toggle?: { isOpen: boolean; count: number; side: -1 | 1 };
  /** The ids that a closed fold stands for, so that a search finds them. */
  holds?: string[];
  /** The view that has this node as its subject. */
  centre?: ViewRequest;
  isSubject?: boolean;
  isTest?: boolean;
  /** In a map, a neighbour of what is being looked into. */
  isOutside?: boolean;
}

export type EdgeProvenance = "static" | "runtime" | "both";

export interface ViewEdge {
  from: string;
  to: string;
  /** What `from` does to `to`: "calls", "imports", "overrides". */
  relation: string;
  provenance: EdgeProvenance;
  evidence?: Evidence;
  channel?: Channel;
  /** How often a trace saw it. */
  count?: number;
  stale?: boolean;
  /** A few words of warning, such as "cut here". */
  flag?: string;
  /** The steps between its ends that are not drawn. Then `sites` has the place of each link. */
  via?: string[];
  /** It is a request from one program to another. */
  isHop?: boolean;
  /** How many imports or calls it stands for, if it is a bundle. Then `sites` may hold only the first. */
  weight?: number;
  /** Drawn only while one of its ends is pointed at or selected. */
  isMinor?: boolean;
  sites: SourcePlace[];
}

export interface ViewControl {
  key: string;
  label: string;
  value: string;
  choices: { value: string; label: string }[];
}

/** The only things that a page may ask the editor to run. */
export type ViewAction = "traceTests" | "suggestLayers";

export interface EmptyState {
  message: string;
  /** What to do next. */
  hint: string;
  action?: { id: ViewAction; label: string };
}

export interface GraphView {
  title: string;
  summary: string;
  controls: ViewControl[];
  nodes: ViewNode[];
  edges: ViewEdge[];
  /** Why the picture may be incomplete or stale. */
  notes: string[];
  /** The places that may belong in it. */
  unsure?: Unsure;
  /** Shown in place of a graph with no nodes. */
  empty: EmptyState;
  /** What an edge without a label means. The default is "calls". */
  relation?: string;
  /** Makes it a map, which runs from top to bottom through these bands. One without a name is not drawn. */
  bands?: string[];
  /** Shows a map as a table of who uses whom. */
  isMatrix?: boolean;
  /** Makes it a flow: a row for each node in their order, each below its anchor and in one of these lanes. */
  lanes?: string[];
  /** The node that it opens on, if that is not its subject. */
  start?: string;
  /** Edges that are worth reading in order, each with a few words. */
  ranking?: { title: string; rows: { from: string; to: string; text: string }[] };
  /** The ids that the request should hold from now on, after a rename. */
  renamed?: Pick<ViewRequest, "subject" | "target">;
  /** What the legend says of a flagged edge. */
  flagMeaning?: string;
  /** The way down to the subject of a map. */
  trail?: { label: string; request: ViewRequest }[];
  /** What each level of heat means. */
  scale?: { title: string; levels: string[] };
}

export type ViewContent = Omit<GraphView, "controls">;

/** What is shown of the selected symbol. */
export interface SymbolDetails {
  signature?: string;
  source: { firstLine: number; lines: string[]; linesLeftOut: number };
  /** `gap` is a sentence, while the trace lacks some of the suite. */
  tests: { total: number; wereTraced: boolean; gap?: string; first: { label: string; place?: SourcePlace }[] };
  history: { total: number; latest: { subject: string; author: string; date: string }[]; notes: string[] };
}
