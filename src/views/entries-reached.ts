/**
 * Impact as a person asks it: which screens and routes does this reach, and by what way? They stand in one column, and
 * only the last steps of each way are drawn, since whole ways of different lengths make a tangle.
 */
import { entriesReached, type ReachedEntry, titleOf } from "../graph/entry-points";
import type { Dependent } from "../graph/impact";
import type { Project } from "../graph/project";
import { compareText, groupBy } from "../model/collections";
import { fileOfSymbol } from "../model/symbol-ids";
import type { ViewContent, ViewEdge, ViewNode } from "../model/views";
import type { EntryKind } from "../model/wiring";
import { counted } from "../model/wording";
import { bundle } from "./bundle";
import type { Controls } from "./controls";
import { Drawing, labelOf, nodeOf, type Placement } from "./drawing";
import { dependentEdge } from "./edges";

const MOST_AT_FIRST: Partial<Record<EntryKind, number>> = { page: 8, route: 10 };
const MOST_OF_OTHER_KINDS = 2;
/** Two steps of the ways are drawn if they have no more symbols than this. */
const MOST_ON_TWO_STEPS = 6;
const NAMES: Partial<Record<EntryKind, string>> = { page: "screen", main: "program" };
const TESTS = "\ntests";

export interface ReachPlan {
  /** Drawn even where they lead to no entry point. */
  subjects: readonly string[];
  /** Each with the first link of its shortest chain. */
  dependents: readonly Dependent[];
  addSubject(drawing: Drawing, id: string, placement: Placement): void;
}

type Reach = Pick<ViewContent, "nodes" | "edges" | "notes" | "start" | "summary">;

/** Undefined where nothing reaches an entry point, or the user asks for all dependents. */
export function reachView(project: Project, controls: Controls, plan: ReachPlan): Reach | undefined {
  const reached = entriesReached(project.graph, [], plan.dependents);
  const entries = [...groupBy(reached, ({ id }) => id).values()].map(([first]) => first!);
  if (entries.length === 0) return undefined;
  const ways = { entries: "Screens and routes", all: "All dependents" };
  if (controls.choice("reach", "Show", ways, "entries") === "all") return undefined;
  return new ReachPicture(project, controls, plan, entries).finish();
}

function nameOf(kind: EntryKind): string {
  return NAMES[kind] ?? kind;
}

/** Calls that only traces saw may each be of another test, and so prove no whole way. */
function isCertain({ evidence, call }: Dependent): boolean {
  return evidence === "exact" || (call !== undefined && call.static && call.runtime);
}

function describeReach(sure: ReachedEntry[], possible: ReachedEntry[]): string {
  const counts = (entries: ReachedEntry[]): string =>
    [...groupBy(entries, ({ kind }) => kind)].map(([kind, all]) => counted(all.length, nameOf(kind))).join(", ");
  if (sure.length === 0) return `May reach ${counts(possible)}`;
  return `Reaches ${counts(sure)}${possible.length > 0 ? `. May also reach ${counts(possible)}` : ""}`;
}

class ReachPicture {
  private readonly drawing: Drawing;
  private readonly links: Map<string, Dependent>;
  private readonly entryIds: Set<string>;

  constructor(
    private readonly project: Project,
    private readonly controls: Controls,
    private readonly plan: ReachPlan,
    private readonly entries: ReachedEntry[],
  ) {
    this.drawing = new Drawing(project.graph, true);
    this.links = new Map(plan.dependents.map((each) => [each.id, each]));
    this.entryIds = new Set(entries.map(({ id }) => id));
  }

  finish(): Reach {
    const { drawing, plan, entries } = this;
    const sure = new Set(entries.filter(({ id }) => this.wayFrom(id).every(isCertain)));
    const surestFirst = (a: ReachedEntry, b: ReachedEntry): number => Number(sure.has(b)) - Number(sure.has(a));
    const kinds = [...groupBy(entries, ({ kind }) => kind)].map(([kind, nearestFirst]) => {
      const all = nearestFirst.toSorted(surestFirst);
      const most = MOST_AT_FIRST[kind] ?? MOST_OF_OTHER_KINDS;
      const rest = all.length > most + 1 ? all.slice(most) : [];
      return { kind, all, rest, shown: this.isOpen(`\n${kind}`) ? all : all.slice(0, all.length - rest.length) };
    });
    const waysOf = (ids: { id: string }[]): Dependent[][] => ids.map(({ id }) => this.wayFrom(id));
    const ways = waysOf(kinds.flatMap(({ shown }) => shown));
    const firstWays = waysOf(kinds.flatMap(({ all, rest }) => all.slice(0, all.length - rest.length)));
    const onTwoSteps = new Set(firstWays.flatMap((way) => this.stepsOf(way, 2)));
    const depth = this.controls.depth(onTwoSteps.size <= MOST_ON_TWO_STEPS ? 2 : 1);
    const rank = -1 - Math.max(...ways.map((way) => this.stepsOf(way, depth).length));

    for (const id of new Set([...ways.map((way) => way.at(-1)!.on), ...plan.subjects]))
      plan.addSubject(drawing, id, { rank: 0, isSubject: true });
    for (const way of ways)
      this.stepsOf(way, depth).forEach((link, nearer) => this.addDependent(link, { rank: -1 - nearer }));
    const group = { id: "\nentries", label: "Reached" };
    const order = new Map(drawing.finish().nodes.map(({ id }, place) => [id, place]));
    const placeOf = ({ id }: ReachedEntry): number => order.get(this.leadOf(id).anchor) ?? 0;
    for (const { kind, shown, rest } of kinds) {
      const inOrder = shown.toSorted(
        (a, b) => surestFirst(a, b) || placeOf(a) - placeOf(b) || compareText(titleOf(a), titleOf(b)),
      );
      for (const entry of inOrder) this.addEntry(entry, { rank, group });
      this.addFold(`\n${kind}`, counted(rest.length, `more ${nameOf(kind)}`), rest, { rank, group });
    }
    this.addTests(ways[0]!.at(-1)!.on);

    const onAnyWay = new Set(waysOf(entries).flat());
    const others = plan.dependents.filter((each) => !onAnyWay.has(each) && !this.isInTests(each.id)).length;
    const note = `Only the shortest ways are drawn. Choose "All dependents" for ${counted(others, "more symbol")}.`;
    return {
      ...drawing.finish(others > 0 ? [note] : []),
      summary: describeReach(
        [...sure],
        entries.filter((entry) => !sure.has(entry)),
      ),
      start: drawing.finish().nodes.find((node) => node.group === group)?.id,
    };
  }

  private isOpen(fold: string): boolean {
    return this.controls.request.open?.includes(fold) === true;
  }

  private isInTests(id: string): boolean {
    return this.project.graph.file(fileOfSymbol(id))?.isTest === true;
  }

  /** Its own link first, and last the one that ends at a subject. */
  private wayFrom(id: string): Dependent[] {
    const way = new Set<Dependent>();
    for (let link = this.links.get(id); link && !way.has(link); link = this.links.get(link.on)) way.add(link);
    return [...way];
  }

  /** The steps that are drawn between an entry point and the subject, the nearest first. */
  private stepsOf(way: Dependent[], depth: number): Dependent[] {
    return way
      .filter(({ id }) => !this.entryIds.has(id))
      .reverse()
      .slice(0, depth);
  }

  /** The edge from a dependent to the first drawn symbol on its way, which stands for all the links between. */
  private leadOf(id: string): { anchor: string; edge: ViewEdge; calls: ViewEdge["sites"] } {
    const way = this.wayFrom(id);
    const last = way.findIndex(({ on }) => !this.entryIds.has(on) && this.drawing.node(on));
    const links = way.slice(0, last < 0 ? undefined : last + 1);
    const edges = links.map((link) => dependentEdge(this.project, link));
    const [first, anchor] = [edges[0]!, links.at(-1)!.on];
    // That a route calls its handler goes without saying.
    const own = {
      ...first,
      count: undefined,
      channel: first.channel === "http" && this.entryIds.has(id) ? undefined : first.channel,
    };
    if (links.length === 1) return { anchor, edge: own, calls: first.sites };
    const via = links.slice(1).map((link) => labelOf(this.project.graph.symbol(link.id)!));
    const isPossible = edges.some(({ evidence }) => evidence === "possible");
    const { provenance } =
      edges.find((each) => each.provenance === "runtime") ??
      edges.find((each) => each.provenance === "static") ??
      first;
    const sites = edges.flatMap((each) => each.sites.slice(0, 1));
    const edge: ViewEdge = {
      from: id,
      to: anchor,
      relation: "reaches",
      provenance,
      evidence: isPossible ? "possible" : undefined,
      via,
      sites,
    };
    return { anchor, edge, calls: first.sites };
  }

  private addDependent({ id }: Dependent, placement: Placement): void {
    if (this.drawing.node(id)) return;
    const { anchor, edge, calls } = this.leadOf(id);
    this.drawing.addNode(id, { anchor, calls, centre: { kind: "impact", subject: id }, ...placement });
    this.drawing.addEdge(edge);
  }

  private addEntry(entry: ReachedEntry, place: Pick<ViewNode, "rank" | "group">): void {
    const { id, kind, path } = entry;
    const { anchor, edge } = this.leadOf(id);
    const node = nodeOf(this.project.graph, this.project.graph.symbol(id)!);
    const label = path !== undefined || kind === "command" ? titleOf(entry) : node.label;
    const caption = kind === "route" ? undefined : nameOf(kind);
    this.drawing.add({ ...node, ...place, label, caption, anchor, centre: { kind: "flow", subject: id } });
    this.drawing.addEdge(edge);
  }

  private addFold(
    id: string,
    what: string,
    members: { id: string }[],
    place: Pick<ViewNode, "rank" | "group" | "anchor">,
  ): void {
    if (members.length === 0) return;
    const isOpen = this.isOpen(id);
    const label = `${isOpen ? "Fold " : "+"}${what}`;
    const [toggle, holds] = [
      { isOpen, count: members.length, side: -1 as const },
      isOpen ? [] : members.map((each) => each.id),
    ];
    this.drawing.add({ id, label, kind: "more", detail: label, toggle, holds, ...place });
  }

  private addTests(anchor: string): void {
    const tests = this.plan.dependents.filter(({ id }) => this.project.graph.symbol(id)?.isTest);
    this.addFold(TESTS, counted(tests.length, "test"), tests, { rank: -1, group: { id: TESTS, label: "" }, anchor });
    if (tests.length === 0) return;
    if (!this.isOpen(TESTS)) {
      const edge = bundle(
        TESTS,
        anchor,
        tests.map((link) => dependentEdge(this.project, link)),
      );
      return this.drawing.addEdge({ ...edge, count: undefined });
    }
    for (const { id } of tests) {
      const { edge, calls } = this.leadOf(id);
      this.drawing.addNode(id, { rank: -1, part: TESTS, anchor: TESTS, calls });
      this.drawing.addEdge(edge);
    }
  }
}
