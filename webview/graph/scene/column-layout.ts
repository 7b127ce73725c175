import { groupBy } from "../../../src/model/collections";
import type { ViewNode } from "../../view-model";
import { lookOf } from "./edge-look";
import { clamp, sum } from "./geometry";
import { type Layout, type LayoutInput, lineWidth, TEXT_PADDING, TITLE_HEIGHT } from "./layout";
import { FRAME_PADDING, placeStacks, type Stack, stacksOf } from "./stacks";
import { inTwoLines, type Ruler, SMALL } from "./text";

const [NODE_HEIGHT, TALL_NODE_HEIGHT] = [24, 38];
/** Where room is short a long name takes two lines, and only one that is longer than both is cut. */
const [NARROWEST_LIMIT, WIDEST_LIMIT] = [170, 420];
/** A view with more nodes has no height to spare for second lines. */
const MOST_NODES_WRAPPED = 36;
/** What a gap between columns may take of the room that is left over. */
const MOST_SPARE = 70;
const ARROW_ROOM = 8;

/** `labelRoom` and `gap` lie on the side that faces the subject. */
interface Column {
  width: number;
  labelRoom: number;
  gap: number;
}

export interface ColumnLayout extends Layout {
  flow: "x";
  columns: Map<number, Column>;
  stacks: Map<string, Stack>;
}

function titlePrefix({ group }: ViewNode): string {
  return group.owner === undefined ? "" : `${group.owner} · `;
}

function naturalWidth(node: ViewNode, ruler: Ruler, isWrapped = false): number {
  const label = node.shortLabel ?? node.label;
  const own = Math.max(...(isWrapped ? inTwoLines(label) : [label]).map((line) => lineWidth(node, line, ruler)));
  const title = ruler.width(titlePrefix(node) + node.group.label.split("/").at(-1)!, SMALL);
  return Math.max(own, title + TEXT_PADDING) + 2 * FRAME_PADDING;
}

function measureColumns({ view, ruler, room, isWhole, previous }: LayoutInput<ColumnLayout>): Map<number, Column> {
  const ranks = new Map(view.nodes.map(({ id, rank }) => [id, rank]));
  const outerRank = (a: number, b: number): number => (Math.abs(a) > Math.abs(b) ? a : b);
  const edges = groupBy(view.edges, ({ from, to }) => outerRank(ranks.get(from)!, ranks.get(to)!));
  const columns = [...groupBy(view.nodes, ({ rank }) => rank)].map(([rank, nodes]) => {
    const inward = rank === 0 ? [] : (edges.get(rank) ?? []);
    const label = Math.max(0, ...inward.map((edge) => ruler.width(lookOf(edge, view.relation).label, SMALL)));
    const width = Math.max(...nodes.map((node) => naturalWidth(node, ruler)));
    return {
      rank,
      width,
      wrapped: Math.max(...nodes.map((node) => naturalWidth(node, ruler, true))),
      labelRoom: label && label + 6,
      gap: rank === 0 ? 0 : clamp(24 + 1.5 * inward.length, 28, 90),
    };
  });
  const fitted = ({ width, wrapped }: (typeof columns)[number], limit: number): number =>
    isWhole || width <= limit ? width : Math.min(Math.max(wrapped, limit), WIDEST_LIMIT);
  const total = (limit: number): number =>
    sum(columns.map((column) => fitted(column, limit) + column.labelRoom + column.gap + 2 * ARROW_ROOM));
  // A small view aims at text of its full size.
  const aim = view.nodes.length <= MOST_NODES_WRAPPED ? room * 0.8 : Infinity;
  let limit = WIDEST_LIMIT;
  while (limit > NARROWEST_LIMIT && total(limit) > aim) limit -= 10;
  const spare = clamp((room * 0.6 - total(limit)) / columns.length, 0, isWhole ? 0 : MOST_SPARE);
  return new Map(
    columns
      .toSorted((a, b) => a.rank - b.rank)
      .map((measured) => {
        const { rank, labelRoom, gap } = measured;
        const old = previous?.columns.get(rank);
        const column = {
          width: Math.max(old?.width ?? 0, fitted(measured, old ? NARROWEST_LIMIT : limit)),
          gap: old?.gap ?? (gap && gap + spare),
        };
        return [rank, { ...column, labelRoom: Math.max(labelRoom, old?.labelRoom ?? 0) }];
      }),
  );
}

/** A column for each step from the subject, with the nodes of a file or class stacked in one box. */
export function layOutColumns(input: LayoutInput<ColumnLayout>): ColumnLayout {
  const { view, ruler, previous, pinned } = input;
  const columns = measureColumns(input);
  const heightOf = (node: ViewNode): number =>
    lineWidth(node, node.shortLabel ?? node.label, ruler) + 2 * FRAME_PADDING > columns.get(node.rank)!.width
      ? TALL_NODE_HEIGHT
      : NODE_HEIGHT;
  const stacks = stacksOf(view.nodes, heightOf);
  placeStacks(stacks, previous?.stacks, pinned);
  const layout: ColumnLayout = { flow: "x", lanes: [], nodes: new Map(), frames: [], columns, stacks };
  const extent = ({ width, labelRoom, gap }: Column): number => width + labelRoom + gap + 2 * ARROW_ROOM;
  // The subject's column starts at 0, so that a new column moves none of the others.
  let start = -sum([...columns].filter(([rank]) => rank < 0).map(([, column]) => extent(column)));
  for (const [rank, column] of columns) {
    const { width, labelRoom, gap } = column;
    const from = start + (rank > 0 ? gap : 0);
    const x = from + ARROW_ROOM + (rank > 0 ? labelRoom : 0);
    const own = [...stacks.values()].filter((stack) => stack.rank === rank).sort((a, b) => a.top - b.top);
    const obstacles = own.map(({ top, height }) => ({ x, y: top, width, height }));
    own.forEach(({ id, nodes, rows, top }, index) => {
      const [first] = nodes as [ViewNode];
      if (first.group.label) {
        const title = ruler.fitPath(titlePrefix(first), first.group.label, SMALL, width - 2 * TEXT_PADDING);
        layout.frames.push({ ...obstacles[index]!, id, title });
      }
      nodes.forEach((node, row) => {
        const y = top + (first.group.label ? TITLE_HEIGHT : 0) + sum(rows.slice(0, row));
        const size = { width: width - 2 * FRAME_PADDING, height: heightOf(node) };
        layout.nodes.set(node.id, { x: x + FRAME_PADDING, y, ...size, lane: layout.lanes.length });
      });
    });
    const loopSide = rank < 0 || (rank === 0 && !columns.has(1)) ? 1 : -1;
    layout.lanes.push({ from, to: from + width + labelRoom + 2 * ARROW_ROOM, obstacles, loopSide });
    start += extent(column);
  }
  return layout;
}
