/**
 * What runs from one place, as a tree in the order of the source. It is grown level by level, so that a limit cuts the
 * deepest calls and not the last ones, and a symbol shows its calls once, where it is nearest.
 */
import type { GraphSymbol } from "../model/graph";
import type { SymbolId } from "../model/ids";
import { type CallEdge, callEdgesFrom, type CallFilter } from "./call-edges";
import { callTargetsOf } from "./members";
import type { Project } from "./project";

export interface FlowStep {
  symbol: GraphSymbol;
  /** How its caller reaches it. The first step has none. */
  edge?: CallEdge;
  steps: FlowStep[];
  /** Its calls are shown at another step. */
  isRepeat?: true;
  /** How many of its calls a limit left out. */
  hidden?: number;
}

export interface FlowOptions extends CallFilter {
  depth: number;
  maxSteps: number;
}

export interface Flow {
  root: FlowStep;
  /** Each step once, the nearest first. */
  steps: FlowStep[];
  guessesLeftOut: number;
}

export function flowFrom(project: Project, start: GraphSymbol, options: FlowOptions): Flow {
  const { graph } = project;
  const root: FlowStep = { symbol: start, steps: [] };
  const flow: Flow = { root, steps: [root], guessesLeftOut: 0 };
  const handlers = new Set(graph.entryPoints().map(({ handler }) => handler));
  const isInTests = (id: SymbolId): boolean => graph.file(graph.symbol(id)!.file)!.isTest;
  // A trace joins all requests, so in it a middleware or a decorator's wrapper calls every view, and a mock its test.
  const belongs = (edge: CallEdge): boolean =>
    edge.to !== edge.from && (edge.static || !handlers.has(edge.to)) && (!isInTests(edge.to) || isInTests(start.id));
  const depths = new Map([[root, 0]]);
  // A dependency is the route's and its handler's at once, and runs once.
  const ranBefore = new Map<FlowStep, Set<string>>();
  const opened = new Set<string>();
  for (const step of flow.steps) {
    const found = callTargetsOf(graph, step.symbol).map((id) => callEdgesFrom(project, id, options));
    const around = ranBefore.get(step);
    const edges = found.flatMap((each) =>
      each.edges.filter((edge) => belongs(edge) && !(edge.channel && around?.has(edge.to)) && !onlyDefines(step, edge)),
    );
    edges.sort(inSourceOrder);
    if (edges.length === 0) continue;
    if (opened.size === opened.add(step.symbol.id).size) {
      step.isRepeat = true;
      continue;
    }
    const room = depths.get(step)! < options.depth ? options.maxSteps - flow.steps.length : 0;
    if (edges.length > room) step.hidden = edges.length - room;
    if (room > 0) flow.guessesLeftOut += found.reduce((sum, each) => sum + each.guessesLeftOut, 0);
    step.steps = edges.slice(0, room).map((edge) => ({ symbol: graph.symbol(edge.to)!, edge, steps: [] }));
    const middleware = new Set(edges.flatMap(({ to, channel }) => (channel === "middleware" ? to : [])));
    for (const next of step.steps) {
      depths.set(next, depths.get(step)! + 1);
      ranBefore.set(next, middleware);
    }
    flow.steps.push(...step.steps);
  }
  return flow;
}

/** A class hands its methods to their decorators once, as it is defined, and not when it serves a request. */
function onlyDefines({ symbol }: FlowStep, { channel }: CallEdge): boolean {
  return symbol.kind === "class" && channel === "decorator";
}

/** A route names its middleware and its handler in one place, and the handler runs last. */
function inSourceOrder(a: CallEdge, b: CallEdge): number {
  const [first, second] = [a.sites[0]!, b.sites[0]!];
  const isLate = ({ channel }: CallEdge): number => Number(channel !== "middleware");
  return (
    isLate(a) - isLate(b) ||
    (first.line ?? Number.MAX_VALUE) - (second.line ?? Number.MAX_VALUE) ||
    (first.column ?? 0) - (second.column ?? 0)
  );
}
