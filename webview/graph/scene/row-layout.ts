import { appendTo, groupBy } from "../../../src/model/collections";
import type { ViewNode } from "../../view-model";
import { clamp, mean, spread, sum } from "./geometry";
import {
  captionOf,
  labelStyle,
  type Layout,
  type LayoutInput,
  TEXT_PADDING,
  TITLE_HEIGHT,
  toggleWidth,
} from "./layout";
import { rowsOf } from "./rows";
import { type Ruler, SMALL } from "./text";

const NODE_HEIGHT = 38;
const [NARROWEST_NODE, WIDEST_NODE] = [76, 440];
/** A longer path loses its outer folders. */
const WIDEST_CAPTION = 170;
const [NODE_GAP, WIDEST_GAP] = [24, 170];
const ROW_GAP = { linked: 46, unlinked: 10 };
const MOST_SPARE = 50;
const BAND_PADDING = 12;
const BAND_GAP = { linked: 30, unlinked: 10 };
/** Titles up to this wide stand left of the nodes, where no edge crosses them. */
const WIDEST_GUTTER = 120;
const NARROWEST_ROOM = 520;
/** So few get rows that are narrow enough to be shown at full size. */
const MOST_NODES_AT_FULL_SIZE = 20;
const SWEEPS = 6;

export interface RowLayout extends Layout {
  flow: "y";
  /** The rows of each band. */
  bands: Map<number, string[][]>;
  room: number;
  /** What each gap between linked rows takes of the height that is left over. */
  spare: number;
}

function naturalWidth(node: ViewNode, ruler: Ruler, widest: number): number {
  const texts = [
    ruler.width(node.label, labelStyle(node)),
    Math.min(ruler.width(captionOf(node), SMALL), WIDEST_CAPTION),
  ];
  return clamp(Math.max(...texts) + 2.5 * TEXT_PADDING + toggleWidth(node), NARROWEST_NODE, widest);
}

/** Rows that were there before stay as they were, and new nodes get rows below them. */
function bandsOf(
  { view, previous }: LayoutInput<RowLayout>,
  widths: Map<string, number>,
  room: number,
): RowLayout["bands"] {
  const bands = [...groupBy(view.nodes, ({ rank }) => rank)].sort(([a], [b]) => a - b);
  return new Map(
    bands.map(([rank, nodes]) => {
      const ids = new Set(nodes.map(({ id }) => id));
      const old = (previous?.bands.get(rank) ?? []).map((row) => row.filter((id) => ids.has(id)));
      const kept = new Set(old.flat());
      const fresh = nodes.filter(({ id }) => !kept.has(id));
      const added = rowsOf(fresh, view.edges, (id) => widths.get(id)! + NODE_GAP, room + NODE_GAP);
      return [rank, [...old.filter((row) => row.length > 0), ...added]];
    }),
  );
}

/** Orders each row and gives its nodes their left edges, each as near to its neighbours as the others allow. */
function placeInRows(
  input: LayoutInput<RowLayout>,
  rows: string[][],
  widths: Map<string, number>,
  room: number,
): Map<string, number> {
  const neighbours = new Map<string, string[]>();
  for (const { from, to } of input.view.edges.filter(({ isMinor }) => !isMinor)) {
    appendTo(neighbours, from, to);
    appendTo(neighbours, to, from);
  }
  const lefts = new Map<string, number>();
  const middle = (id: string): number => (lefts.has(id) ? lefts.get(id)! + widths.get(id)! / 2 : room / 2);
  const wanted = (id: string): number => {
    const old = input.previous?.nodes.get(id);
    return old ? old.x + old.width / 2 : (mean((neighbours.get(id) ?? []).map(middle)) ?? middle(id));
  };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const row of sweep % 2 === 0 ? rows : rows.toReversed()) {
      const middles = new Map(row.map((id) => [id, wanted(id)]));
      row.sort((a, b) => middles.get(a)! - middles.get(b)!);
      const items = row.map((id) => ({ size: widths.get(id)!, wanted: middles.get(id)! - widths.get(id)! / 2 }));
      // Room to spare goes between the nodes, where edges and their labels need it.
      const gap = clamp((room - sum(items.map(({ size }) => size))) / row.length, NODE_GAP, WIDEST_GAP);
      spread(items, gap, [0, room]).forEach((left, index) => lefts.set(row[index]!, left));
    }
  }
  return lefts;
}

/** Bands from top to bottom, each with as many rows as its nodes need. */
export function layOutRows(input: LayoutInput<RowLayout>): RowLayout {
  const { view, ruler, previous } = input;
  const widths = new Map(
    view.nodes.map((node) => [node.id, naturalWidth(node, ruler, input.isWhole ? Infinity : WIDEST_NODE)]),
  );
  // Many nodes get more width than the page has, since a very tall map is harder to take in than a small one.
  const square = Math.sqrt(sum([...widths.values()].map((width) => width + NODE_GAP)) * NODE_HEIGHT * 2);
  const titleOf = (rank: number): string => view.bands?.[rank] ?? "";
  const titleRoom = Math.max(...view.nodes.map(({ rank }) => ruler.width(titleOf(rank), SMALL))) + 2 * TEXT_PADDING;
  const rankOf = new Map(view.nodes.map(({ id, rank }) => [id, rank]));
  const bandsAreLinked = view.edges.some(({ from, to }) => rankOf.get(from) !== rankOf.get(to));
  const gutter = bandsAreLinked && titleRoom <= WIDEST_GUTTER ? titleRoom : 0;
  const room =
    previous?.room ??
    Math.max(
      NARROWEST_ROOM,
      input.room * (view.nodes.length <= MOST_NODES_AT_FULL_SIZE ? 0.75 : 1) - 2 * BAND_PADDING - gutter,
      square,
    );
  const bands = bandsOf(input, widths, room);
  const lefts = placeInRows(input, [...bands.values()].flat(), widths, room);
  const linked = new Set(view.edges.flatMap(({ from, to }) => [from, to]));
  const rowCount = [...bands.values()].flat().length;
  const needed = rowCount * (NODE_HEIGHT + ROW_GAP.linked) + (bands.size - 1) * (2 * BAND_PADDING + TITLE_HEIGHT);
  const spare = previous?.spare ?? (input.isWhole ? 0 : clamp((input.height * 0.7 - needed) / rowCount, 0, MOST_SPARE));
  const layout: RowLayout = { flow: "y", lanes: [], nodes: new Map(), frames: [], bands, room, spare };
  const left = Math.min(...lefts.values()) - BAND_PADDING - gutter;
  const width = Math.max(titleRoom, ...[...lefts].map(([id, x]) => x + widths.get(id)! + BAND_PADDING - left));
  let y = 0;
  bands.forEach((rows, rank) => {
    const top = y;
    y += gutter ? BAND_PADDING + 4 : TITLE_HEIGHT + 5;
    rows.forEach((row, index) => {
      if (index > 0)
        y += [...row, ...rows[index - 1]!].some((id) => linked.has(id)) ? ROW_GAP.linked + spare : ROW_GAP.unlinked;
      const obstacles = row.map((id) => ({ x: lefts.get(id)!, y, width: widths.get(id)!, height: NODE_HEIGHT }));
      row.forEach((id, at) => layout.nodes.set(id, { ...obstacles[at]!, lane: layout.lanes.length }));
      layout.lanes.push({ from: y - 4, to: y + NODE_HEIGHT + 4, obstacles, loopSide: 1 });
      y += NODE_HEIGHT;
    });
    y += BAND_PADDING + 4;
    const title = titleOf(rank);
    if (title) layout.frames.push({ id: String(rank), title, x: left, y: top, width, height: y - top });
    y += bandsAreLinked ? BAND_GAP.linked : BAND_GAP.unlinked;
  });
  return layout;
}
