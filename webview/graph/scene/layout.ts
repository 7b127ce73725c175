// What the layouts share. All put nodes in lanes, which the edges cross: columns for calls and flows, rows for maps.
import type { GraphView, ViewNode } from "../../view-model";
import type { Box } from "./geometry";
import { type Ruler, SMALL, type TextStyle } from "./text";

export const TEXT_PADDING = 8;
export const TITLE_HEIGHT = 19;
export const TOGGLE_WIDTH = 26;

export interface Lane {
  /** Its extent along the flow. Edges run straight within it, and bend only between lanes. */
  from: number;
  to: number;
  /** What an edge that passes through must avoid, in order. */
  obstacles: Box[];
  /** The side on which edges between its own nodes swing out. */
  loopSide: -1 | 1;
}

export interface Frame extends Box {
  id: string;
  title: string;
}

export interface Layout {
  flow: "x" | "y" | "steps";
  lanes: Lane[];
  nodes: Map<string, Box & { lane: number }>;
  /** The boxes of files and classes, or the bands of a map. */
  frames: Frame[];
}

export interface LayoutInput<Own extends Layout> {
  view: GraphView;
  ruler: Ruler;
  /** The width that should be enough to see all of it. */
  room: number;
  /** The height that it may fill. */
  height: number;
  /** For an export, which cuts no name however long. */
  isWhole?: boolean;
  /** Of the same view before it was expanded or updated. What was there stays where it was, if it can. */
  previous?: Own;
  /** The node that was just expanded or collapsed, which must not move. */
  pinned?: string;
}

export function labelStyle({ isSubject }: ViewNode): TextStyle {
  return { size: "label", isBold: isSubject };
}

/** Of a node that is drawn on one line, with this label. */
export function lineWidth(node: ViewNode, label: string, ruler: Ruler): number {
  const caption = captionOf(node);
  return (
    ruler.width(label, labelStyle(node)) +
    (caption ? ruler.width(caption, SMALL) + TEXT_PADDING : 0) +
    toggleWidth(node) +
    2 * TEXT_PADDING
  );
}

export function toggleWidth({ toggle, kind }: ViewNode): number {
  return toggle && kind !== "more" ? TOGGLE_WIDTH : 0;
}

export function captionOf({ caption, heat }: ViewNode): string {
  return [caption, heat?.text].filter(Boolean).join(" · ");
}
