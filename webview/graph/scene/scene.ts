// A view as boxes, text and curves. The canvas and the SVG export both draw this, so they cannot disagree.
import { formatNumber } from "../../../src/model/wording";
import type { GraphView, ViewEdge } from "../../view-model";
import { keyOf } from "../view-index";
import { type ColumnLayout, layOutColumns } from "./column-layout";
import { type EdgeLook, lookOf } from "./edge-look";
import { between, boundsOf, type Box, overlap, type Point } from "./geometry";
import { TITLE_HEIGHT } from "./layout";
import { piecesOf, type Route, Router } from "./routes";
import { layOutRows, type RowLayout } from "./row-layout";
import { frameShape, nodeShapes, type Shape } from "./shapes";
import { type Ruler, SMALL } from "./text";

const LABEL_HEIGHT = 14;
/** How far along its edge a label may sit, the best first. */
const LABEL_PLACES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];

export interface Link extends Route {
  edge: ViewEdge;
  look: EdgeLook;
}

export interface Scene {
  layout: ColumnLayout | RowLayout;
  shapes: Shape[];
  links: Link[];
  bounds: Box;
}

function pointAlong(points: Point[], share: number): Point {
  const pieces = piecesOf(points);
  const lengths = pieces.map(([a, , b]) => Math.hypot(b.x - a.x, b.y - a.y));
  let left = share * lengths.reduce((a, b) => a + b);
  let index = 0;
  while (index < pieces.length - 1 && left > lengths[index]!) left -= lengths[index++]!;
  const [[start, control, end], part] = [pieces[index]!, left / (lengths[index]! || 1)];
  return between(between(start, control, part), between(control, end, part), part);
}

/** No label covers a node, a title or another label. One that finds no room is left to the edge's description. */
function edgeLabels(links: Link[], taken: Box[], isMap: boolean, ruler: Ruler): Shape[] {
  const labelled = links.map((link) => {
    const { flag, weight, isMinor } = link.edge;
    // In a map nearly every edge has numbers, and all of them at once would bury it.
    const isQuiet = isMap && weight !== undefined && !flag;
    const value = isQuiet ? `${formatNumber(weight)} ${link.look.label}`.trim() : link.look.label;
    return { ...link, value, isMinor: isMinor === true || isQuiet, urgency: flag ? (weight ?? 1) : isQuiet ? -1 : 0 };
  });
  return labelled
    .filter(({ value }) => value)
    .sort((a, b) => b.urgency - a.urgency)
    .flatMap(({ edge, points, ownEnds, value, isMinor }): Shape[] => {
      const size = { width: ruler.width(value, SMALL) + 4, height: LABEL_HEIGHT };
      const boxAt = ({ x, y }: Point): Box => ({ x: x - size.width / 2, y: y - size.height / 2, ...size });
      const places = [...(isMap ? [] : ownEnds), ...LABEL_PLACES.map((share) => pointAlong(points, share))];
      const place = places.find((point) => !taken.some((box) => overlap(box, boxAt(point))));
      if (!place) return [];
      taken.push(boxAt(place));
      const text = { ...place, ...SMALL, value, colour: edge.flag ? ("flag" as const) : ("text" as const) };
      const owner = keyOf(edge);
      return [{ ...boxAt(place), id: `label ${owner}`, role: "edge-label", owner, fill: "page", isMinor, text }];
    });
}

export function sceneOf(view: GraphView, ruler: Ruler, room: number, before?: Scene, pinned?: string): Scene {
  const [input, old] = [{ view, ruler, room, pinned }, before?.layout];
  const layout = view.bands
    ? layOutRows({ ...input, previous: old?.flow === "y" ? old : undefined })
    : layOutColumns({ ...input, previous: old?.flow === "x" ? old : undefined });
  const router = new Router(layout, view.edges);
  const links = view.edges.map((edge) => ({ ...router.routeOf(edge), edge, look: lookOf(edge, view.relation) }));
  const titles = layout.frames.map(({ x, y, title }) => ({
    x,
    y,
    width: ruler.width(title, SMALL) + 12,
    height: TITLE_HEIGHT,
  }));
  const shapes = [
    ...layout.frames.map((frame) => frameShape(frame, ruler)),
    ...view.nodes.flatMap((node) => nodeShapes(node, layout.nodes.get(node.id)!, layout.flow === "x", ruler)),
    ...edgeLabels(links, [...layout.nodes.values(), ...titles], layout.flow === "y", ruler),
  ];
  return { layout, shapes, links, bounds: boundsOf([...shapes, ...links.flatMap(({ points }) => points)]) };
}
