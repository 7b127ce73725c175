import { svgElement } from "../support/dom";
import type { Theme } from "../support/theme";
import { CORNER_RADIUS } from "./graph-style";
import { DASHES, type EdgeLook, headOf, RING_RADIUS } from "./scene/edge-look";
import type { Point } from "./scene/geometry";
import { piecesOf } from "./scene/routes";
import type { Scene } from "./scene/scene";
import type { Shape } from "./scene/shapes";
import { TEXT_SIZES } from "./scene/text";

const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** XML has no way to write these characters, and a file's name may hold them. */
export function xmlSafe(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

/** An edge with its ends. The legend draws its samples with this too. */
export function edgeSvg(points: Point[], look: EdgeLook, stroke: string, page: string): SVGElement {
  const start = points[0]!;
  const curve = `M${at(start)}${piecesOf(points)
    .map(([, control, to]) => `Q${at(control)} ${at(to)}`)
    .join("")}`;
  const head = headOf(points, look).map((outline) => `M${outline.map(at).join("L")}Z`);
  return svgElement(
    "g",
    { stroke, opacity: look.opacity, fill: look.isUncertain ? page : stroke },
    svgElement("path", {
      d: curve,
      fill: "none",
      "stroke-width": look.width,
      "stroke-dasharray": look.isDashed ? DASHES.join(" ") : "none",
    }),
    svgElement("path", { d: head.join("") }),
    ...(look.isUncertain ? [svgElement("circle", { cx: start.x + RING_RADIUS, cy: start.y, r: RING_RADIUS })] : []),
  );
}

function shapeSvg({ x, y, width, height, fill, stroke, isDashed, text }: Shape, { colours }: Theme): SVGElement[] {
  const paint = { fill: fill ? colours[fill] : "none", stroke: stroke ? colours[stroke] : "none" };
  const font = { "font-size": TEXT_SIZES[text.size], "font-weight": text.isBold ? "bold" : "normal" };
  return [
    svgElement("rect", {
      x,
      y,
      width,
      height,
      rx: CORNER_RADIUS,
      ...paint,
      "stroke-dasharray": isDashed ? "4 2" : "none",
    }),
    svgElement(
      "text",
      { x: text.x, y: text.y, dy: "0.35em", fill: colours[text.colour], ...font },
      new Text(xmlSafe(text.value)),
    ),
  ];
}

/** The scene with its top left corner at the origin. */
export function sceneSvg({ shapes, links, bounds }: Scene, theme: Theme): SVGElement {
  const { colours } = theme;
  const drawn = (isFrame: boolean): SVGElement[] =>
    shapes
      .filter(({ role, isMinor }) => !isMinor && (role === "frame") === isFrame)
      .flatMap((shape) => shapeSvg(shape, theme));
  return svgElement(
    "g",
    { "text-anchor": "middle", transform: `translate(${at({ x: -bounds.x, y: -bounds.y })})` },
    ...drawn(true),
    ...links
      .filter(({ edge }) => !edge.isMinor)
      .map(({ points, look }) => edgeSvg(points, look, colours[look.colour], colours.page)),
    ...drawn(false),
  );
}
