import type { Core } from "cytoscape";
import { type Box, centreOf, clamp, type Point } from "./scene/geometry";

const MARGIN = 14;
/** Below this the labels cannot be read, so a large graph starts at its subject instead of whole. */
const SMALLEST_FIRST_ZOOM = 0.72;
/** A layout aims to fit at this. */
const COMFORTABLE_ZOOM = 0.8;
const LARGEST_FIRST_ZOOM = 1.45;

/** Which part of the scene is on screen. The wheel scrolls, as it does in the editor, and zooms with Ctrl. */
export class Viewport {
  /** Once the user has moved it, a resize leaves it alone. */
  isMoved = false;

  constructor(private readonly graph: Core) {
    graph.on("dragpan pinchzoom", () => (this.isMoved = true));
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
      const [x, y] = [event.deltaX * unit, event.deltaY * unit];
      if (event.ctrlKey || event.metaKey)
        this.zoomBy(2 ** clamp(-y / 100, -0.3, 0.3), { x: event.offsetX, y: event.offsetY });
      else this.panBy(event.shiftKey && x === 0 ? { x: -y, y: 0 } : { x: -x, y: -y });
    };
    graph
      .container()!
      .parentElement!.addEventListener(
        "wheel",
        (event) => graph.container()!.contains(event.target as Node) && onWheel(event),
        { capture: true, passive: false },
      );
  }

  /** The size of a scene that can be read without scrolling. */
  get room(): { width: number; height: number } {
    const [width, height] = [this.graph.width(), this.graph.height()].map(
      (size) => (size - 2 * MARGIN) / COMFORTABLE_ZOOM,
    );
    return { width: width!, height: height! };
  }

  panBy(distance: Point): void {
    this.isMoved = true;
    this.graph.panBy(distance);
  }

  zoomBy(factor: number, around = { x: this.graph.width() / 2, y: this.graph.height() / 2 }): void {
    this.isMoved = true;
    this.graph.zoom({ level: this.graph.zoom() * factor, renderedPosition: around });
  }

  /** Shows all of it, or with a `focus` as much around that as can still be read. */
  frame(whole: Box, focus?: Point, isAtTop = false): void {
    const { graph } = this;
    const [width, height] = [graph.width() - 2 * MARGIN, graph.height() - 2 * MARGIN];
    const [across, down] = [width / whole.width, height / whole.height];
    // What must be scrolled in any case gains nothing from being small.
    const fitting = focus && down < SMALLEST_FIRST_ZOOM ? Math.min(across, 0.95) : Math.min(across, down);
    const zoom = clamp(fitting, focus ? SMALLEST_FIRST_ZOOM : graph.minZoom(), LARGEST_FIRST_ZOOM);
    const wanted = focus ?? centreOf(whole);
    const middle = (low: number, size: number, at: number, room: number): number => {
      const half = room / zoom / 2;
      return size <= 2 * half ? low + size / 2 : clamp(at, low + half, low + size - half);
    };
    const x = graph.width() / 2 - zoom * middle(whole.x, whole.width, wanted.x, width);
    const y = graph.height() / 2 - zoom * middle(whole.y, whole.height, wanted.y, height);
    graph.viewport({ zoom, pan: { x, y: isAtTop ? MARGIN - zoom * whole.y : y } });
  }

  /** How far to scroll, at the least, to show a box. Of one that is too large, its start. */
  distanceTo(box: Box): Point {
    const [zoom, pan] = [this.graph.zoom(), this.graph.pan()];
    const along = (start: number, size: number, room: number): number =>
      Math.max(MARGIN / 2 - start, Math.min(0, room - MARGIN / 2 - start - size));
    return {
      x: along(box.x * zoom + pan.x, box.width * zoom, this.graph.width()),
      y: along(box.y * zoom + pan.y, box.height * zoom, this.graph.height()),
    };
  }

  reveal(box: Box): void {
    const distance = this.distanceTo(box);
    if (distance.x !== 0 || distance.y !== 0) this.panBy(distance);
  }
}
