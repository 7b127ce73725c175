import { Graph, graphlib, layout } from "@dagrejs/dagre";
import { groupBy } from "../../src/model/collections";
import type { GraphView } from "../view-model";
import { lookOf } from "./edge-look";

export const NODE_HEIGHT = 24;
export const GROUP_PADDING = 6;
const ROW_HEIGHT = 29;
const GROUP_TITLE_HEIGHT = 18;

/** Room for the longest label of an edge, and for a wide fan of edges to spread out. */
function columnGap({ edges }: GraphView, widthOf: (text: string) => number): number {
  const labels = new Set(edges.map((edge) => lookOf(edge).label));
  return Math.max(0, ...[...labels].map(widthOf)) + 52 + Math.min(edges.length, 60);
}

/** Its centre and its width. */
export interface Box {
  x: number;
  y: number;
  width: number;
}

/**
 * Stacks the nodes of each group and lays the stacks out from left to right, in the direction of the edges.
 * Dagre sees one node for each stack: that is far quicker than its nested layout, and leaves no holes in the boxes.
 */
export function layOut(view: GraphView, widthOf: (text: string) => number): Map<string, Box> {
  const stacks = [...groupBy(view.nodes, (node) => node.group.id).values()].map((nodes, index) => ({
    id: String(index),
    nodes,
    width: Math.max(widthOf(nodes[0]!.group.label) * 0.9, ...nodes.map((node) => widthOf(node.label) + 22)),
    height: nodes.length * ROW_HEIGHT + GROUP_TITLE_HEIGHT + 2 * GROUP_PADDING,
  }));
  const stackOf = new Map(stacks.flatMap((stack) => stack.nodes.map((node) => [node.id, stack.id])));
  const outline = new Graph().setGraph({ rankdir: "LR", ranksep: columnGap(view, widthOf), nodesep: 8, edgesep: 4 });
  for (const { id, width, height } of stacks) outline.setNode(id, { width, height });
  for (const edge of view.edges) {
    const [from, to] = [stackOf.get(edge.from)!, stackOf.get(edge.to)!];
    if (from !== to) outline.setEdge(from, to, {});
  }
  // An edge that closes a loop swings below its row, and needs room there.
  if (!graphlib.alg.isAcyclic(outline)) outline.graph().nodesep = 40;
  layout(outline);
  const centreOf = (id: string): { x: number; y: number } => outline.node(id);

  const boxes = new Map<string, Box>();
  const columns = groupBy(stacks, (stack) => Math.round(centreOf(stack.id).x));
  for (const [x, column] of columns) {
    // With one width for a column, edges leave it along one line and pass behind none of its boxes.
    const width = Math.max(...column.map((stack) => stack.width));
    for (const { id, nodes } of column) {
      const top = centreOf(id).y - ((nodes.length - 1) * ROW_HEIGHT) / 2;
      nodes.forEach((node, row) => boxes.set(node.id, { x, y: top + row * ROW_HEIGHT, width }));
    }
  }
  return boxes;
}
