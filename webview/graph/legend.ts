import { element, svgElement } from "../support/dom";
import { type EdgeFacts, lookOf } from "./edge-look";

const ENTRIES: [name: string, meaning: string, edge: Omit<EdgeFacts, "relation">][] = [
  ["static", "The source says so; no trace has seen it.", { provenance: "static" }],
  ["runtime", "A trace saw it; the source alone does not show it.", { provenance: "runtime" }],
  ["both", "The source says so, and a trace saw it.", { provenance: "both" }],
  ["possible", "One of several targets that the source allows.", { provenance: "static", evidence: "possible" }],
  ["stale", "One end was edited since a trace saw it.", { provenance: "both", stale: true }],
];

function sample(edge: EdgeFacts): SVGElement {
  const look = lookOf(edge);
  const stroke = `var(--${look.colour})`;
  return svgElement(
    "svg",
    { width: 26, height: 12, opacity: look.opacity, "aria-hidden": "true" },
    svgElement("path", {
      d: "M0 6H17",
      stroke,
      "stroke-width": look.width,
      "stroke-dasharray": look.dashed ? "6 4" : 0,
    }),
    svgElement("path", { d: "M17 2L25 6L17 10Z", stroke, fill: look.hollowArrow ? "none" : stroke }),
  );
}

export function legend(): HTMLElement {
  return element(
    "ul",
    { className: "legend", ariaLabel: "Legend" },
    ...ENTRIES.map(([name, title, edge]) => element("li", { title }, sample({ ...edge, relation: "calls" }), name)),
    element("li", {}, element("b", {}, "×n"), "calls seen"),
    element("li", {}, element("span", { className: "test-sample" }), "test"),
  );
}
