import type { Position } from "cytoscape";
import { type Box, NODE_HEIGHT } from "./layout";

/** A curve in Cytoscape's terms: ends relative to their nodes, bends relative to the line between the ends. */
export interface Route {
  start: string;
  end: string;
  weights: number[];
  distances: number[];
}

function pointsOf(from: Box, to: Box): Position[] {
  const right = (box: Box): Position => ({ x: box.x + box.width / 2, y: box.y });
  if (from.x < to.x) {
    const [start, end] = [right(from), { x: to.x - to.width / 2, y: to.y }];
    const reach = (end.x - start.x) * 0.35;
    return [start, { x: start.x + reach, y: start.y }, { x: end.x - reach, y: end.y }, end];
  }
  if (from.x === to.x) {
    const [start, end] = [right(from), right(to)];
    const x = start.x + Math.min(60, 26 + Math.abs(start.y - end.y) / 5);
    return [start, { x, y: start.y }, { x, y: end.y }, end];
  }
  // An edge against the flow closes a loop. It swings below, clear of the edges that it answers.
  const start = { x: from.x - from.width / 4, y: from.y + NODE_HEIGHT / 2 };
  const end = { x: to.x + to.width / 4, y: to.y + NODE_HEIGHT / 2 };
  const y = Math.max(start.y, end.y) + 36 + (start.x - end.x) / 20;
  return [start, { x: start.x - 16, y }, { x: end.x + 16, y }, end];
}

export function routeBetween(from: Box, to: Box): Route {
  const [start, first, second, end] = pointsOf(from, to) as [Position, Position, Position, Position];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  const bends = [first, second].map(({ x, y }) => ({ x: x - start.x, y: y - start.y }));
  const offset = (point: Position, box: Box): string =>
    `${Math.round(point.x - box.x)}px ${Math.round(point.y - box.y)}px`;
  return {
    start: offset(start, from),
    end: offset(end, to),
    weights: bends.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    distances: bends.map(({ x, y }) => (y * dx - x * dy) / length),
  };
}
