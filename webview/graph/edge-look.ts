import type { ColourName } from "../support/theme";
import type { ViewEdge } from "../view-model";

/** Each fact shows in the line, the arrowhead or the label. Colour only repeats it. */
export interface EdgeLook {
  colour: ColourName;
  width: number;
  dashed: boolean;
  hollowArrow: boolean;
  opacity: number;
  label: string;
}

export type EdgeFacts = Omit<ViewEdge, "from" | "to" | "sites">;

const WIDTHS = { static: 1.2, runtime: 1.8, both: 3 };
const shortNumber = new Intl.NumberFormat("en", { notation: "compact" });

export function lookOf(edge: EdgeFacts): EdgeLook {
  const uncertain = edge.evidence !== undefined && edge.evidence !== "exact";
  const words = [
    edge.relation !== "calls" && !edge.flag && edge.relation,
    edge.evidence === "guess" && "guess",
    edge.count && `×${shortNumber.format(edge.count)}`,
    edge.stale && "stale",
    edge.flag,
  ];
  return {
    colour: edge.flag ? "flag" : edge.provenance,
    width: WIDTHS[edge.provenance],
    dashed: edge.provenance === "runtime",
    hollowArrow: uncertain,
    opacity: edge.stale ? 0.45 : 1,
    label: words.filter(Boolean).join(" "),
  };
}

const PROVENANCE_WORDS = { static: "in the source", runtime: "seen only at run time", both: "in the source and seen" };

export function describeEdge(edge: ViewEdge, from: string, to: string): string {
  return [
    `${from} ${edge.relation} ${to}`,
    PROVENANCE_WORDS[edge.provenance],
    edge.evidence,
    edge.count && `ran ×${edge.count.toLocaleString("en")}`,
    edge.stale && "edited since the trace",
    edge.flag,
    edge.sites.length > 1 ? `${edge.sites.length} places` : edge.sites.map(({ file, line }) => `${file}:${line}`)[0],
  ]
    .filter(Boolean)
    .join(" · ");
}
