import type { EdgeSingular, StylesheetJson } from "cytoscape";
import type { Theme } from "../support/theme";
import type { EdgeLook } from "./edge-look";
import { ARROW_LENGTH, type EdgeLabelPlace } from "./edge-route";
import { GROUP_PADDING, NODE_HEIGHT } from "./layout";

export const FONT_SIZE = 12;

export function graphStyle({ colours, font }: Theme): StylesheetJson {
  const look = (edge: EdgeSingular): EdgeLook => edge.data("look") as EdgeLook;
  const colourOf = (edge: EdgeSingular): string => colours[look(edge).colour];
  const place = (edge: EdgeSingular): EdgeLabelPlace => edge.data("labelPlace") ?? { at: "middle", width: 0 };
  const labelAt = (at: EdgeLabelPlace["at"]) => (edge: EdgeSingular) => (place(edge).at === at ? look(edge).label : "");
  const rules: Record<string, Record<string, unknown>> = {
    "node, edge": { "font-family": font, "overlay-opacity": 0, "z-index-compare": "manual" },
    node: { label: "data(label)", shape: "round-rectangle", "border-width": 1, "border-color": colours.border },
    ".group": {
      padding: GROUP_PADDING,
      "background-color": colours.group,
      color: colours.muted,
      "font-size": FONT_SIZE - 1.5,
      "text-valign": "top",
      "text-margin-y": -2,
      events: "no",
    },
    ".symbol": {
      width: "data(width)",
      height: NODE_HEIGHT,
      "background-color": colours.node,
      color: colours.text,
      "font-size": FONT_SIZE,
      "text-valign": "center",
      "z-index": 2,
    },
    ".test": { "background-color": colours.group, "border-style": "dashed", "border-color": colours.static },
    ".subject": { "background-color": colours.subject, color: colours["subject-text"], "font-weight": "bold" },
    edge: {
      width: (edge: EdgeSingular) => look(edge).width,
      label: labelAt("middle"),
      "source-label": labelAt("source"),
      "target-label": labelAt("target"),
      "source-text-offset": (edge: EdgeSingular) => place(edge).width / 2 + 4,
      "target-text-offset": (edge: EdgeSingular) => place(edge).width / 2 + ARROW_LENGTH / 2,
      "line-style": (edge: EdgeSingular) => (look(edge).dashed ? "dashed" : "solid"),
      "line-opacity": (edge: EdgeSingular) => look(edge).opacity,
      "target-arrow-fill": (edge: EdgeSingular) => (look(edge).hollowArrow ? "hollow" : "filled"),
      "line-color": colourOf,
      "target-arrow-color": colourOf,
      "target-arrow-shape": "triangle",
      "arrow-scale": 0.95,
      "line-dash-pattern": [6, 4],
      "curve-style": "bezier",
      "loop-direction": "90deg",
      "loop-sweep": "-12deg",
      color: colours.text,
      "font-size": FONT_SIZE - 2,
      "text-background-color": colours.page,
      "text-background-opacity": 1,
      "text-background-padding": 1,
      "text-events": "yes",
      "z-index": 1,
    },
    "edge[start]": {
      "curve-style": "unbundled-bezier",
      "edge-distances": "endpoints",
      "source-endpoint": "data(start)",
      "target-endpoint": "data(end)",
      "control-point-weights": "data(weights)",
      "control-point-distances": "data(distances)",
    },
    ".symbol.pointed": { "border-width": 2, "border-color": colours.focus },
    "edge.pointed": { "underlay-color": colours.focus, "underlay-opacity": 0.3, "underlay-padding": 4, "z-index": 3 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
