import { groupBy } from "../../../src/model/collections";
import type { ViewEdge, ViewNode } from "../../view-model";
import { type Box, centreOf, sum } from "./geometry";
import { type Layout, type LayoutInput, lineWidth, TEXT_PADDING, TITLE_HEIGHT } from "./layout";
import type { Route } from "./routes";
import { SMALL } from "./text";

const [NODE_HEIGHT, ROW_HEIGHT] = [24, 29];
const INDENT = 28;
/** From a node's left edge to the line that leads to its calls. */
const TRUNK = 9;
const CORNER = 5;
const [LANE_PADDING, LANE_GAP] = [10, 4];
const NARROWEST_LANE = 96;
/** A longer path loses its outer folders. */
const WIDEST_TITLE = 130;
const MOST_ROWS_AT_FULL_SIZE = 20;
const MOST_SPARE = 70;

export interface LaneLayout extends Layout {
  flow: "steps";
}

/**
 * A row for each step, and a lane for each layer or package. A row holds one node, so where room is short the lanes
 * narrow and a name runs on into the next lane, whole.
 */
export function layOutLanes({ view, ruler, room, isWhole, previous }: LayoutInput<LaneLayout>): LaneLayout {
  const nodes = new Map(view.nodes.map((node) => [node.id, node]));
  const indents = new Map<ViewNode, number>();
  for (const node of view.nodes) {
    let above = nodes.get(node.anchor ?? "");
    while (above && above.rank !== node.rank) above = nodes.get(above.anchor ?? "");
    indents.set(node, above ? indents.get(above)! + INDENT : 0);
  }
  const widths = new Map(view.nodes.map((node) => [node, lineWidth(node, node.label, ruler)]));
  const members = groupBy(view.nodes, ({ rank }) => rank);
  const lanes = view.lanes!.map((title, rank) => {
    const own = members.get(rank) ?? [];
    const content = Math.max(...own.map((node) => indents.get(node)! + widths.get(node)!)) + 2 * LANE_PADDING;
    const name = Math.min(ruler.width(title.split(/(?<=\/)/).at(-1)!, SMALL), WIDEST_TITLE) + 2 * TEXT_PADDING;
    const least = Math.max(name, Math.max(...own.map((node) => indents.get(node)!)) + NARROWEST_LANE);
    return {
      title,
      content,
      least,
      whole: Math.max(
        content,
        least,
        Math.min(ruler.width(title, SMALL), isWhole ? Infinity : WIDEST_TITLE) + 2 * TEXT_PADDING,
      ),
    };
  });
  // Code that ran on into the lane of the database would read as a query.
  const lastOfCode = Math.max(...view.nodes.flatMap(({ kind, rank }) => (kind === "query" ? [] : rank)));
  const widthsAt = (share: number): number[] => {
    let [x, right] = [0, 0];
    return lanes.map(({ content, least, whole }, rank) => {
      right = Math.max(right, x + content);
      const width = least + share * (whole - least);
      const fitted = rank >= lastOfCode ? Math.max(width, right - x) : width;
      x += fitted + LANE_GAP;
      return Math.round(fitted);
    });
  };
  let share = 1;
  // A short flow aims at text of its full size.
  const aim = view.nodes.length <= MOST_ROWS_AT_FULL_SIZE && !isWhole ? room * 0.8 : room;
  while (share > 0 && sum(widthsAt(share)) > aim) share = Math.max(0, share - 0.05);
  const spare = share < 1 || isWhole ? 0 : Math.min(MOST_SPARE, (room * 0.8 - sum(widthsAt(1))) / lanes.length);
  const height = TITLE_HEIGHT + 8 + view.nodes.length * ROW_HEIGHT;
  let x = 0;
  const frames = widthsAt(share).map((fitted, rank) => {
    const { title } = lanes[rank]!;
    const width = Math.max(fitted + Math.max(0, spare), previous?.frames.find(({ id }) => id === title)?.width ?? 0);
    const frame = {
      id: title,
      title: ruler.fitPath("", title, SMALL, width - 2 * TEXT_PADDING),
      x,
      y: 0,
      width,
      height,
    };
    x += width + LANE_GAP;
    return frame;
  });
  const boxes = view.nodes.map((node, row): [string, Box & { lane: number }] => {
    const place = {
      x: frames[node.rank]!.x + LANE_PADDING + indents.get(node)!,
      y: TITLE_HEIGHT + 6 + row * ROW_HEIGHT,
    };
    return [node.id, { ...place, width: widths.get(node)!, height: NODE_HEIGHT, lane: node.rank }];
  });
  return { flow: "steps", lanes: [], nodes: new Map(boxes), frames };
}

/** Down from the caller, and across to the step. Its label stands in the step's own row, beside it. */
export function routeInLanes({ nodes }: Layout, { from, to }: ViewEdge, labelWidth: number): Route {
  const [above, own] = [nodes.get(from)!, nodes.get(to)!];
  const start = { x: above.x + TRUNK, y: above.y + above.height };
  const { y } = centreOf(own);
  const right = own.x + own.width;
  const reach = labelWidth / 2 + 14;
  const side = start.x < own.x - 2 * CORNER ? 1 : start.x > right + 3 * CORNER ? -1 : 0;
  const end = { x: side > 0 ? own.x : right, y };
  const onLine = side !== 0 && Math.abs(end.x - start.x) > 2 * reach;
  const ownEnds = [{ x: onLine ? end.x - side * reach : Math.max(right, side < 0 ? start.x : 0) + reach - 9, y }];
  if (side === 0) {
    const top = { x: Math.min(Math.max(start.x, own.x + CORNER), right - CORNER), y: own.y };
    return { points: [start, { x: start.x, y: own.y - 16 }, { x: top.x, y: own.y - 10 }, top], ownEnds };
  }
  const corner = [
    { x: start.x, y: y - 2 * CORNER },
    { x: start.x, y },
    { x: start.x + side * CORNER, y },
  ];
  return { points: [start, ...corner, end], ownEnds };
}
