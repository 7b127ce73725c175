import cytoscape, { type Core, type EventObject, type NodeSingular, type SingularElementArgument } from "cytoscape";
import { element } from "../support/dom";
import { onThemeChange, readTheme, type Theme } from "../support/theme";
import { Backdrop } from "./backdrop";
import { elementsOf, graphStyle } from "./graph-style";
import { LaneHeads } from "./lane-heads";
import { type MarkedItems, Marks } from "./marks";
import { boundsOf, type Box, centreOf, type Point } from "./scene/geometry";
import { type Scene, sceneOf } from "./scene/scene";
import { Ruler } from "./scene/text";
import { ShapesInSight } from "./shapes-in-sight";
import { isEdge, type Item, keyOf, type ViewIndex } from "./view-index";
import { Viewport } from "./viewport";

const SLIDE_MS = 180;
/** A scene with more shapes and edges is large: it does not slide, and Cytoscape gets only the nodes that are in sight. */
const MOST_ELEMENTS = 300;
/** Cytoscape adds an inline style, which a strict policy forbids, unless an element already has this id. */
const STYLE_SHEET_ID = "__________cytoscape_stylesheet";

export interface CanvasListener {
  /** The first click of what may become a double click. */
  press(item: Item | undefined): void;
  click(item: Item | undefined): void;
  doubleClick(item: Item): void;
  toggle(id: string): void;
  point(item: Item | undefined): void;
}

/** Draws the scene of a view with Cytoscape, and tells what the pointer does to it. */
export class GraphCanvas {
  readonly viewport: Viewport;
  theme: Theme = readTheme();
  scene: Scene | undefined;
  private readonly graph: Core;
  private readonly heads: LaneHeads;
  private readonly backdrop: Backdrop;
  private index: ViewIndex | undefined;
  private readonly marked: MarkedItems = {};
  private marks = new Marks();
  private inSight: ShapesInSight | undefined;
  private isCatchingUp = false;
  private laidOutFor = 0;

  constructor(container: HTMLElement, listener: CanvasListener) {
    if (!document.getElementById(STYLE_SHEET_ID)) document.head.append(element("meta", { id: STYLE_SHEET_ID }));
    const fixed = { autoungrabify: true, autounselectify: true, boxSelectionEnabled: false };
    const graph = (this.graph = cytoscape({
      container,
      style: graphStyle(this.theme),
      minZoom: 0.05,
      maxZoom: 3,
      ...fixed,
    }));
    this.viewport = new Viewport(graph);
    onThemeChange(() => {
      this.theme = readTheme();
      graph.style(graphStyle(this.theme));
      this.paint();
    });
    this.heads = new LaneHeads(container);
    graph.on("viewport", () => this.heads.place(this.scene, graph.zoom(), graph.pan()));
    graph.on("resize", () => this.resized());
    this.backdrop = new Backdrop(container);
    graph.on("viewport resize", () => this.catchUp());
    // Cytoscape's own observer waits 100 ms, and a click meanwhile would land on a picture that is about to move.
    new ResizeObserver(() => graph.resize()).observe(container);

    const itemOf = ({ target, position }: EventObject): Item | undefined =>
      target === graph
        ? this.backdrop.edgeAt(position, graph.zoom(), this.marks)
        : this.index?.get((target as NodeSingular).data("owner") as string);
    // A toggle redraws the graph, so what lies under the pointer a moment later was not what the user meant.
    let isToggling = false;
    // Cytoscape takes any two quick clicks for a double click, wherever they land.
    let [tapped, isRepeated]: [Item | undefined, boolean] = [undefined, false];
    graph.on("tap", (event) => {
      const item = itemOf(event);
      [tapped, isRepeated] = [item, item !== undefined && tapped !== undefined && keyOf(item) === keyOf(tapped)];
      isToggling =
        item !== undefined &&
        !isEdge(item) &&
        (item.kind === "more" || (event.target as NodeSingular).hasClass("toggle"));
      if (!isToggling) listener.press(item);
      else if (event.originalEvent.detail < 2) listener.toggle(keyOf(item!));
    });
    const current = (): Item | undefined => this.index?.get(tapped && keyOf(tapped));
    graph.on("onetap", () => isToggling || listener.click(current()));
    graph.on("dbltap", () => isToggling || (isRepeated ? listener.doubleClick(tapped!) : listener.click(tapped)));
    const point = (pointed: Item | undefined): void => {
      container.classList.toggle("pointing", pointed !== undefined);
      this.mark({ pointed });
      listener.point(pointed);
    };
    graph.on("mouseover", "node, edge", (event) => point(itemOf(event)));
    graph.on("mouseout", "node, edge", () => point(undefined));
    graph.on("mousemove", (event) => {
      if (event.target !== graph || !this.inSight || event.originalEvent.buttons !== 0) return;
      const edge = itemOf(event);
      if (edge !== this.marked.pointed) point(edge);
    });
    container.addEventListener("mouseleave", () => point(undefined));
  }

  /** With `inPlace` it is the view that is on screen, expanded or updated, and the user keeps their place. */
  draw(index: ViewIndex, inPlace = false, pinned?: string): void {
    const { graph, viewport } = this;
    const before = inPlace ? this.scene : undefined;
    [this.index, this.scene, this.marked.pointed] = [index, undefined, undefined];
    graph.resize();
    if (!before) [this.laidOutFor, viewport.isMoved] = [graph.width(), false];
    this.scene =
      index.view.nodes.length > 0
        ? sceneOf(index.view, new Ruler(this.theme.font), viewport.room, { before, pinned })
        : undefined;
    this.paint();
    if (before && pinned !== undefined) this.slideFrom(before, pinned);
    else if (!viewport.isMoved) this.frame();
    this.heads.place(this.scene, graph.zoom(), graph.pan());
  }

  clear(): void {
    [this.index, this.scene] = [undefined, undefined];
    this.paint();
  }

  /** Changes the marks that are named, and leaves the others. */
  mark(items: MarkedItems): void {
    const marks = (this.marks = new Marks(Object.assign(this.marked, items), this.index));
    this.graph.batch(() => {
      for (const part of this.graph.elements("[owner]")) {
        const classes = marks.of(part.data("owner") as string, part.hasClass("edge-label") || part.isEdge());
        for (const [name, isOn] of Object.entries(classes)) setClass(part, name, isOn);
      }
    });
    this.catchUp();
  }

  reveal(item: Item): void {
    const box = this.scene?.layout.nodes.get(isEdge(item) ? item.from : item.id);
    if (box) this.viewport.reveal(box);
  }

  fit(): void {
    this.viewport.isMoved = true;
    if (this.scene) this.viewport.frame(this.scene.bounds);
  }

  private paint(): void {
    const { graph, scene, theme } = this;
    const large = scene && scene.shapes.length + scene.links.length > MOST_ELEMENTS ? scene : undefined;
    this.marks = new Marks(this.marked, this.index);
    graph.batch(() => {
      graph.stop(true, true).elements().remove();
      if (scene && !large) graph.add(elementsOf(scene, theme, this.marks));
    });
    const shapes = large?.shapes.filter(({ role }) => role !== "frame");
    this.inSight = shapes && new ShapesInSight(graph, shapes, theme);
    this.backdrop.show(large);
    this.catchUp();
  }

  /** Of a large scene only what is in sight is drawn. That is done once, after all the changes of one event. */
  private catchUp(): void {
    if (this.isCatchingUp || !this.inSight) return;
    this.isCatchingUp = true;
    queueMicrotask(() => {
      this.isCatchingUp = false;
      const { x1: x, y1: y, w: width, h: height } = this.graph.extent();
      this.inSight?.add({ x, y, width, height }, this.marks);
      this.backdrop.paint({ x, y, width, height }, this.graph.zoom(), this.marks, this.theme);
    });
  }

  private frame(): void {
    if (!this.scene) return;
    const { bounds, layout } = this.scene;
    const first = this.index!.firstNode!;
    const box = layout.nodes.get(first.id)!;
    this.viewport.frame(
      bounds,
      first.isSubject || layout.flow === "x" ? centreOf(box) : { ...centreOf(bounds), y: bounds.y },
      // A flow is read from the top, and there the details do not cover it.
      layout.flow === "steps",
    );
  }

  private resized(): void {
    const width = this.graph.width();
    if (!this.scene || this.viewport.isMoved || width === 0) return;
    // The details take room from the graph, and the node that was just clicked should stay under the pointer.
    if (this.marked.chosen) this.reveal(this.marked.chosen);
    else if (Math.abs(width - this.laidOutFor) > width / 5) this.draw(this.index!);
    else this.frame();
  }

  /** Keeps the pinned node where it was, and then scrolls no further than it takes to show what it brought in. */
  private slideFrom(before: Scene, pinned: string): void {
    const { graph, viewport } = this;
    const { nodes } = this.scene!.layout;
    const [old, now] = [before.layout.nodes.get(pinned), nodes.get(pinned)] as [Box?, Box?];
    if (!old || !now) return;
    const shift = { x: now.x - old.x, y: now.y - old.y };
    viewport.panBy({ x: -shift.x * graph.zoom(), y: -shift.y * graph.zoom() });
    const brought = [...nodes].filter(([id]) => !before.layout.nodes.has(id)).map(([, box]) => box);
    const { x, width } = boundsOf([now, ...brought]);
    const scroll = viewport.distanceTo({ ...now, x, width });
    const isStill =
      matchMedia("(prefers-reduced-motion: reduce)").matches || document.body.matches(".vscode-reduce-motion");
    if (isStill || this.inSight) return viewport.panBy(scroll);
    graph.animate({ panBy: scroll, duration: SLIDE_MS });
    for (const shape of before.shapes) {
      const node = graph.getElementById(shape.id);
      if (node.empty()) continue;
      const [start, position]: [Point, Point] = [centreOf(shape), { ...node.position() }];
      node.position({ x: start.x + shift.x, y: start.y + shift.y }).animate({ position, duration: SLIDE_MS });
    }
  }
}

/** Cytoscape styles an element anew after each toggle, even one that changes nothing. */
function setClass(part: SingularElementArgument, name: string, isOn: boolean): void {
  if (part.hasClass(name) !== isOn) part.toggleClass(name, isOn);
}
