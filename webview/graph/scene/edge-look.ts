import type { ColourName } from "../../support/theme";
import type { ViewEdge } from "../../view-model";

/** Each fact shows in the line, its ends or its label. Colour only repeats it. */
export interface EdgeLook {
  colour: ColourName;
  width: number;
  isDashed: boolean;
  /** A hollow head, and a ring at the tail for where the heads of a fan cover each other. */
  isUncertain: boolean;
  /** A bar behind the head. */
  isFlagged: boolean;
  opacity: number;
  label: string;
}

export type EdgeFacts = Omit<ViewEdge, "from" | "to" | "sites">;

export const DASHES = [5, 3];
const WIDTHS = { static: 1.1, runtime: 1.6, both: 2.6 };
const shortNumber = new Intl.NumberFormat("en", { notation: "compact" });

/** The `usual` relation of a view goes without saying. */
export function lookOf(edge: EdgeFacts, usual = "calls"): EdgeLook {
  const words = [
    edge.channel ?? (edge.relation !== usual && edge.weight === undefined && !edge.flag && edge.relation),
    edge.evidence === "guess" && "guess",
    edge.flag,
    edge.count && `×${shortNumber.format(edge.count)}`,
    edge.stale && "stale",
  ];
  return {
    colour: edge.flag ? "flag" : edge.provenance,
    width: WIDTHS[edge.provenance],
    isDashed: edge.provenance === "runtime",
    isUncertain: edge.evidence !== undefined && edge.evidence !== "exact",
    isFlagged: edge.flag !== undefined,
    opacity: edge.stale ? 0.45 : 1,
    label: words.filter(Boolean).join(" "),
  };
}
