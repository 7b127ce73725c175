// What a graph page draws. The engine's process builds it; the page knows nothing of any one kind of view.
import type { Evidence, SymbolKind } from "../src/model/graph";

export type ViewKind = "callers" | "callees" | "impact" | "cycles" | "layering";

/** All that is needed to build a view again, after a change to the files or a reload of the window. */
export interface ViewRequest {
  kind: ViewKind;
  /** A symbol's id, or a file's path. */
  subject?: string;
  /** The user's choices, by the key of their control. */
  options?: Record<string, string>;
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
  kind: SymbolKind;
  place: SourcePlace;
  /** Nodes with the same group are stacked in one box. */
  group: { id: string; label: string };
  /** Shown while the pointer is on the node. */
  detail: string;
  isSubject: boolean;
  isTest: boolean;
}

export interface ViewEdge {
  from: string;
  to: string;
  /** What `from` does to `to`: "calls", "imports", "overrides". */
  relation: string;
  provenance: "static" | "runtime" | "both";
  evidence?: Evidence;
  /** How often a trace saw it. */
  count?: number;
  stale?: boolean;
  /** A few words of warning, such as "cut here". */
  flag?: string;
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
  /** Shown in place of a graph with no edges. */
  empty: EmptyState;
}
