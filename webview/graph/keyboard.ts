import type { ViewNode } from "../view-model";
import type { Actions } from "./actions";
import type { GraphCanvas } from "./graph-canvas";
import { centreOf } from "./scene/geometry";
import type { Layout } from "./scene/layout";
import { isEdge, type Item, type ViewIndex } from "./view-index";

export const KEY_HELP = [
  ["Arrows", "Move between nodes, or the cells of a matrix"],
  ["Enter", "Go to the code, or into a part of a map"],
  ["Space", "Expand or collapse"],
  ["E, Shift+E", "Step through the node's edges"],
  ["C", "Centre on the node"],
  ["U", "Up one level of a map"],
  ["Alt+Left, Alt+Right", "Back, forward"],
  ["/", "Find in the view"],
  ["L", "List or graph. In the list, Space shows the details"],
  ["+, -, 0", "Zoom in, out, to fit"],
  ["Escape", "Select nothing"],
] as const;

const ARROWS: Record<string, ["x" | "y", -1 | 1]> = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowUp: ["y", -1],
  ArrowDown: ["y", 1],
};

/** Within a lane the next node. Into the next lane the nearest that it has an edge with, or else the nearest. A flow is walked as a tree. */
function neighbour(index: ViewIndex, { nodes, flow }: Layout, id: string, [axis, sign]: ["x" | "y", number]): string {
  if (flow === "steps") {
    const steps = index.view.nodes;
    if (axis === "y") return steps[steps.indexOf(index.node(id)) + sign]?.id ?? id;
    return (sign < 0 ? index.node(id).anchor : steps.find(({ anchor }) => anchor === id)?.id) ?? id;
  }
  const own = nodes.get(id)!;
  const across = flow === "x" ? "y" : "x";
  const offset = (other: string): number => centreOf(nodes.get(other)!)[across] - centreOf(own)[across];
  const inLane = [...nodes.keys()].filter((other) => nodes.get(other)!.lane === own.lane + (axis === flow ? sign : 0));
  const linked = inLane.filter((other) => index.edgesAt(id).some(({ from, to }) => from === other || to === other));
  const candidates =
    axis !== flow ? inLane.filter((other) => offset(other) * sign > 0) : linked.length > 0 ? linked : inLane;
  return candidates.sort((a, b) => Math.abs(offset(a)) - Math.abs(offset(b)))[0] ?? id;
}

export interface KeyContext {
  index?: ViewIndex;
  selected?: Item;
  canvas: GraphCanvas;
  search: HTMLElement;
}

/** The keys of the whole page, and those of the graph while it has the focus. */
export function listenToKeys(page: HTMLElement, graph: HTMLElement, actions: Actions, context: () => KeyContext): void {
  /** The node whose edges are being stepped through. */
  let origin: string | undefined;

  function graphKeys({ index, selected, canvas }: KeyContext): Record<string, () => unknown> {
    if (!index || !canvas.scene) return {};
    const { layout } = canvas.scene;
    const endOf = (from: string, to: string): string => (origin === to ? to : from);
    const node: ViewNode = !selected
      ? index.firstNode!
      : isEdge(selected)
        ? index.node(endOf(selected.from, selected.to))
        : selected;
    const stepThroughEdges = (direction: number) => (): void => {
      const ring = [node, ...index.edgesAt((origin = node.id))];
      actions.select(ring.at((ring.indexOf(selected ?? node) + direction) % ring.length));
    };
    const moves = Object.entries(ARROWS).map(([key, arrow]): [string, () => void] => [
      key,
      () => actions.select(selected ? index.node(neighbour(index, layout, node.id, arrow)) : node),
    ]);
    return {
      ...Object.fromEntries(moves),
      Enter: () => actions.activate(selected ?? node),
      " ": () => node.toggle && actions.toggle(node),
      e: stepThroughEdges(1),
      E: stepThroughEdges(-1),
      c: () => node.centre && actions.centre(node.centre),
      "+": () => canvas.viewport.zoomBy(1.2),
      "=": () => canvas.viewport.zoomBy(1.2),
      "-": () => canvas.viewport.zoomBy(1 / 1.2),
      0: () => actions.fit(),
    };
  }

  function pageKeys({ index, search }: KeyContext): Record<string, () => unknown> {
    const above = index?.view.trail?.at(-2)?.request;
    return {
      "Alt+ArrowLeft": () => actions.step(-1),
      "Alt+ArrowRight": () => actions.step(1),
      "Control+f": () => search.focus(),
      "/": () => search.focus(),
      l: () => actions.switchForm(),
      u: () => above && actions.centre(above),
      Escape: () => {
        actions.select(undefined);
        actions.focus();
      },
    };
  }

  page.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (target.matches("input, select") || page.querySelector(":popover-open")) return;
    const name = `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.altKey ? "Alt+" : ""}${event.key}`;
    const run = { ...pageKeys(context()), ...(target === graph && graphKeys(context())) }[name];
    if (!run) return;
    // The editor would otherwise run its own command for the key as well.
    event.stopPropagation();
    event.preventDefault();
    run();
  });
}
