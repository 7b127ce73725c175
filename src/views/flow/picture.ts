import type { CallEdge } from "../../graph/call-edges";
import type { Project } from "../../graph/project";
import type { GraphSymbol } from "../../model/graph";
import type { ViewEdge, ViewNode } from "../../model/views";
import type { KeyUse } from "../../model/wiring";
import { counted } from "../../model/wording";
import { Drawing, nodeOf } from "../drawing";
import { callEdge } from "../edges";
import type { Branch, Outline } from "./outline";

/** The rows of an outline, from the top. */
export class FlowPicture {
  readonly drawing: Drawing;
  /** The file that settles the lane of each node. */
  readonly files = new Map<string, string>();

  constructor(
    private readonly project: Project,
    private readonly outline: Outline,
    private readonly isOneTest: boolean,
  ) {
    this.drawing = new Drawing(project.graph);
    this.addBranch(outline.root);
  }

  private addBranch(branch: Branch): void {
    const { id, step, home, parent, isOpen, aside } = branch;
    const count = this.outline.sizeOf(branch);
    this.addSymbol(id, step.symbol, parent?.id, step.edge, {
      isSubject: !parent,
      caption: home ? undefined : "again",
      toggle: parent && count > 0 ? { isOpen, count, side: 1 } : undefined,
    });
    if (!isOpen) return;
    const isRoute = step.symbol.kind === "route";
    if (aside && isRoute) this.addFold(aside, `${aside.count} middleware`, branch);
    const queries = [...home!.queries];
    for (const next of branch.branches) {
      const line = next.step.edge!.channel === "middleware" ? 0 : (next.step.edge!.sites[0]!.line ?? Infinity);
      while (queries[0] && queries[0].line < line) this.addQuery(queries.shift()!, id);
      this.addBranch(next);
    }
    for (const query of queries) this.addQuery(query, id);
    if (aside && !isRoute) this.addFold(aside, counted(aside.count, "other call"), branch);
    if (home!.hooks.length > 0) this.addHooks(home!.hooks, branch);
  }

  private addSymbol(
    id: string,
    symbol: GraphSymbol,
    anchor: string | undefined,
    call: CallEdge | undefined,
    more: Partial<ViewNode>,
  ): void {
    const centre = { kind: "flow" as const, subject: symbol.id };
    this.drawing.add({ ...nodeOf(this.project.graph, symbol), id, group: { id, label: "" }, anchor, centre, ...more });
    this.files.set(id, symbol.file);
    if (!call) return;
    const edge: ViewEdge = { ...callEdge(this.project, call), from: anchor!, to: id };
    const isHop = symbol.kind === "route" && call.channel === "http";
    this.drawing.addEdge({
      ...edge,
      isHop,
      // What a route does with its handler, and a function with its own parts, goes without saying.
      channel: (call.channel === "http" && !isHop) || call.channel === "nested" ? undefined : call.channel,
      count: this.isOneTest && call.count > 1 ? call.count : undefined,
    });
  }

  private addQuery({ key, file, line, column }: KeyUse, anchor: string): void {
    const [id, place] = [`${anchor}\n\n${line} ${key}`, { file, line, column }];
    const detail = `A query at ${file}:${line}`;
    this.drawing.add({ id, label: key, kind: "query", place, group: { id, label: "" }, rank: 0, anchor, detail });
    this.drawing.addEdge({ from: anchor, to: id, relation: "calls", provenance: "static", sites: [place] });
  }

  private addFold(
    { id, count, isOpen, holds }: NonNullable<Branch["aside"]>,
    what: string,
    { id: anchor, step }: Branch,
  ): void {
    const label = `${isOpen ? "Fold " : "+"}${what}`;
    const toggle = { isOpen, count, side: 1 as const };
    const node = { id, label, group: { id, label: "" }, rank: 0, anchor, detail: label, toggle };
    this.drawing.add({ ...node, kind: "more", holds: isOpen ? [] : holds });
    this.files.set(id, step.symbol.file);
    this.drawing.addEdge({ from: anchor, to: id, relation: "calls", provenance: "static", sites: [] });
  }

  private addHooks(hooks: CallEdge[], branch: Branch): void {
    const id = `${branch.id}\n\nhooks`;
    const fold = { id, count: hooks.length, isOpen: this.outline.wasOpened(id), holds: hooks.map(({ to }) => to) };
    this.addFold(fold, `${counted(hooks.length, "hook")} that may run`, branch);
    for (const hook of fold.isOpen ? hooks : [])
      this.addSymbol(`${id}\n${hook.to}`, this.project.graph.symbol(hook.to)!, branch.id, hook, {});
  }
}
