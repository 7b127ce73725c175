import type { Position } from "cytoscape";
import { type Box, NODE_HEIGHT } from "./layout";

export const ARROW_LENGTH = 10;

/** A curve in Cytoscape's terms: ends relative to their nodes, bends relative to the line between the ends. */
export interface Route {
  start: string;
  end: string;
  weights: number[];
  distances: number[];
  labelPlace: EdgeLabelPlace;
}

/** In a fan the middles of the edges crowd together, so a label sits on a straight piece at the end that is alone. */
export interface EdgeLabelPlace {
  at: "source" | "middle" | "target";
  width: number;
}

function pointsOf(from: Box, to: Box, label: EdgeLabelPlace): Position[] {
  const rightOf = (box: Box): Position => ({ x: box.x + box.width / 2, y: box.y });
  if (from.x < to.x) {
    const [start, end] = [rightOf(from), { x: to.x - to.width / 2, y: to.y }];
    const left = start.x + (label.at === "source" ? label.width : 0);
    const right = end.x - (label.at === "target" ? label.width + ARROW_LENGTH : 0);
    const reach = (right - left) * 0.35;
    const leaving = [...(left > start.x ? [left - 4] : []), left + reach].map((x) => ({ x, y: start.y }));
    const arriving = [right - reach, ...(right < end.x ? [right + 4] : [])].map((x) => ({ x, y: end.y }));
    return [start, ...leaving, ...arriving, end];
  }
  if (from.x === to.x) {
    const [start, end] = [rightOf(from), rightOf(to)];
    const x = start.x + Math.min(60, 26 + Math.abs(start.y - end.y) / 5);
    return [start, { x, y: start.y }, { x, y: end.y }, end];
  }
  // An edge against the flow closes a loop. It swings below, clear of the edges that it answers.
  const start = { x: from.x - from.width / 4, y: from.y + NODE_HEIGHT / 2 };
  const end = { x: to.x + to.width / 4, y: to.y + NODE_HEIGHT / 2 };
  const y = Math.max(start.y, end.y) + 26 + (start.x - end.x) / 30;
  return [start, { x: start.x - 16, y }, { x: end.x + 16, y }, end];
}

export function routeBetween(from: Box, to: Box, label: EdgeLabelPlace): Route {
  const points = pointsOf(from, to, label);
  const [start, end] = [points[0]!, points.at(-1)!];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  const bends = points.slice(1, -1).map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  const offset = (point: Position, box: Box): string =>
    `${Math.round(point.x - box.x)}px ${Math.round(point.y - box.y)}px`;
  return {
    labelPlace: from.x < to.x ? label : { ...label, at: "middle" },
    start: offset(start, from),
    end: offset(end, to),
    weights: bends.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    distances: bends.map(({ x, y }) => (y * dx - x * dy) / length),
  };
}
