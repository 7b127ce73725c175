/**
 * What runs from one place, as a tree in the order of the source. It is grown level by level, so that a limit cuts the
 * deepest calls and not the last ones, and a symbol shows its calls once, where it is nearest.
 */
import { groupBy } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import type { SymbolId } from "../../model/ids";
import type { KeyUse } from "../../model/wiring";
import { type CallEdge, type CallFilter, fuseCalls } from "../call-edges";
import { callTargetsOf } from "../members";
import type { Project } from "../project";
import { Wrappers } from "../wrappers";
import { Sightings } from "./sightings";

export interface FlowStep {
  symbol: GraphSymbol;
  /** How its caller reaches it. The first step has none. */
  edge?: CallEdge;
  steps: FlowStep[];
  /** The hooks of what it hands to outside code, which nothing shows to run. */
  hooks: CallEdge[];
  /** What it asks of a database. */
  queries: KeyUse[];
  /** Its calls are shown at another step. */
  isRepeat?: true;
  /** How many of its calls a limit left out. */
  hidden?: number;
}

export interface FlowOptions extends CallFilter {
  depth: number;
  maxSteps: number;
  /** Shows only what this test ran. */
  test?: string;
}

export interface Flow {
  root: FlowStep;
  /** Each step once, the nearest first. */
  steps: FlowStep[];
  guessesLeftOut: number;
}

/** The calls of each step of one flow. */
class FlowCalls {
  guessesLeftOut = 0;
  private readonly sightings: Sightings;
  private readonly wrappers: Wrappers;
  private readonly queries: Map<string, KeyUse[]>;
  private middleware?: Map<string, readonly string[] | undefined>;

  constructor(
    private readonly project: Project,
    private readonly start: GraphSymbol,
    private readonly options: CallFilter & { test?: string },
  ) {
    this.sightings = new Sightings(project, start, options.test);
    this.wrappers = new Wrappers(project.graph);
    const queries = project.graph.keyUses().filter(({ channel }) => channel === "database");
    this.queries = groupBy(queries, ({ from }) => from);
  }

  /** @param above The steps that lead to it, the nearest last. */
  at(step: FlowStep, above: readonly FlowStep[]): Pick<FlowStep, "hooks" | "queries"> & { edges: CallEdge[] } {
    const { graph } = this.project;
    const { symbol, edge: arrival } = step;
    const route = [...above, step].findLast((each) => each.symbol.kind === "route")?.symbol;
    const isHandler = above.at(-1)?.symbol.kind === "route" && arrival?.channel === "http";
    const seen = this.sightings.under(route);
    const found = callTargetsOf(graph, symbol).map((id) =>
      fuseCalls(graph.edgesFrom(id, "calls"), seen.callsFrom(id, isHandler && id === symbol.id), this.options),
    );
    this.guessesLeftOut += found.reduce((sum, each) => sum + each.guessesLeftOut, 0);
    // A dependency is the route's and its handler's at once, and runs once.
    const ranBefore = new Set(
      above.at(-1)?.steps.flatMap(({ edge }) => (edge!.channel === "middleware" ? edge!.to : [])),
    );
    // A decorator's wrapper calls all that it wraps, which is drawn where the source calls it.
    const named = new Set(above.flatMap(({ steps }) => steps.flatMap(({ edge }) => (edge!.static ? edge!.to : []))));
    const isWrapper = arrival?.static === false && graph.symbol(symbol.parent ?? "")?.kind === "function";
    const passesOnToAny = (): boolean => !arrival || this.wrappers.passesOn(arrival) || this.wrappers.isForAny(arrival);
    // A class's body runs as it is defined. Only where a framework is given the class are its hooks what runs.
    const isServing = symbol.kind === "class" && (isHandler || !arrival);
    const isOfBody = ({ from, channel, static: isPredicted }: CallEdge): boolean =>
      symbol.kind === "class" && from === symbol.id && isPredicted && (channel === "decorator" || !isServing);
    const all = found
      .flatMap((each) => each.edges)
      .filter((edge) => edge.to !== edge.from && (!this.isInTests(edge.to) || this.isInTests(this.start.id)))
      .filter((edge) => !(edge.channel && ranBefore.has(edge.to)) && !isOfBody(edge))
      .filter((edge) => edge.static || !(isWrapper && named.has(edge.to)))
      .filter((edge) => !(edge.static && this.wrappers.passesOn(edge)) || passesOnToAny())
      .filter((edge) => !arrival || !this.wrappers.servesRoute(edge))
      .filter((edge) => seen.allows(edge))
      .sort(inOrderOfRunning(symbol === route ? this.middlewareOf(route) : []));
    // A framework's rule may know that a method, such as a view's action, goes on to a hook.
    const isKnownToRun = ({ from, evidence }: CallEdge): boolean =>
      isServing || (evidence === "exact" && graph.symbol(from)!.kind === "method");
    const mayOnlyRun = (edge: CallEdge): boolean =>
      edge.channel === "hook" && !edge.runtime && (!isKnownToRun(edge) || seen.rulesOut(edge.to));
    const queries = this.options.provenance === "runtime" ? [] : (this.queries.get(symbol.id) ?? []);
    return {
      edges: all.filter((edge) => !mayOnlyRun(edge)),
      hooks: this.options.test ? [] : all.filter(mayOnlyRun),
      queries: oncePerLine(queries.filter(({ file, line }) => seen.ranLine(file, line))),
    };
  }

  private middlewareOf(route: GraphSymbol): readonly string[] {
    this.middleware ??= new Map(this.project.graph.entryPoints().map(({ id, through }) => [id, through]));
    return this.middleware.get(route.id) ?? [];
  }

  private isInTests(id: SymbolId): boolean {
    const { graph } = this.project;
    return graph.file(graph.symbol(id)!.file)!.isTest;
  }
}

function stepTo({ graph }: Project, edge: CallEdge): FlowStep {
  return { symbol: graph.symbol(edge.to)!, edge, steps: [], hooks: [], queries: [] };
}

export function flowFrom(project: Project, start: GraphSymbol, options: FlowOptions): Flow {
  const calls = new FlowCalls(project, start, options);
  const root: FlowStep = { symbol: start, steps: [], hooks: [], queries: [] };
  const ways = new Map<FlowStep, FlowStep[]>([[root, []]]);
  const opened = new Set<string>();
  let guessesLeftOut = 0;
  for (const [step, above] of ways) {
    const before = calls.guessesLeftOut;
    const { edges, hooks, queries } = calls.at(step, above);
    if (edges.length + hooks.length + queries.length === 0) continue;
    if (opened.size === opened.add(step.symbol.id).size) {
      if (edges.length + queries.length > 0) step.isRepeat = true;
      continue;
    }
    const room = above.length < options.depth ? options.maxSteps - ways.size : 0;
    if (edges.length > room) step.hidden = edges.length - room;
    if (room > 0) guessesLeftOut += calls.guessesLeftOut - before;
    Object.assign(step, { steps: edges.slice(0, room).map((edge) => stepTo(project, edge)), hooks, queries });
    for (const next of step.steps) ways.set(next, [...above, step]);
  }
  return { root, steps: [...ways.keys()], guessesLeftOut };
}

/** Of a chain such as `filter(…).delete()`, the last call says what is done. */
function oncePerLine(queries: KeyUse[]): KeyUse[] {
  const inOrder = queries.toSorted((a, b) => a.line - b.line || a.column - b.column);
  return [...new Map(inOrder.map((query) => [`${query.line} ${query.key.split(".")[0]}`, query])).values()];
}

/** A route names its middleware and its handler in one place, and the handler runs last. */
function inOrderOfRunning(middleware: readonly string[]): (a: CallEdge, b: CallEdge) => number {
  const turnOf = ({ channel, to }: CallEdge): number =>
    channel === "middleware" ? middleware.indexOf(to) : middleware.length;
  return (a, b) => {
    const [first, second] = [a.sites[0]!, b.sites[0]!];
    return (
      turnOf(a) - turnOf(b) ||
      (first.line ?? Number.MAX_VALUE) - (second.line ?? Number.MAX_VALUE) ||
      (first.column ?? 0) - (second.column ?? 0)
    );
  };
}
