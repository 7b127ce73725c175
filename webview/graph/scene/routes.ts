import { appendTo } from "../../../src/model/collections";
import type { ViewEdge } from "../../view-model";
import { between, type Box, centreOf, clamp, type Point } from "./geometry";
import type { Lane, Layout } from "./layout";

const CLEARANCE = 7;
const WIDEST_PORT_STEP = 18;

/** A curve from the first point to the last. Those between are the control points of a chain of quadratic curves. */
export interface Route {
  points: Point[];
  /** The middles of its straight ends that it shares with no other edge, where a label is unambiguous. */
  ownEnds: Point[];
}

/** Each piece of the curve as start, control point and end. */
export function piecesOf(points: Point[]): [Point, Point, Point][] {
  const controls = points.slice(1, -1);
  return controls.map((control, index) => [
    index === 0 ? points[0]! : between(controls[index - 1]!, control),
    control,
    index === controls.length - 1 ? points.at(-1)! : between(control, controls[index + 1]!),
  ]);
}

/** Where an edge meets a node: on which side, and how far across. */
interface Port {
  node: string;
  other: string;
  side: number;
  across: number;
  isAlone: boolean;
  isAgainstFlow: boolean;
}

/** Leads edges from lane to lane, through the gaps between the boxes that are in their way. */
export class Router {
  private readonly ports = new Map<ViewEdge, [Port, Port]>();
  private readonly passages = new Map<string, number>();
  private readonly across: "x" | "y";

  constructor(
    private readonly layout: Layout & { flow: "x" | "y" },
    edges: ViewEdge[],
  ) {
    this.across = layout.flow === "x" ? "y" : "x";
    const sides = new Map<string, Port[]>();
    for (const edge of edges) {
      const [from, to] = [layout.nodes.get(edge.from)!.lane, layout.nodes.get(edge.to)!.lane];
      const portAt = (node: string, other: string, towards: number): Port => {
        const side = Math.sign(towards) || layout.lanes[from]!.loopSide;
        const port = { node, other, side, across: this.middleOf(node), isAlone: true, isAgainstFlow: to <= from };
        appendTo(sides, `${side} ${Boolean(edge.isMinor)} ${node}`, port);
        return port;
      };
      this.ports.set(edge, [portAt(edge.from, edge.to, to - from), portAt(edge.to, edge.from, from - to)]);
    }
    for (const ports of sides.values()) this.spreadPorts(ports);
  }

  routeOf(edge: ViewEdge): Route {
    const { lanes, nodes } = this.layout;
    const [start, end] = this.ports.get(edge)!;
    const [first, last] = [nodes.get(edge.from)!.lane, nodes.get(edge.to)!.lane];
    const border = (lane: number, side: number): number => lanes[lane]![side > 0 ? "to" : "from"];
    if (first === last) {
      const shift = edge.from === edge.to && start.across === end.across ? -12 : 0;
      const tip = border(first, start.side) + start.side * clamp(Math.abs(start.across - end.across) / 8, 12, 22);
      const points = [
        this.at(start, shift),
        this.point(tip, start.across + shift),
        this.point(tip, end.across),
        this.at(end),
      ];
      return { points, ownEnds: [] };
    }
    const { side } = start;
    const points = [this.at(start), this.point(border(first, side), start.across)];
    let across = start.across;
    for (let lane = first + side; lane !== last + side; lane += side) {
      const [leaves, enters] = [border(lane - side, side), border(lane, -side)];
      const straight = across + (end.across - across) / (Math.abs(last - lane) + 1);
      const next = lane === last ? end.across : this.passage(lane, straight);
      const reach = (enters - leaves) * 0.35;
      points.push(this.point(leaves + reach, across), this.point(enters - reach, next), this.point(enters, next));
      if (lane !== last) points.push(this.point(border(lane, side), next));
      across = next;
    }
    points.push(this.at(end));
    const ownEnds = [
      ...(start.isAlone ? [between(points[0]!, points[1]!, 0.6)] : []),
      ...(end.isAlone ? [between(points.at(-1)!, points.at(-2)!, 0.62)] : []),
    ];
    // A control point as near to the end as the arrowhead is long would turn the line back on itself.
    if (Math.abs(points.at(-1)![this.layout.flow] - points.at(-2)![this.layout.flow]) < 14) points.splice(-2, 1);
    return { points, ownEnds };
  }

  /** A row's node is wide enough to give each edge its own port. In a column, edges with the flow share one. */
  private spreadPorts(ports: Port[]): void {
    const { width } = this.layout.nodes.get(ports[0]!.node)!;
    const step = Math.min(WIDEST_PORT_STEP, (width - 2 * CLEARANCE) / ports.length);
    ports.sort((a, b) => this.middleOf(a.other) - this.middleOf(b.other));
    ports.forEach((port, index) => {
      port.isAlone = ports.length === 1;
      if (this.layout.flow === "y") port.across += (index - (ports.length - 1) / 2) * step;
      else if (port.isAgainstFlow) port.across += 7;
    });
  }

  /** The free place in a lane that is nearest to the wanted one. Edges that share a gap keep a little apart. */
  private passage(index: number, wanted: number): number {
    const { obstacles }: Lane = this.layout.lanes[index]!;
    const extent = (box: Box): [number, number] => [
      box[this.across] - CLEARANCE,
      box[this.across] + (this.across === "x" ? box.width : box.height) + CLEARANCE,
    ];
    const blocked = obstacles.map(extent).find(([low, high]) => low < wanted && wanted < high);
    if (!blocked) return wanted;
    const isLow = wanted - blocked[0] < blocked[1] - wanted;
    const key = `${index} ${blocked[isLow ? 0 : 1]}`;
    const earlier = this.passages.get(key) ?? 0;
    this.passages.set(key, earlier + 1);
    if (this.across === "y") return isLow ? blocked[0] + CLEARANCE / 2 : blocked[1] - CLEARANCE / 2;
    return isLow ? blocked[0] - (earlier % 3) * 4 : blocked[1] + (earlier % 3) * 4;
  }

  private middleOf(id: string): number {
    return centreOf(this.layout.nodes.get(id)!)[this.across];
  }

  private point(along: number, across: number): Point {
    return this.layout.flow === "x" ? { x: along, y: across } : { x: across, y: along };
  }

  private at({ node, side, across }: Port, shift = 0): Point {
    const box = this.layout.nodes.get(node)!;
    const length = this.layout.flow === "x" ? box.width : box.height;
    return this.point(box[this.layout.flow] + (side > 0 ? length : 0), across + shift);
  }
}
