import { groupBy } from "../../../src/model/collections";
import type { GraphView, ViewEdge, ViewNode } from "../../view-model";
import { inOrderOfUse, loopsAmong } from "../scene/order";
import { type Item, keyOf } from "../view-index";

/** A column uses a row. */
export interface Cell {
  row: number;
  column: number;
  /** On the diagonal the node, and elsewhere an edge. */
  item: Item;
  text: string;
  weight: number;
  /** It breaks a rule, or lies above the diagonal and closes a loop. */
  isFault: boolean;
}

/** A run of rows. */
export interface Span {
  first: number;
  count: number;
  title: string;
}

export interface Matrix {
  /** By layer, and within one each before what it uses. So all that is in order lies below the diagonal. */
  nodes: ViewNode[];
  cells: Cell[];
  bands: Span[];
}

export function matrixOf({ nodes: all, edges, bands = [], ranking }: GraphView): Matrix {
  const parts = new Map(all.filter(({ kind }) => kind !== "more").map((node) => [node.id, node]));
  const unflagged = edges.filter(({ flag }) => !flag);
  const groups = [...groupBy(parts.values(), ({ rank }) => rank)].sort(([a], [b]) => a - b);
  const nodes: ViewNode[] = [];
  const spans = groups.map(([rank, own]): Span => {
    const span = { first: nodes.length, count: own.length, title: bands[rank] ?? "" };
    const ids = own.map(({ id }) => id);
    nodes.push(...inOrderOfUse(ids, unflagged).map((id) => parts.get(id)!));
    return span;
  });
  const places = new Map(nodes.map(({ id }, place) => [id, place]));
  const loopOf = new Map(loopsAmong([...parts.keys()], edges).flatMap((loop) => loop.map((id) => [id, loop])));
  const ranks = new Map(ranking?.rows.map(({ from, to }, at) => [JSON.stringify([from, to]), at + 1]));
  const cellOf = (edge: ViewEdge): Cell => {
    const [row, column, weight] = [places.get(edge.to)!, places.get(edge.from)!, edge.weight ?? 1];
    const isFault = edge.flag !== undefined || (row < column && loopOf.get(edge.from) === loopOf.get(edge.to));
    const text = ranks.has(keyOf(edge))
      ? String(ranks.get(keyOf(edge)))
      : edge.weight === undefined
        ? "•"
        : shortNumber(weight);
    return { row, column, item: edge, text, weight, isFault };
  };
  const cells = [
    ...nodes.map((item, place) => ({ row: place, column: place, item, text: "", weight: 0, isFault: false })),
    ...edges.filter(({ from, to }) => from !== to && places.has(from) && places.has(to)).map(cellOf),
  ];
  return { nodes, cells, bands: spans };
}

function shortNumber(value: number): string {
  return value < 1000 ? String(value) : `${(value / 1000).toFixed(value < 9950 ? 1 : 0)}k`;
}

/** The next cell that holds anything, along a row or a column. */
export function nextCell({ cells }: Matrix, from: Cell, axis: "row" | "column", sign: number): Cell {
  const other = axis === "row" ? "column" : "row";
  const ahead = cells.filter((cell) => cell[other] === from[other] && (cell[axis] - from[axis]) * sign > 0);
  return ahead.sort((a, b) => (a[axis] - b[axis]) * sign)[0] ?? from;
}
