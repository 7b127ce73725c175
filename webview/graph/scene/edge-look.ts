import type { ColourName } from "../../support/theme";
import type { GraphView, ViewEdge } from "../../view-model";
import type { Point } from "./geometry";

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
export const RING_RADIUS = 3;
const WIDTHS = { static: 1.1, runtime: 1.6, both: 2.6 };
const [THINNEST, THICKEST] = [0.7, 5];
const shortNumber = new Intl.NumberFormat("en", { notation: "compact" });

/** The outlines of the arrowhead at the end of a curve, and of the bar behind a flagged one. */
export function headOf(points: Point[], { isFlagged }: EdgeLook): Point[][] {
  const [before, end] = [points.at(-2)!, points.at(-1)!];
  const angle = Math.atan2(end.y - before.y, end.x - before.x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const at = (back: number, aside: number): Point => ({
    x: end.x - back * cos - aside * sin,
    y: end.y - back * sin + aside * cos,
  });
  return [[end, at(7, -3.5), at(7, 3.5)], ...(isFlagged ? [[at(10, -4), at(10, 4)]] : [])];
}

/** In a map, the weight of its heaviest edge. */
export function heaviestOf({ trail, edges }: GraphView): number {
  return trail ? edges.reduce((most, { weight = 1 }) => Math.max(most, weight), 0) : 0;
}

/** The `usual` relation of a view goes without saying. Given the `heaviest` weight of a map, width stands for weight. */
export function lookOf(edge: EdgeFacts, usual = "calls", heaviest = 0): EdgeLook {
  const words = [
    edge.isHop
      ? "HTTP"
      : edge.via
        ? `via ${edge.via.length}`
        : (edge.channel ?? (edge.relation !== usual && edge.weight === undefined && !edge.flag && edge.relation)),
    edge.evidence === "guess" && "guess",
    edge.flag,
    edge.count && `×${shortNumber.format(edge.count)}`,
    edge.stale && "stale",
  ];
  return {
    colour: edge.flag ? "flag" : edge.isHop ? "hop" : edge.provenance,
    width:
      heaviest > 1
        ? THINNEST + (THICKEST - THINNEST) * Math.sqrt((edge.weight ?? 1) / heaviest)
        : WIDTHS[edge.isHop ? "both" : edge.provenance],
    isDashed: edge.provenance === "runtime",
    isUncertain: edge.evidence !== undefined && edge.evidence !== "exact",
    isFlagged: edge.flag !== undefined,
    opacity: edge.stale ? 0.45 : 1,
    label: words.filter(Boolean).join(" "),
  };
}
