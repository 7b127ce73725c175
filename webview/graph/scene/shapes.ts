import type { ColourName } from "../../support/theme";
import type { ViewNode } from "../../view-model";
import { type Box, centreOf, type Point } from "./geometry";
import { captionOf, type Frame, labelStyle, TEXT_PADDING, TITLE_HEIGHT, TOGGLE_WIDTH } from "./layout";
import { inTwoLines, type Ruler, SMALL, type TextStyle } from "./text";

/** Its position is its middle. */
export interface SceneText extends Point, TextStyle {
  value: string;
  colour: ColourName;
}

/** A rounded box with at most one line of text. */
export interface Shape extends Box {
  id: string;
  role: "frame" | "node" | "toggle" | "caption" | "edge-label";
  /** The key of the node or edge that it is part of. */
  owner?: string;
  fill?: ColourName;
  stroke?: ColourName;
  isDashed?: boolean;
  /** Shown only while its owner is pointed at or selected. */
  isMinor?: boolean;
  text: SceneText;
}

const LINE_HEIGHT = 15;

export function frameShape({ id, title, ...box }: Frame, ruler: Ruler): Shape {
  const place = { x: box.x + TEXT_PADDING + ruler.width(title, SMALL) / 2, y: box.y + TITLE_HEIGHT / 2 + 1 };
  const text: SceneText = { ...place, ...SMALL, value: title, colour: "muted" };
  return { ...box, id: `frame ${id}`, role: "frame", fill: "group", stroke: "faint-border", text };
}

function paintOf(
  node: ViewNode,
): Pick<Shape, "fill" | "stroke" | "isDashed"> & { ink: ColourName; faintInk: ColourName } {
  if (node.kind === "more") return { fill: "page", stroke: "border", ink: "link", faintInk: "link" };
  if (node.kind === "query") return { fill: "query", stroke: "border", ink: "text", faintInk: "text" };
  const fill = node.heat && (`heat-${node.heat.level}` as ColourName);
  if (node.isSubject && !fill)
    return { fill: "subject", stroke: "subject-border", ink: "subject-text", faintInk: "subject-text" };
  return {
    fill: fill ?? (node.isOutside || node.isTest ? "group" : "node"),
    stroke: node.isSubject ? "subject-border" : node.isTest ? "static" : "border",
    isDashed: node.isTest,
    ink: node.isOutside && !fill ? "muted" : "text",
    faintInk: fill ? "text" : "muted",
  };
}

/** In a column a node is one line, unless its name needs two: its toggle at the outer end, its name and its caption. In a row it is two lines. */
export function nodeShapes(node: ViewNode, box: Box, isInColumn: boolean, ruler: Ruler): Shape[] {
  const { ink, faintInk, ...paint } = paintOf(node);
  const [style, middle, owner] = [labelStyle(node), centreOf(box), node.id];
  const toggle = node.kind === "more" ? undefined : node.toggle;
  const left = box.x + TEXT_PADDING + (toggle?.side === -1 ? TOGGLE_WIDTH - 2 : 0);
  const right = box.x + box.width - TEXT_PADDING - (toggle?.side === 1 ? TOGGLE_WIDTH - 2 : 0);
  const caption = ruler.fitPath("", captionOf(node), SMALL, right - left);
  const captionWidth = caption ? ruler.width(caption, SMALL) : 0;
  const room = right - left - (isInColumn && caption ? captionWidth + TEXT_PADDING / 2 : 0);
  const label = (isInColumn && node.shortLabel) || node.label;
  const [, prefix = "", path = label] = (node.kind === "more" && /^(.+? in )(.*)$/s.exec(label)) || [];
  const isWrapped = isInColumn && box.height > 2 * LINE_HEIGHT;
  const lines = isWrapped
    ? inTwoLines(label).map((line) => ruler.fitName(line, style, room))
    : [ruler.fitPath(prefix, path, style, room)];
  const [value, second] = lines as [string, string?];
  const [labelAt, captionAt] = isInColumn
    ? [
        { x: left + ruler.width(value, style) / 2, y: middle.y - (second ? LINE_HEIGHT / 2 : 0) },
        { x: right - captionWidth / 2 },
      ]
    : [
        { x: (left + right) / 2, y: middle.y - (caption ? 7 : 0) },
        { x: (left + right) / 2, y: middle.y + 9 },
      ];
  const text = { ...middle, ...labelAt, ...style, value, colour: ink };
  const shapes: Shape[] = [{ ...box, ...paint, id: `node ${owner}`, role: "node", owner, text }];
  if (second) {
    const line = { ...text, x: left + ruler.width(second, style) / 2, y: text.y + LINE_HEIGHT, value: second };
    shapes.push({ ...box, id: `second line ${owner}`, role: "caption", owner, text: line });
  }
  if (caption) {
    const text = { ...middle, ...captionAt, ...SMALL, value: caption, colour: faintInk };
    shapes.push({ ...box, id: `caption ${owner}`, role: "caption", owner, text });
  }
  if (toggle) {
    const x = toggle.side < 0 ? box.x + 2 : box.x + box.width - TOGGLE_WIDTH;
    const own = { x, y: box.y + 3, width: TOGGLE_WIDTH - 2, height: box.height - 6 };
    const value = toggle.isOpen ? "−" : toggle.count > 99 ? "99+" : `+${toggle.count}`;
    const text: SceneText = { ...centreOf(own), ...SMALL, value, colour: "link" };
    shapes.push({ ...own, id: `toggle ${owner}`, role: "toggle", owner, fill: "page", text });
  }
  return shapes;
}
