import { element } from "../support/dom";
import type { Theme } from "../support/theme";
import type { ViewEdge } from "../view-model";
import { CORNER_RADIUS, FADED_LINE, HALO } from "./graph-style";
import type { Marks } from "./marks";
import { DASHES, headOf, RING_RADIUS } from "./scene/edge-look";
import { boundsOf, type Box, overlap, type Point } from "./scene/geometry";
import { piecesOf } from "./scene/routes";
import type { Link, Scene } from "./scene/scene";
import type { Shape } from "./scene/shapes";
import { cssFont } from "./scene/text";
import { keyOf } from "./view-index";

/** How near to a line the pointer must be, in pixels. */
const REACH = 4;

interface Line extends Link {
  key: string;
  pieces: { points: [Point, Point, Point]; box: Box }[];
}

/**
 * Paints the frames and the edges of a large scene, under Cytoscape's nodes. Most of its edges cross any one screen,
 * and as elements a thousand of them take a second to style.
 */
export class Backdrop {
  private readonly canvas = element("canvas", { className: "backdrop", hidden: true });
  private readonly context = this.canvas.getContext("2d")!;
  private frames: Shape[] = [];
  private lines: Line[] = [];

  constructor(container: HTMLElement) {
    container.prepend(this.canvas);
  }

  show(scene: Scene | undefined): void {
    this.canvas.hidden = !scene;
    this.frames = scene?.shapes.filter(({ role }) => role === "frame") ?? [];
    this.lines = (scene?.links ?? []).map((link) => ({
      ...link,
      key: keyOf(link.edge),
      pieces: piecesOf(link.points).map((points) => ({ points, box: boundsOf(points) })),
    }));
  }

  paint(sight: Box, zoom: number, marks: Marks, theme: Theme): void {
    const { canvas, context } = this;
    const scale = zoom * devicePixelRatio;
    // Setting a size also clears it.
    [canvas.width, canvas.height] = [Math.round(sight.width * scale), Math.round(sight.height * scale)];
    context.setTransform(scale, 0, 0, scale, -sight.x * scale, -sight.y * scale);
    for (const frame of this.frames) if (overlap(frame, sight)) this.paintFrame(frame, theme);
    for (const line of this.fromBottom(marks)) this.paintLine(line, sight, marks, theme);
  }

  /** The topmost edge at a point of the scene. */
  edgeAt({ x, y }: Point, zoom: number, marks: Marks): ViewEdge | undefined {
    const { context } = this;
    const reach = REACH / zoom;
    const near = { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
    context.resetTransform();
    context.setLineDash([]);
    context.lineWidth = 2 * reach;
    return this.fromBottom(marks).findLast((line) => this.trace(line, near) && context.isPointInStroke(x, y))?.edge;
  }

  private fromBottom(marks: Marks): Line[] {
    const layers: Line[][] = [[], [], []];
    for (const line of this.lines) {
      if (marks.of(line.key, true).lit) layers[2]!.push(line);
      else if (!line.edge.isMinor) layers[Number(line.look.isFlagged)]!.push(line);
    }
    return layers.flat();
  }

  /** Makes the pieces that touch the box the context's path, if there are any. */
  private trace({ pieces }: Line, within: Box): boolean {
    const { context } = this;
    const touching = pieces.filter(({ box }) => overlap(box, within));
    if (touching.length === 0) return false;
    context.beginPath();
    let last: Point | undefined;
    for (const { points } of touching) {
      const [start, control, end] = points;
      if (start.x !== last?.x || start.y !== last.y) context.moveTo(start.x, start.y);
      context.quadraticCurveTo(control.x, control.y, end.x, end.y);
      last = end;
    }
    return true;
  }

  private paintFrame({ x, y, width, height, fill, stroke, text }: Shape, { colours, font }: Theme): void {
    const { context } = this;
    context.beginPath();
    context.roundRect(x, y, width, height, CORNER_RADIUS);
    [context.fillStyle, context.strokeStyle] = [colours[fill!], colours[stroke!]];
    context.fill();
    context.stroke();
    [context.font, context.textAlign, context.textBaseline] = [cssFont(text, font), "center", "middle"];
    context.fillStyle = colours[text.colour];
    context.fillText(text.value, text.x, text.y);
  }

  private paintLine(line: Line, sight: Box, marks: Marks, { colours }: Theme): void {
    if (!this.trace(line, sight)) return;
    const { context } = this;
    const { look, points } = line;
    const { faded, chosen, pointed } = marks.of(line.key, true);
    const stroke = (colour: string, width: number, opacity: number, dashes: number[] = []): void => {
      [context.strokeStyle, context.lineWidth, context.globalAlpha] = [colour, width, opacity];
      context.setLineDash(dashes);
      context.stroke();
    };
    const [colour, opacity] = [colours[look.colour], faded ? FADED_LINE : look.opacity];
    if (chosen || pointed) stroke(colours.focus, 2 * HALO.padding, HALO.opacity);
    stroke(colour, look.width, opacity, look.isDashed ? DASHES : []);

    const [start, end] = [points[0]!, points.at(-1)!];
    const [hasRing, hasHead] = [start, end].map((point) => overlap({ ...point, width: 0, height: 0 }, sight));
    if (!hasHead && !(hasRing && look.isUncertain)) return;
    context.beginPath();
    for (const [first, ...rest] of headOf(points, look)) {
      context.moveTo(first!.x, first!.y);
      for (const { x, y } of rest) context.lineTo(x, y);
      context.closePath();
    }
    if (look.isUncertain) {
      context.moveTo(start.x + 2 * RING_RADIUS, start.y);
      context.arc(start.x + RING_RADIUS, start.y, RING_RADIUS, 0, 2 * Math.PI);
    }
    context.fillStyle = look.isUncertain ? colours.page : colour;
    context.fill();
    stroke(colour, 1, opacity);
  }
}
