import cytoscape, { type Core, type EventObject, type NodeSingular, type SingularElementArgument } from "cytoscape";
import { element } from "../support/dom";
import { onThemeChange, readTheme, type Theme } from "../support/theme";
import { elementsOf, graphStyle } from "./graph-style";
import { LaneHeads } from "./lane-heads";
import { boundsOf, type Box, centreOf, type Point } from "./scene/geometry";
import { type Scene, sceneOf } from "./scene/scene";
import { Ruler } from "./scene/text";
import { isEdge, type Item, keyOf, type ViewIndex } from "./view-index";
import { Viewport } from "./viewport";

const SLIDE_MS = 180;
const MOST_SLIDING_SHAPES = 250;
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
  private index: ViewIndex | undefined;
  private marks: { chosen?: Item; pointed?: Item; found?: Item[] } = {};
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

    const itemOf = ({ target }: EventObject): Item | undefined =>
      this.index?.get((target as NodeSingular).data("owner") as string);
    // A toggle redraws the graph, so what lies under the pointer a moment later was not what the user meant.
    let isToggling = false;
    // Cytoscape takes any two quick clicks for a double click, wherever they land.
    let [lastTapped, isRepeated]: [unknown, boolean] = [undefined, false];
    graph.on("tap", (event) => {
      const item = itemOf(event);
      [lastTapped, isRepeated] = [event.target, event.target === lastTapped];
      isToggling =
        item !== undefined &&
        !isEdge(item) &&
        (item.kind === "more" || (event.target as NodeSingular).hasClass("toggle"));
      if (!isToggling) listener.press(item);
      else if (event.originalEvent.detail < 2) listener.toggle(keyOf(item!));
    });
    graph.on("onetap", (event) => isToggling || listener.click(itemOf(event)));
    graph.on(
      "dbltap",
      "node, edge",
      (event) => isToggling || listener[isRepeated ? "doubleClick" : "click"](itemOf(event)!),
    );
    const point = (pointed: Item | undefined): void => {
      container.classList.toggle("pointing", pointed !== undefined);
      this.mark({ pointed });
      listener.point(pointed);
    };
    graph.on("mouseover", "node, edge", (event) => point(itemOf(event)));
    graph.on("mouseout", "node, edge", () => point(undefined));
    container.addEventListener("mouseleave", () => point(undefined));
  }

  /** With `inPlace` it is the view that is on screen, expanded or updated, and the user keeps their place. */
  draw(index: ViewIndex, inPlace = false, pinned?: string): void {
    const { graph, viewport } = this;
    const before = inPlace ? this.scene : undefined;
    [this.index, this.scene, this.marks.pointed] = [index, undefined, undefined];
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
  mark(marks: GraphCanvas["marks"]): void {
    const { chosen, pointed, found } = Object.assign(this.marks, marks);
    const around = (item?: Item): Item[] => (!item ? [] : isEdge(item) ? [item] : (this.index?.edgesAt(item.id) ?? []));
    const keys = (items: (Item | undefined)[]): Set<string> =>
      new Set(items.flatMap((item) => (item ? keyOf(item) : [])));
    const sets = {
      lit: keys([chosen, pointed].flatMap(around)),
      chosen: keys([chosen]),
      pointed: keys([pointed]),
      found: keys(found ?? []),
    };
    this.graph.batch(() => {
      for (const part of this.graph.elements("[owner]")) {
        const owner = part.data("owner") as string;
        const isOfEdge = part.hasClass("edge-label") || part.isEdge();
        const isFaded = isOfEdge
          ? (sets.lit.size > 0 || found) && !sets.lit.has(owner)
          : found && !sets.found.has(owner);
        setClass(part, "faded", Boolean(isFaded));
        for (const [name, members] of Object.entries(sets)) setClass(part, name, members.has(owner));
      }
    });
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
    this.graph.batch(() => {
      this.graph.stop(true, true).elements().remove();
      if (this.scene) this.graph.add(elementsOf(this.scene, this.theme));
      this.mark({});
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
    if (this.marks.chosen) this.reveal(this.marks.chosen);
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
    if (isStill || this.scene!.shapes.length > MOST_SLIDING_SHAPES) return viewport.panBy(scroll);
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
