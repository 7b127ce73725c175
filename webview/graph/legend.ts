import { element, svgElement } from "../support/dom";
import type { GraphView, ViewEdge } from "../view-model";
import { type EdgeFacts, lookOf } from "./scene/edge-look";
import { edgeSvg } from "./svg";

/** An entry with a test is listed only if the view has such an edge. */
const EDGES: [
  name: string,
  meaning: string,
  sample: Omit<EdgeFacts, "relation">,
  test?: (edge: ViewEdge) => unknown,
][] = [
  ["static", "The source says so; no trace has seen it.", { provenance: "static" }],
  ["runtime", "A trace saw it; the source alone does not show it.", { provenance: "runtime" }],
  ["both", "The source says so, and a trace saw it.", { provenance: "both" }],
  [
    "possible",
    "One of several targets that the source allows.",
    { provenance: "static", evidence: "possible" },
    (edge) => lookOf(edge).isUncertain,
  ],
  ["stale", "One end was edited since a trace saw it.", { provenance: "both", stale: true }, ({ stale }) => stale],
];

function edgeSample(edge: Omit<EdgeFacts, "relation">): SVGElement {
  const look = lookOf({ ...edge, relation: "calls" });
  const line = edgeSvg(
    [1, 12, 26].map((x) => ({ x, y: 6 })),
    look,
    `var(--${look.colour})`,
    "var(--page)",
  );
  return svgElement("svg", { width: 28, height: 12, "aria-hidden": "true" }, line);
}

function nodeSample(kind: string, name: string): HTMLElement {
  return element("li", {}, element("span", { className: `sample ${kind}` }), name);
}

export function legendEntries({ edges, nodes, scale, flagMeaning }: GraphView): HTMLElement[] {
  const when = (isWanted: unknown, ...entries: HTMLElement[]): HTMLElement[] => (isWanted ? entries : []);
  return [
    ...EDGES.filter(([, , , test]) => !test || edges.some(test)).map(([name, title, edge]) =>
      element("li", { title }, edgeSample(edge), name),
    ),
    ...when(
      edges.some(({ flag }) => flag),
      element("li", {}, edgeSample({ provenance: "static", flag: "any" }), flagMeaning ?? ""),
    ),
    ...when(
      edges.some(({ count }) => count),
      element("li", {}, element("b", {}, "×n"), "calls seen"),
    ),
    ...when(
      nodes.some(({ isTest }) => isTest),
      nodeSample("test", "test"),
    ),
    ...when(
      nodes.some(({ isOutside }) => isOutside),
      nodeSample("outside", "neighbour"),
    ),
    ...(scale
      ? [
          element("li", { className: "scale" }, `${scale.title}:`),
          ...scale.levels.map((name, level) => nodeSample(`heat-${level}`, name)),
        ]
      : []),
  ];
}
