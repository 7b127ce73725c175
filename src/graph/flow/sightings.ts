/**
 * The traces together join all requests, so in them a middleware calls every view. A flow therefore reads only the
 * tests that ran its own route, or the one test that was picked.
 */
import { getOrCreate, groupBy } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { familyOfFile } from "../../runners/project-files";
import { isLoadable } from "../../languages/registry";
import type { ObservedTest, RuntimeCall } from "../../runtime/observations";
import type { CallEdge } from "../call-edges";
import { routeFinder } from "../entry-points";
import type { Project } from "../project";
import { testsOfSymbol } from "../tested";

/** Further tests of one symbol seldom add a call, and each has to be read. */
const MOST_TESTS_READ = 150;

/** The tests that ran a symbol. Those of a route that requested nothing else are `own`. */
export function testsThrough(project: Project, symbol: GraphSymbol): { own: ObservedTest[]; others: ObservedTest[] } {
  const tests = testsOfSymbol(project, symbol);
  if (symbol.kind !== "route" || tests.length === 0) return { own: tests, others: [] };
  const find = routeFinder(project.graph);
  const isOwn = ({ id }: ObservedTest): boolean =>
    project.runtime.requestsOf(id).every((request) => find(request).some((route) => route.id === symbol.id));
  const groups = groupBy(tests, isOwn);
  return { own: groups.get(true) ?? [], others: groups.get(false) ?? [] };
}

/** What the traces say of each part of a flow. A route starts a new part. */
export class Sightings {
  private readonly parts = new Map<string, Seen>();
  private readonly handlers: ReadonlySet<string>;

  constructor(
    private readonly project: Project,
    private readonly start: GraphSymbol,
    private readonly test: string | undefined,
  ) {
    const entries = project.graph.entryPoints();
    this.handlers = new Set(entries.flatMap(({ path, handler }) => (path === undefined ? [] : handler)));
  }

  under(route: GraphSymbol | undefined): Seen {
    const first = route ?? this.start;
    return getOrCreate(this.parts, first.id, () => new Seen(this.project, first, this.test, this.handlers));
  }
}

class Seen {
  private readonly calls: Map<string, RuntimeCall[]>;
  private readonly ran = new Set<string>();
  /** What a library called for the handler while a middleware was the project's last frame. */
  private readonly passedOn: RuntimeCall[] = [];
  private readonly passing = new Set<RuntimeCall>();
  private readonly lines = new Map<string, { ran: Set<number>; known: Set<number> }>();

  constructor(
    private readonly project: Project,
    first: GraphSymbol,
    private readonly test: string | undefined,
    private readonly handlers: ReadonlySet<string>,
  ) {
    const { graph, runtime } = project;
    const { own, others } = testsThrough(project, first);
    const tests = test ? [test] : (own.length > 0 ? own : others).slice(0, MOST_TESTS_READ).map(({ id }) => id);
    const calls = tests.flatMap((id) => runtime.callsOf(id));
    this.calls = groupBy(calls, ({ from }) => from);
    for (const { from, to } of calls) this.ran.add(from).add(to);
    const isOnlyRequest = test ? own.some(({ id }) => id === test) : own.length > 0;
    for (const { to: middleware, channel } of first.kind === "route" ? graph.edgesFrom(first.id, "calls") : []) {
      if (channel !== "middleware") continue;
      const onward = runtime.callsFrom(middleware).filter(({ to }) => this.isHandling(to));
      for (const call of this.calls.get(middleware) ?? []) {
        if (!call.indirect || !onward.some(({ line }) => line === call.line)) continue;
        this.passing.add(call);
        if (isOnlyRequest) this.passedOn.push(call);
      }
    }
    const around = new Set(graph.edgesFrom(first.id, "calls").map(({ to }) => to));
    this.passedOn = this.passedOn.filter(({ to }) => !around.has(to) && !this.isWrapper(to));
  }

  callsFrom(id: string, isHandler: boolean): RuntimeCall[] {
    const own = (this.calls.get(id) ?? []).filter((call) => !this.passing.has(call));
    return isHandler ? [...own, ...this.passedOn.map((call) => ({ ...call, from: id, line: undefined }))] : own;
  }

  /** Tests of this part were traced, and none ran the symbol. */
  rulesOut(id: string): boolean {
    return this.ran.size > 0 && this.canSee(id) && !this.ran.has(id);
  }

  allows(edge: CallEdge): boolean {
    if (!edge.static) return !this.handlers.has(edge.to);
    if (!this.test || edge.runtime) return true;
    if (this.rulesOut(edge.to)) return false;
    if (!this.canSee(edge.from) || !this.ran.has(edge.from)) return true;
    return (edge.evidence === "exact" || edge.channel !== undefined) && this.mayHaveRun(edge);
  }

  /** A trace has no calls into a route, a template or a class, nor into a language that its runner does not run. */
  private canSee(id: string): boolean {
    const { graph, runtime } = this.project;
    const { kind, file } = graph.symbol(id)!;
    const family = this.test ? runtime.traceOf(this.test)?.state.family : familyOfFile(file);
    return (kind === "function" || kind === "method") && isLoadable(file) && familyOfFile(file) === family;
  }

  private mayHaveRun({ from, sites }: CallEdge): boolean {
    const { file } = this.project.graph.symbol(from)!;
    return sites.some(({ line }) => line === undefined || this.ranLine(file, line));
  }

  /** A line inside a statement counts as the line that starts it. */
  ranLine(file: string, line: number): boolean {
    if (!this.test) return true;
    const { ran, known } = getOrCreate(this.lines, file, () => {
      const { covered = [], executable = [] } = this.project.runtime.coverageOf(file, this.test) ?? {};
      return { ran: new Set(covered), known: new Set(executable) };
    });
    while (line > 0 && !known.has(line)) line--;
    return line === 0 || ran.has(line);
  }

  private isHandling(id: string): boolean {
    return this.handlers.has(id) || this.handlers.has(this.project.graph.symbol(id)!.parent!) || this.isWrapper(id);
  }

  private isWrapper(id: string): boolean {
    const { graph } = this.project;
    return graph.symbol(graph.symbol(id)!.parent ?? "")?.kind === "function";
  }
}
