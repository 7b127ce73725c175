import cytoscape, { type Core, type ElementDefinition, type SingularElementArgument } from "cytoscape";
import { groupBy } from "../../src/model/collections";
import { onThemeChange, readTheme } from "../support/theme";
import type { GraphView, SourcePlace, ViewEdge } from "../view-model";
import { describeEdge, lookOf } from "./edge-look";
import { type Route, routeBetween } from "./edge-route";
import { FONT_SIZE, graphStyle } from "./graph-style";
import { layOut } from "./layout";

const MARGIN = 24;
/** Below this the labels cannot be read, so a large graph starts at its subject instead of whole. */
const SMALLEST_FIRST_ZOOM = 0.75;
const LARGEST_FIRST_ZOOM = 1.25;
const LONGEST_LABEL = 44;

export interface CanvasListener {
  open(places: SourcePlace[]): void;
  /** What is under the pointer, or nothing. */
  point(detail: string | undefined): void;
}

function shorten(label: string): string {
  const half = LONGEST_LABEL / 2;
  return label.length <= LONGEST_LABEL ? label : `${label.slice(0, half - 1)}…${label.slice(-half)}`;
}

function elementsOf(view: GraphView): ElementDefinition[] {
  const context = new OffscreenCanvas(1, 1).getContext("2d")!;
  context.font = `bold ${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  const widthOf = (text: string): number => context.measureText(shorten(text)).width * 0.92;
  const boxes = layOut(view, widthOf);
  const [leaving, arriving] = [groupBy(view.edges, (edge) => edge.from), groupBy(view.edges, (edge) => edge.to)];
  const routeOf = (edge: ViewEdge): Route => {
    const [fanOut, fanIn] = [leaving.get(edge.from)!.length, arriving.get(edge.to)!.length];
    const at = fanOut === 1 && fanIn > 1 ? "source" : fanIn === 1 && fanOut > 1 ? "target" : "middle";
    return routeBetween(boxes.get(edge.from)!, boxes.get(edge.to)!, { at, width: widthOf(lookOf(edge).label) + 14 });
  };
  const labels = new Map(view.nodes.map((node) => [node.id, node.label]));
  const groups = new Map(view.nodes.map(({ group }) => [`group ${group.id}`, shorten(group.label)]));
  return [
    ...[...groups].map(([id, label]) => ({ data: { id, label }, classes: "group" })),
    ...view.nodes.map(({ id, label, group, place, detail, isSubject, isTest }) => {
      const { x, y, width } = boxes.get(id)!;
      return {
        data: { id, parent: `group ${group.id}`, label: shorten(label), width, places: [place], detail },
        position: { x, y },
        classes: ["symbol", ...(isTest ? ["test"] : []), ...(isSubject ? ["subject"] : [])],
      };
    }),
    ...view.edges.map((edge) => ({
      data: {
        source: edge.from,
        target: edge.to,
        look: lookOf(edge),
        places: edge.sites,
        detail: describeEdge(edge, labels.get(edge.from)!, labels.get(edge.to)!),
        ...(edge.from === edge.to ? {} : routeOf(edge)),
      },
    })),
  ];
}

export class GraphCanvas {
  private readonly graph: Core;
  /** Once the user has panned or zoomed, a resize leaves the viewport alone. */
  private moved = false;

  constructor(container: HTMLElement, listener: CanvasListener) {
    const graph = (this.graph = cytoscape({
      container,
      style: graphStyle(readTheme()),
      minZoom: 0.05,
      maxZoom: 3,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    }));
    onThemeChange(() => graph.style(graphStyle(readTheme())));
    graph.on("dragpan scrollzoom pinchzoom", () => (this.moved = true));
    graph.on("resize", () => this.moved || this.frame());
    graph.on("tap", ".symbol, edge", ({ target }) => listener.open(target.data("places") as SourcePlace[]));
    graph.on("mouseover mouseout", ".symbol, edge", (event) => {
      const target = event.target as SingularElementArgument;
      const entered = event.type === "mouseover";
      target.union(target.isNode() ? target.connectedEdges() : target).toggleClass("pointed", entered);
      container.classList.toggle("pointing", entered);
      listener.point(entered ? (target.data("detail") as string) : undefined);
    });
  }

  /** `isUpdate` says that it is the same view after a change to the code, so the user keeps their place. */
  draw(view: GraphView, isUpdate: boolean): void {
    this.graph.batch(() => {
      this.graph.elements().remove();
      this.graph.add(elementsOf(view));
    });
    this.moved &&= isUpdate;
    this.graph.resize();
  }

  fit(): void {
    this.moved = true;
    this.graph.fit(undefined, MARGIN);
  }

  private frame(): void {
    const { graph } = this;
    if (graph.elements().empty()) return;
    const whole = graph.elements().boundingBox();
    const [width, height] = [graph.width() - 2 * MARGIN, graph.height() - 2 * MARGIN];
    const zoom = Math.max(SMALLEST_FIRST_ZOOM, Math.min(LARGEST_FIRST_ZOOM, width / whole.w, height / whole.h));
    const subject = graph.nodes(".subject");
    const focus = subject.empty() ? { x: whole.x1, y: whole.y1 } : subject[0]!.position();
    // Along each axis: centre all of it if it fits, else get as near to the subject as its edges allow.
    const centre = (low: number, high: number, wanted: number, room: number): number => {
      const half = room / zoom / 2;
      return high - low <= 2 * half ? (low + high) / 2 : Math.min(Math.max(wanted, low + half), high - half);
    };
    const x = graph.width() / 2 - zoom * centre(whole.x1, whole.x2, focus.x, width);
    const y = graph.height() / 2 - zoom * centre(whole.y1, whole.y2, focus.y, height);
    graph.viewport({ zoom, pan: { x, y } });
  }
}
