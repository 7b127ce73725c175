// A view as a picture that stands by itself: laid out again with whole names, under its title and over its legend.
import { svgElement } from "../../support/dom";
import type { ColourName, Theme } from "../../support/theme";
import type { GraphView } from "../../view-model";
import { legendOf, SAMPLE } from "../legend";
import { drawMatrix } from "../matrix/matrix-drawing";
import { matrixOf } from "../matrix/matrix-model";
import { sceneOf } from "../scene/scene";
import { Ruler, SMALL, TEXT_SIZES, type TextStyle } from "../scene/text";
import { sceneSvg, xmlSafe } from "../svg";
import type { ViewIndex } from "../view-index";
import { notesOf } from "./notes";

const MARGIN = 18;
const LINE_HEIGHT = 18;
const NARROWEST = 480;
const TITLE: TextStyle = { size: "title", isBold: true };
/** Browsers refuse to make a larger canvas. */
const LONGEST_IMAGE_SIDE = 16_000;

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

function moved(x: number, y: number, ...parts: SVGElement[]): SVGElement {
  return svgElement("g", { transform: `translate(${x} ${y})` }, ...parts);
}

function bodyOf(view: GraphView, theme: Theme, ruler: Ruler): { body: SVGElement; width: number; height: number } {
  if (view.isMatrix) {
    const { left, top, size, corner, columns, rows, cells } = drawMatrix(matrixOf(view), theme, ruler);
    const body = moved(0, 0, corner, moved(left, 0, columns), moved(0, top, rows), moved(left, top, cells));
    return { body, width: left + size, height: top + size };
  }
  const scene = sceneOf(view, ruler, { width: view.bands ? 1100 : 2400, height: Infinity }, { isWhole: true });
  return { ...scene.bounds, body: sceneSvg(scene, theme) };
}

function wrapped(text: string, ruler: Ruler, room: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ruler.width(longer, SMALL) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export function pictureOf(index: ViewIndex, theme: Theme): Picture {
  const { view } = index;
  const { colours, font } = theme;
  const ruler = new Ruler(font);
  const drawing = bodyOf(view, theme, ruler);
  const room = Math.max(NARROWEST, drawing.width, ruler.width(view.title, TITLE));
  const parts: SVGElement[] = [];
  let y = 0;
  const write = (text: string, x: number, { size, isBold }: TextStyle, colour: ColourName): void => {
    const look = { fill: colours[colour], "font-size": TEXT_SIZES[size], "font-weight": isBold ? "bold" : "normal" };
    parts.push(svgElement("text", { x, y, ...look }, new Text(xmlSafe(text))));
  };
  const paragraph = (text: string): void => {
    for (const line of wrapped(text, ruler, room)) {
      y += LINE_HEIGHT;
      write(line, 0, SMALL, "muted");
    }
  };
  y += TEXT_SIZES.title;
  write(view.title, 0, TITLE, "text");
  paragraph(view.summary);
  parts.push(moved((room - drawing.width) / 2, (y += MARGIN), drawing.body));
  y += drawing.height + MARGIN / 2;
  let x = room;
  for (const { name, sample } of legendOf(view, theme)) {
    const indent = sample ? SAMPLE.width + 4 : 0;
    const width = indent + ruler.width(name, SMALL);
    if (x + width > room) [x, y] = [0, y + LINE_HEIGHT];
    if (sample) parts.push(moved(x, y - SAMPLE.height + 2, sample));
    write(name, x + indent, SMALL, "muted");
    x += width + 12;
  }
  for (const note of notesOf(index)) paragraph(note);
  const [width, height] = [Math.ceil(room + 2 * MARGIN), Math.ceil(y + 2 * MARGIN)];
  const picture = svgElement(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": font },
    svgElement("title", {}, new Text(xmlSafe(view.title))),
    svgElement("rect", { width, height, fill: colours.page }),
    moved(MARGIN, MARGIN, ...parts),
  );
  return { svg: `${new XMLSerializer().serializeToString(picture)}\n`, width, height };
}

/** In base 64. */
export async function pngOf({ svg, width, height }: Picture): Promise<string> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(2, LONGEST_IMAGE_SIDE / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png").split(",")[1]!;
}
