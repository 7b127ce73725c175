// The three parts of a matrix as SVG. The page keeps the names in sight as it scrolls, and an export joins them.
import { create, interpolateRgb, max, range, scaleLog, type Selection } from "d3";
import type { ColourName, Theme } from "../../support/theme";
import type { ViewNode } from "../../view-model";
import { clamp } from "../scene/geometry";
import { labelStyle } from "../scene/layout";
import { type Ruler, SMALL, TEXT_SIZES } from "../scene/text";
import { xmlSafe } from "../svg";
import type { Cell, Matrix } from "./matrix-model";

type Group = Selection<SVGGElement, undefined, null, undefined>;

const [SMALLEST_CELL, LARGEST_CELL] = [23, 54];
/** Enough for two digits. */
const SMALLEST_SHORT_CELL = 17;
const PADDING = 8;
const [WIDEST_NAME, TALLEST_NAME] = [300, 150];
const STRONGEST_TINT = 0.55;
const HINT = ["a column", "uses a row"];
const HINT_LINE_HEIGHT = 13;

export interface MatrixDrawing {
  /** The side of a cell, and of all the cells. */
  step: number;
  size: number;
  /** The room of the rows' names, and of the columns'. */
  left: number;
  top: number;
  corner: SVGGElement;
  rows: SVGGElement;
  columns: SVGGElement;
  cells: SVGGElement;
}

export function cellTint({ colours }: Theme, isFault: boolean, strength: number): string {
  return interpolateRgb(colours.page, colours[isFault ? "flag" : "both"])(STRONGEST_TINT * strength);
}

/** Without a `room` it is for an export, and no name is cut. */
export function drawMatrix(
  matrix: Matrix,
  theme: Theme,
  ruler: Ruler,
  room?: { width: number; height: number },
): MatrixDrawing {
  const { nodes, bands } = matrix;
  const { colours } = theme;
  const longest = max(nodes, (node) => ruler.width(node.label, labelStyle(node)))!;
  const titleOf = (title: string): string => title.split(" · ")[0]!;
  const gutter = max(bands, ({ title }) => (title ? ruler.width(titleOf(title), SMALL) + 2 * PADDING : 0))!;
  const nameRoom = room ? Math.min(longest, WIDEST_NAME, room.width / 3) : longest;
  const [left, top] = [
    Math.max(gutter + nameRoom, ...HINT.map((line) => ruler.width(line, SMALL))) + 2 * PADDING,
    Math.max(room ? Math.min(longest, TALLEST_NAME) : longest, HINT.length * HINT_LINE_HEIGHT) + 2 * PADDING,
  ];
  const smallest = matrix.cells.some(({ text }) => text.length > 2) ? SMALLEST_CELL : SMALLEST_SHORT_CELL;
  const fitting = room ? Math.min(room.width - left, room.height - top) / nodes.length : 0;
  const step = Math.floor(clamp(fitting, smallest + (room ? 0 : 5), LARGEST_CELL));
  const size = step * nodes.length;
  const group = (): Group =>
    create<SVGGElement>("svg:g").attr("font-size", TEXT_SIZES.label).attr("fill", colours.text);
  const names = (parent: Group, width: number): Selection<SVGTextElement, ViewNode, SVGGElement, undefined> =>
    parent
      .selectAll<SVGTextElement, ViewNode>("text.name")
      .data(nodes)
      .join("text")
      .attr("class", "name")
      .attr("dy", "0.35em")
      .attr("fill", ({ isOutside }) => colours[isOutside ? "muted" : "text"])
      .attr("font-weight", ({ isSubject }) => (isSubject ? "bold" : null))
      .text((node) => xmlSafe(ruler.fitPath("", node.label, labelStyle(node), width)));

  const [corner, rows, columns] = [group(), group(), group()];
  const hint = corner
    .append("text")
    .attr("font-size", TEXT_SIZES.small)
    .attr("fill", colours.muted)
    .attr("text-anchor", "end");
  HINT.forEach((line, at) =>
    hint
      .append("tspan")
      .attr("x", left - PADDING)
      .attr("y", top - PADDING - HINT_LINE_HEIGHT * (1 - at))
      .text(line),
  );
  for (const { first, count, title } of bands.filter((band) => band.title)) {
    const box = rows
      .append("rect")
      .attr("y", first * step + 1)
      .attr("width", left - 2)
      .attr("height", count * step - 2);
    box.attr("rx", 4).attr("fill", colours.group).attr("stroke", colours["faint-border"]);
    const label = rows
      .append("text")
      .attr("x", PADDING)
      .attr("y", (first + 0.5) * step)
      .attr("dy", "0.35em");
    label
      .attr("font-size", TEXT_SIZES.small)
      .attr("fill", colours.muted)
      .text(xmlSafe(titleOf(title)));
  }
  names(rows, nameRoom)
    .attr("x", left - PADDING)
    .attr("y", (_, row) => (row + 0.5) * step)
    .attr("text-anchor", "end");
  names(columns, top - 2 * PADDING).attr(
    "transform",
    (_, column) => `translate(${(column + 0.5) * step} ${top - PADDING}) rotate(-90)`,
  );
  const cells = drawCells(group(), matrix, theme, step);
  return {
    step,
    size,
    left,
    top,
    corner: corner.node()!,
    rows: rows.node()!,
    columns: columns.node()!,
    cells: cells.node()!,
  };
}

function drawCells(parent: Group, { nodes, cells, bands }: Matrix, theme: Theme, step: number): Group {
  const { colours } = theme;
  const size = step * nodes.length;
  const heaviest = Math.max(
    2,
    max(cells, ({ weight }) => weight)!,
  );
  const strength = scaleLog([1, heaviest], [0.25, 1]);
  const fillOf = ({ item, row, column, weight, isFault }: Cell): string => {
    if (row !== column) return cellTint(theme, isFault, isFault ? Math.max(0.6, strength(weight)) : strength(weight));
    const { heat } = item as ViewNode;
    return colours[heat ? (`heat-${heat.level}` as ColourName) : "node"];
  };
  const lines = (places: number[]): string =>
    places.map((at) => `M0 ${at * step}H${size}M${at * step} 0V${size}`).join("");
  parent
    .append("path")
    .attr("d", lines(range(nodes.length + 1)))
    .attr("stroke", cellLine(theme));
  const drawn = parent
    .selectAll<SVGGElement, Cell>("g")
    .data(cells)
    .join("g")
    .attr("class", ({ isFault }) => (isFault ? "cell fault" : "cell"))
    .attr("transform", ({ row, column }) => `translate(${column * step} ${row * step})`);
  drawn
    .append("rect")
    .attr("x", 1)
    .attr("y", 1)
    .attr("width", step - 2)
    .attr("height", step - 2)
    .attr("fill", fillOf)
    .attr("stroke", ({ isFault }) => (isFault ? colours.flag : null));
  drawn
    .filter(({ text }) => text !== "")
    .append("text")
    .attr("x", step / 2)
    .attr("y", step / 2)
    .attr("dy", "0.35em")
    .attr("text-anchor", "middle")
    .attr("font-size", clamp(step * 0.42, 10, 14))
    .attr("font-weight", ({ isFault }) => (isFault ? "bold" : null))
    .text(({ text }) => text);
  parent
    .append("path")
    .attr("d", lines(bands.slice(1).map(({ first }) => first)))
    .attr("stroke", colours.static);
  return parent;
}

/** Fainter than any border of a high-contrast theme, in which a full grid would drown the numbers. */
function cellLine({ colours }: Theme): string {
  return interpolateRgb(colours.page, colours.text)(0.12);
}
