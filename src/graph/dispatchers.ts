/**
 * A middleware, a router or a decorator's wrapper passes each call on to one of many targets. That it once called a view
 * does not make all its callers depend on that view, and the traces tell which do: those that ran in a test of the view.
 */
import { getOrCreate } from "../model/collections";
import type { Observations, ObservedTest, RuntimeCall } from "../runtime/observations";
import type { CallEdge } from "./call-edges";
import type { Project } from "./project";
import { testsOfSymbol } from "./tested";

export class Dispatches {
  /** The tests that ran a target of interest, and those that the same lines sent elsewhere. */
  private readonly reaching = new Set<ObservedTest>();
  private readonly passingBy = new Set<ObservedTest>();
  private readonly counted = new Set<string>();
  private readonly passesOn = new Map<string, boolean>();
  private explained: Set<ObservedTest> | undefined;
  private readonly runtime: Observations;
  count = 0;

  constructor(private readonly project: Project) {
    this.runtime = project.runtime;
  }

  /** Takes note of the edge if it is a dispatch: a library chose its target, or its line was seen to call other names. */
  note(edge: CallEdge): boolean {
    if (edge.evidence === "exact" || (edge.channel && !edge.runtime)) return false;
    const others = this.otherTargetsAt(edge);
    if (others.length === 0 && !(edge.indirect && !edge.static)) return false;
    this.count++;
    for (const test of this.runtime.testsFor(edge.to)) this.reaching.add(test);
    for (const { to } of others) {
      if (this.counted.size === this.counted.add(to).size) continue;
      for (const test of this.runtime.testsFor(to)) this.passingBy.add(test);
    }
    return true;
  }

  /**
   * For an edge into a dispatcher or one of its dependents. Where no fresh trace speaks against it, it leads on.
   * @param sure what depends on the subject without any dispatch
   */
  leadsOn({ from, to, static: isPredicted, channel }: CallEdge, sure: ReadonlySet<string>): boolean {
    if (channel === "middleware" && this.passesRequestsOn(to)) return this.wasSeenToReach(from, sure);
    const tests = this.runtime.testsFor(from);
    if (tests.length === 0 || this.runtime.isStale(from) || tests.some((test) => this.reaching.has(test))) return true;
    return isPredicted && channel === undefined && !tests.some((test) => this.passingBy.has(test));
  }

  /** It was seen to call a handler, another middleware or a wrapper. What follows it then belongs to one route alone. */
  private passesRequestsOn(middleware: string): boolean {
    const { graph } = this.project;
    const isServing = (id: string): boolean =>
      graph.edgesTo(id, "calls").some(({ channel }) => channel === "http" || channel === "middleware");
    return getOrCreate(this.passesOn, middleware, () =>
      this.runtime.callsFrom(middleware).some(({ to, indirect }) => {
        const parent = graph.symbol(graph.symbol(to)?.parent ?? "");
        return (
          isServing(to) || (indirect && parent !== undefined && (parent.kind === "function" || isServing(parent.id)))
        );
      }),
    );
  }

  /** By a test that requested no route which is known to get there. */
  private wasSeenToReach(route: string, sure: ReadonlySet<string>): boolean {
    const { graph } = this.project;
    const testsOf = (id: string): ObservedTest[] => testsOfSymbol(this.project, graph.symbol(id)!);
    const explained = (this.explained ??= new Set(
      [...sure].filter((id) => graph.symbol(id)?.kind === "route").flatMap(testsOf),
    ));
    return testsOf(route).some((test) => this.reaching.has(test) && !explained.has(test));
  }

  private otherTargetsAt({ from, to, sites }: CallEdge): RuntimeCall[] {
    const { graph } = this.project;
    const beside = this.runtime
      .callsFrom(from)
      .filter((call) => call.to !== to && sites.some(({ line }) => line === call.line));
    if (beside.length === 0) return beside;
    const { name } = graph.symbol(to)!;
    const certain = new Set(
      graph.edgesFrom(from, "calls").flatMap((each) => (each.evidence === "exact" ? each.to : [])),
    );
    return beside.filter((call) => !certain.has(call.to) && graph.symbol(call.to)!.name !== name);
  }
}
