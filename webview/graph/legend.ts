import { formatNumber } from "../../src/model/wording";
import { element, svgElement } from "../support/dom";
import type { ColourName, Theme } from "../support/theme";
import type { GraphView } from "../view-model";
import { cellTint } from "./matrix/matrix-drawing";
import { type EdgeFacts, heaviestOf, lookOf } from "./scene/edge-look";
import { edgeSvg } from "./svg";

export const SAMPLE = { width: 28, height: 12 };

export interface LegendEntry {
  name: string;
  meaning?: string;
  sample?: SVGElement;
}

/** Only what the view holds. The page and the exports show the same entries. */
export function legendOf(view: GraphView, theme: Theme): LegendEntry[] {
  const { edges, nodes, scale, flagMeaning = "", isMatrix, ranking } = view;
  const { colours } = theme;
  const line = (edge: Omit<EdgeFacts, "relation">, heaviest = 0): SVGElement => {
    const look = lookOf({ ...edge, relation: "calls" }, "calls", heaviest);
    return edgeSvg(
      [1, 12, 26].map((x) => ({ x, y: 6 })),
      look,
      colours[look.colour],
      colours.page,
    );
  };
  const box = (fill: string, stroke: ColourName = "border", dashes = "none"): SVGElement =>
    svgElement("rect", {
      x: 9,
      y: 0.5,
      width: 18,
      height: 11,
      rx: 3,
      fill,
      stroke: colours[stroke],
      "stroke-dasharray": dashes,
    });
  const when = (isWanted: unknown, name: string, sample?: SVGElement, meaning?: string): LegendEntry[] =>
    isWanted ? [{ name, sample, meaning }] : [];
  const heat = scale
    ? [
        { name: `${scale.title}:` },
        ...scale.levels.map((name, level) => ({ name, sample: box(colours[`heat-${level}` as ColourName]) })),
      ]
    : [];
  if (isMatrix) {
    const fault = ranking
      ? `${flagMeaning}, with its rank`
      : `closes a cycle${edges.some(({ flag }) => flag) ? `, or ${flagMeaning}` : ""}`;
    return [
      {
        name: `${ranking ? "" : "places where "}the column ${view.relation ?? "uses"} the row`,
        sample: box(cellTint(theme, false, 0.7)),
      },
      { name: `above the diagonal: ${fault}`, sample: box(cellTint(theme, true, 0.7), "flag") },
      ...heat,
    ];
  }
  const heaviest = heaviestOf(view);
  const known = (provenance: EdgeFacts["provenance"], meaning: string): LegendEntry[] =>
    when(
      edges.some((edge) => edge.provenance === provenance),
      provenance,
      line({ provenance, weight: 1 }, heaviest && 30),
      meaning,
    );
  return [
    ...known("static", "The source says so; no trace has seen it."),
    ...known("runtime", "A trace saw it; the source alone does not show it."),
    ...known("both", "The source says so, and a trace saw it."),
    ...when(
      heaviest > 1,
      `wider is more places, up to ${formatNumber(heaviest)}`,
      line({ provenance: "static", weight: 1 }, 2),
    ),
    ...when(
      edges.some((edge) => lookOf(edge).isUncertain),
      "possible",
      line({ provenance: "static", evidence: "possible" }),
      "One of several targets that the source allows.",
    ),
    ...when(
      edges.some(({ stale }) => stale),
      "stale",
      line({ provenance: "both", stale: true }),
      "One end was edited since a trace saw it.",
    ),
    ...when(
      edges.some(({ isHop }) => isHop),
      "request",
      line({ provenance: "static", isHop: true }),
    ),
    ...when(
      edges.some(({ flag }) => flag),
      flagMeaning,
      line({ provenance: "static", flag: "any" }),
    ),
    ...when(
      edges.some(({ count }) => count),
      "×n calls seen",
    ),
    ...when(
      nodes.some(({ kind }) => kind === "query"),
      "query",
      box(colours.query),
    ),
    ...when(
      nodes.some(({ isTest }) => isTest),
      "test",
      box(colours.group, "static", "3 2"),
    ),
    ...when(
      nodes.some(({ isOutside }) => isOutside),
      "neighbour",
      box(colours.group),
    ),
    ...heat,
  ];
}

export function legendItems(view: GraphView, theme: Theme): HTMLElement[] {
  return legendOf(view, theme).map(({ name, meaning = "", sample }) =>
    element(
      "li",
      { title: meaning },
      ...(sample ? [svgElement("svg", { ...SAMPLE, "aria-hidden": "true" }, sample)] : []),
      name,
    ),
  );
}
