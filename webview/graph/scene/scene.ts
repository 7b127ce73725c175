// A view as boxes, text and curves. The canvas and the SVG export both draw this, so they cannot disagree.
import { groupBy } from "../../../src/model/collections";
import { formatNumber } from "../../../src/model/wording";
import type { GraphView, ViewEdge } from "../../view-model";
import { keyOf } from "../view-index";
import { type ColumnLayout, layOutColumns } from "./column-layout";
import { type EdgeLook, heaviestOf, lookOf } from "./edge-look";
import { between, boundsOf, type Box, type Point, sum } from "./geometry";
import { type LaneLayout, layOutLanes, routeInLanes } from "./lane-layout";
import { type Layout, type LayoutInput, TITLE_HEIGHT } from "./layout";
import { piecesOf, type Route, Router } from "./routes";
import { layOutRows, type RowLayout } from "./row-layout";
import { frameShape, nodeShapes, type Shape } from "./shapes";
import { TakenRoom } from "./taken-room";
import { type Ruler, SMALL } from "./text";

const LABEL_HEIGHT = 14;
/** The labels of more violations than this would cover the map, so they wait to be pointed at. */
const MOST_FLAGS_LABELLED = 4;
/** Among more labels than this, one that is not at an end of its own could belong to any edge, so it waits too. */
const MOST_LABELS_ON_THE_WAY = 30;
const MOST_NODES_UPRIGHT = 30;
/** How far along its edge a label may sit, the best first. */
const LABEL_PLACES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];

export interface Link extends Route {
  edge: ViewEdge;
  look: EdgeLook;
}

export interface Scene {
  layout: ColumnLayout | RowLayout | LaneLayout;
  shapes: Shape[];
  links: Link[];
  bounds: Box;
}

function pointsAlong(points: Point[], shares: number[]): Point[] {
  const pieces = piecesOf(points);
  const lengths = pieces.map(([a, , b]) => Math.hypot(b.x - a.x, b.y - a.y));
  const length = sum(lengths);
  return shares.map((share) => {
    let left = share * length;
    let index = 0;
    while (index < pieces.length - 1 && left > lengths[index]!) left -= lengths[index++]!;
    const [[start, control, end], part] = [pieces[index]!, left / (lengths[index]! || 1)];
    return between(between(start, control, part), between(control, end, part), part);
  });
}

/** No label covers a node, a title or another label. One that finds no room is left to the edge's description. */
function edgeLabels(links: Link[], taken: TakenRoom, isMap: boolean, ruler: Ruler): Shape[] {
  const isCrowded = links.filter(({ edge }) => edge.flag && edge.weight !== undefined).length > MOST_FLAGS_LABELLED;
  const labelled = links.map((link) => {
    const { flag, weight, isMinor } = link.edge;
    // In a map nearly every edge has numbers, and all of them at once would bury it.
    const isQuiet = isMap && weight !== undefined && !flag;
    const value = isQuiet ? `${formatNumber(weight)} ${link.look.label}`.trim() : link.look.label;
    return {
      ...link,
      value,
      isMinor: isMinor === true || (isQuiet && !link.edge.isHop) || (isCrowded && flag !== undefined),
      urgency: flag ? (weight ?? 1) : isQuiet ? -1 : 0,
    };
  });
  const worded = labelled.filter(({ value }) => value);
  const isBusy = !isMap && worded.length > MOST_LABELS_ON_THE_WAY;
  const fans = groupBy(labelled, ({ points }) => JSON.stringify(points[0]));
  const labelledFans = new Set<unknown>();
  return worded
    .sort((a, b) => b.urgency - a.urgency || (isBusy ? b.ownEnds.length - a.ownEnds.length : 0))
    .flatMap(({ edge, points, ownEnds, value, isMinor }): Shape[] => {
      const size = { width: ruler.width(value, SMALL) + 4, height: LABEL_HEIGHT };
      const boxAt = ({ x, y }: Point): Box => ({ x: x - size.width / 2, y: y - size.height / 2, ...size });
      const isFree = (point: Point): boolean => taken.isFree(boxAt(point));
      // Where all the edges that leave by one stem have the same word, it stands there once.
      const fan = fans.get(JSON.stringify(points[0]))!;
      const sharesWord = !isMap && ownEnds.length === 0 && !edge.count && fan.every((each) => each.value === value);
      if (sharesWord && labelledFans.has(fan)) return [];
      const ends = sharesWord && fan.length > 1 ? [between(points[0]!, points[1]!, 0.6)] : ownEnds;
      const atEnd = isMap ? undefined : ends.find(isFree);
      if (sharesWord && atEnd) labelledFans.add(fan);
      const place = atEnd ?? pointsAlong(points, LABEL_PLACES).find(isFree);
      if (!place) return [];
      taken.take(boxAt(place));
      isMinor ||= isBusy && !atEnd && !edge.flag && !edge.isHop;
      const text = { ...place, ...SMALL, value, colour: edge.flag ? ("flag" as const) : ("text" as const) };
      const owner = keyOf(edge);
      return [{ ...boxAt(place), id: `label ${owner}`, role: "edge-label", owner, fill: "page", isMinor, text }];
    });
}

/** Its steps from top to bottom, each node with its file below its name. */
function upright(view: GraphView): GraphView {
  const nodes = view.nodes.map((node) => ({ ...node, caption: node.caption ?? node.group.label }));
  return { ...view, nodes };
}

/** The layout that suits the view. Columns that the room is too narrow for turn into rows, where those fit better. */
function layOut(input: Omit<LayoutInput<Layout>, "previous">, old?: Scene["layout"]): [GraphView, Scene["layout"]] {
  const { view, room, height } = input;
  if (view.lanes) return [view, layOutLanes({ ...input, previous: old?.flow === "steps" ? old : undefined })];
  const inRows = (shown: GraphView): [GraphView, RowLayout] => [
    shown,
    layOutRows({ ...input, view: shown, previous: old?.flow === "y" ? old : undefined }),
  ];
  if (view.bands) return inRows(view);
  if (old?.flow === "y") return inRows(upright(view));
  const columns = layOutColumns({ ...input, previous: old?.flow === "x" ? old : undefined });
  const overflow = ({ nodes }: Layout): number => {
    const bounds = boundsOf([...nodes.values()]);
    return Math.max(bounds.width / room, bounds.height / height);
  };
  if (old || view.nodes.length > MOST_NODES_UPRIGHT || overflow(columns) <= 0.9) return [view, columns];
  const rows = inRows(upright(view));
  const steps = new Set(view.nodes.map(({ rank }) => rank)).size;
  const isPlain = rows[1].lanes.length <= steps + 2;
  return isPlain && overflow(rows[1]) < overflow(columns) ? rows : [view, columns];
}

/** @param room What can be read without scrolling. */
export function sceneOf(
  asked: GraphView,
  ruler: Ruler,
  room: { width: number; height: number },
  { before, pinned, isWhole }: { before?: Scene; pinned?: string; isWhole?: boolean } = {},
): Scene {
  const [view, layout] = layOut(
    { view: asked, ruler, room: room.width, height: room.height, pinned, isWhole },
    before?.layout,
  );
  const router = layout.flow === "steps" ? undefined : new Router(layout, view.edges);
  const heaviest = heaviestOf(view);
  const links = view.edges.map((edge) => {
    const look = lookOf(edge, view.relation, heaviest);
    return { ...(router?.routeOf(edge) ?? routeInLanes(layout, edge, ruler.width(look.label, SMALL))), edge, look };
  });
  const titles = layout.frames.map(({ x, y, title }) => ({
    x,
    y,
    width: ruler.width(title, SMALL) + 12,
    height: TITLE_HEIGHT,
  }));
  const shapes = [
    ...layout.frames.map((frame) => frameShape(frame, ruler)),
    ...view.nodes.flatMap((node) => nodeShapes(node, layout.nodes.get(node.id)!, layout.flow !== "y", ruler)),
    ...edgeLabels(links, new TakenRoom([...layout.nodes.values(), ...titles]), layout.flow === "y", ruler),
  ];
  return { layout, shapes, links, bounds: boundsOf([...shapes, ...links.flatMap(({ points }) => points)]) };
}
