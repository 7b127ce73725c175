import { groupBy } from "../../../src/model/collections";
import type { ViewNode } from "../../view-model";
import { lookOf } from "./edge-look";
import { clamp, sum } from "./geometry";
import {
  captionOf,
  labelStyle,
  type Layout,
  type LayoutInput,
  TEXT_PADDING,
  TITLE_HEIGHT,
  TOGGLE_WIDTH,
} from "./layout";
import { FRAME_PADDING, placeStacks, ROW_HEIGHT, type Stack, stacksOf } from "./stacks";
import { type Ruler, SMALL } from "./text";

const NODE_HEIGHT = 24;
/** Columns shrink to fit the room, but not so far that names say nothing. */
const [NARROWEST_LIMIT, WIDEST_LIMIT] = [150, 360];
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

function naturalWidth(node: ViewNode, ruler: Ruler): number {
  const caption = captionOf(node);
  const own =
    ruler.width(node.shortLabel ?? node.label, labelStyle(node)) +
    (caption ? ruler.width(caption, SMALL) + TEXT_PADDING : 0) +
    (node.toggle && node.kind !== "more" ? TOGGLE_WIDTH : 0);
  const title = ruler.width(titlePrefix(node) + node.group.label.split("/").at(-1)!, SMALL);
  return Math.max(own + 2 * TEXT_PADDING, title + TEXT_PADDING) + 2 * FRAME_PADDING;
}

function measureColumns({ view, ruler, room, previous }: LayoutInput<ColumnLayout>): Map<number, Column> {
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
      labelRoom: label && label + 6,
      gap: rank === 0 ? 0 : clamp(24 + 1.5 * inward.length, 28, 90),
    };
  });
  const total = (limit: number): number =>
    sum(columns.map(({ width, labelRoom, gap }) => Math.min(width, limit) + labelRoom + gap + 2 * ARROW_ROOM));
  let limit = WIDEST_LIMIT;
  while (limit > NARROWEST_LIMIT && total(limit) > room) limit -= 5;
  return new Map(
    columns
      .toSorted((a, b) => a.rank - b.rank)
      .map(({ rank, width, labelRoom, gap }) => {
        const old = previous?.columns.get(rank);
        // What the user has just asked to see is not squeezed to make room for the rest.
        const fitted = Math.min(width, previous && !old ? WIDEST_LIMIT : limit);
        const column = { width: Math.max(fitted, old?.width ?? 0), gap: old?.gap ?? gap };
        return [rank, { ...column, labelRoom: Math.max(labelRoom, old?.labelRoom ?? 0) }];
      }),
  );
}

/** A column for each step from the subject, with the nodes of a file or class stacked in one box. */
export function layOutColumns(input: LayoutInput<ColumnLayout>): ColumnLayout {
  const { view, ruler, previous, pinned } = input;
  const columns = measureColumns(input);
  const stacks = stacksOf(view.nodes);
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
    own.forEach(({ id, nodes, top }, index) => {
      const [first] = nodes as [ViewNode];
      if (first.group.label) {
        const title = ruler.fitPath(titlePrefix(first), first.group.label, SMALL, width - 2 * TEXT_PADDING);
        layout.frames.push({ ...obstacles[index]!, id, title });
      }
      nodes.forEach((node, row) => {
        const y = top + (first.group.label ? TITLE_HEIGHT : 0) + row * ROW_HEIGHT;
        const size = { width: width - 2 * FRAME_PADDING, height: NODE_HEIGHT };
        layout.nodes.set(node.id, { x: x + FRAME_PADDING, y, ...size, lane: layout.lanes.length });
      });
    });
    const loopSide = rank < 0 || (rank === 0 && !columns.has(1)) ? 1 : -1;
    layout.lanes.push({ from, to: from + width + labelRoom + 2 * ARROW_ROOM, obstacles, loopSide });
    start += extent(column);
  }
  return layout;
}
