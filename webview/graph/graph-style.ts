import type { ElementDefinition, StylesheetJson } from "cytoscape";
import type { Theme } from "../support/theme";
import type { Marks } from "./marks";
import { DASHES } from "./scene/edge-look";
import { type Box, centreOf, type Point } from "./scene/geometry";
import type { Link, Scene } from "./scene/scene";
import type { Shape } from "./scene/shapes";
import { TEXT_SIZES } from "./scene/text";
import { keyOf } from "./view-index";

export const CORNER_RADIUS = 4;
export const FADED_LINE = 0.18;
/** Around an edge that is pointed at or selected. */
export const HALO = { padding: 4, opacity: 0.3 };
const DEPTHS: Record<Shape["role"], number> = { frame: 0, "edge-label": 3, node: 4, caption: 5, toggle: 5 };

export function shapeElement(shape: Shape, { colours }: Theme, marks: Marks): ElementDefinition {
  const { id, owner, width, height, text, role } = shape;
  const position = centreOf(shape);
  const flags = {
    dashed: shape.isDashed,
    minor: shape.isMinor,
    bold: text.isBold,
    unfilled: !shape.fill,
    bare: !shape.stroke,
    ...(owner !== undefined && marks.of(owner, role === "edge-label")),
  };
  const paint = {
    fill: colours[shape.fill ?? "page"],
    stroke: colours[shape.stroke ?? "page"],
    ink: colours[text.colour],
  };
  const writing = { text: text.value, size: TEXT_SIZES[text.size], dx: text.x - position.x, dy: text.y - position.y };
  return {
    data: { id, owner, width, height, depth: DEPTHS[role], ...paint, ...writing },
    position,
    classes: [role, ...classesOf(flags)],
  };
}

function classesOf(flags: Record<string, boolean | undefined>): string[] {
  return Object.keys(flags).filter((name) => flags[name]);
}

/** Cytoscape takes the ends of a curve relative to their nodes, and its bends relative to the line between the ends. */
function linkElements(
  { edge, look, points }: Link,
  { layout }: Scene,
  { colours }: Theme,
  marks: Marks,
): ElementDefinition[] {
  const [start, end, owner] = [points[0]!, points.at(-1)!, keyOf(edge)];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  const bends = points.slice(1, -1).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  const offset = (point: Point, centre: Point): string =>
    `${(point.x - centre.x).toFixed(1)}px ${(point.y - centre.y).toFixed(1)}px`;
  const [from, to] = [layout.nodes.get(edge.from), layout.nodes.get(edge.to)] as [Box, Box];
  // Cytoscape shapes an edge from a node to itself in its own way, so such an edge ends at a hidden node instead.
  const loop = from === to ? { data: { id: `loop ${owner}` }, position: points[1]!, classes: "loop" } : undefined;
  const data = {
    ...{ id: `edge ${owner}`, owner, source: `node ${edge.from}`, target: loop?.data.id ?? `node ${edge.to}` },
    ...{ colour: colours[look.colour], width: look.width, opacity: look.opacity },
    start: offset(start, centreOf(from)),
    end: offset(end, loop?.position ?? centreOf(to)),
    weights: bends.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    distances: bends.map(({ x, y }) => (y * dx - x * dy) / length),
  };
  const flags = { dashed: look.isDashed, uncertain: look.isUncertain, flagged: look.isFlagged, minor: edge.isMinor };
  return [...(loop ? [loop] : []), { data, classes: classesOf({ ...flags, ...marks.of(owner, true) }) }];
}

export function elementsOf(scene: Scene, theme: Theme, marks: Marks): ElementDefinition[] {
  return [
    ...scene.shapes.map((shape) => shapeElement(shape, theme, marks)),
    ...scene.links.flatMap((link) => linkElements(link, scene, theme, marks)),
  ];
}

export function graphStyle({ colours, font }: Theme): StylesheetJson {
  const rules: Record<string, Record<string, unknown>> = {
    core: { "active-bg-opacity": 0 },
    "node, edge": { "overlay-opacity": 0, "z-index-compare": "manual" },
    "node[text]": {
      ...{ shape: "round-rectangle", "corner-radius": CORNER_RADIUS, width: "data(width)", height: "data(height)" },
      ...{
        "background-color": "data(fill)",
        "border-color": "data(stroke)",
        "border-width": 1,
        "z-index": "data(depth)",
      },
      ...{ label: "data(text)", color: "data(ink)", "font-family": font, "font-size": "data(size)" },
      ...{ "text-valign": "center", "text-margin-x": "data(dx)", "text-margin-y": "data(dy)" },
    },
    ".loop": { width: 1, height: 1, "background-opacity": 0 },
    ".frame, .caption, .loop": { events: "no" },
    ".bold": { "font-weight": "bold" },
    ".unfilled": { "background-opacity": 0 },
    ".bare": { "border-width": 0 },
    "node.dashed": { "border-style": "dashed" },
    edge: {
      ...{ width: "data(width)", "line-color": "data(colour)", "line-opacity": "data(opacity)", "z-index": 1 },
      ...{ "target-arrow-shape": "triangle", "target-arrow-color": "data(colour)", "arrow-scale": 0.8 },
      ...{ "curve-style": "unbundled-bezier", "edge-distances": "endpoints" },
      ...{ "source-endpoint": "data(start)", "target-endpoint": "data(end)" },
      ...{ "control-point-weights": "data(weights)", "control-point-distances": "data(distances)" },
    },
    "edge.dashed": { "line-style": "dashed", "line-dash-pattern": DASHES },
    ".uncertain": {
      ...{ "target-arrow-fill": "hollow", "source-arrow-fill": "hollow" },
      ...{ "source-arrow-shape": "circle", "source-arrow-color": "data(colour)" },
    },
    ".flagged": { "target-arrow-shape": "triangle-tee", "arrow-scale": 0.95, "z-index": 2 },
    ".minor": { visibility: "hidden", events: "no" },
    ".minor.lit": { visibility: "visible", events: "yes" },
    "edge.lit": { "z-index": 2.5 },
    "edge.faded": { "line-opacity": FADED_LINE },
    "node.faded": { opacity: 0.3 },
    ".node.found": { "border-width": 2, "border-color": colours.found },
    ".node.pointed": { "border-color": colours.focus },
    ".node.chosen": { "outline-width": 2, "outline-color": colours.focus, "outline-offset": 2 },
    "edge.pointed, edge.chosen": {
      "underlay-color": colours.focus,
      "underlay-opacity": HALO.opacity,
      "underlay-padding": HALO.padding,
    },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
