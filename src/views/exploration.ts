import { getOrCreate } from "../model/collections";
import { fileOfSymbol } from "../model/symbol-ids";
import type { ViewEdge, ViewKind, ViewNode } from "../model/views";
import { counted, formatNumber } from "../model/wording";
import type { Project } from "../graph/project";
import { bundle } from "./bundle";
import type { Controls } from "./controls";
import { Drawing } from "./drawing";
import { foldFan } from "./folds";

/** A view starts with no more nodes than fit on a screen, if it can. */
const COMFORTABLE_NODES = 24;

/** One direction in which a view grows from its subject. */
export interface Side {
  /** -1 is to the left, along the edges that arrive. */
  sign: -1 | 1;
  edgesAt(id: string): ViewEdge[];
}

export interface ExplorationPlan {
  roots: string[];
  sides: Side[];
  /** The kind of view that a node re-centres to. */
  centre: ViewKind;
  deepestDefault: number;
  /** Draws only the edge by which each node was first reached. */
  isTree?: boolean;
  /** Draws a root, where it is more than a plain subject. */
  addRoot?(drawing: Drawing, id: string, placement: { rank: 0; part: string; anchor?: string }): void;
}

/** The nodes that one expansion brings into a column. */
interface Fan {
  parent?: string;
  sign: Side["sign"];
  rank: number;
  /** Empty while the fan belongs to the first picture. */
  part: string;
  edges: Map<string, ViewEdge>;
}

/** Grows a view outwards from its roots: to the chosen depth, and further wherever the user has expanded a node. */
export class Exploration {
  readonly drawing: Drawing;
  readonly notes: string[] = [];
  private readonly known = new Map<string, Map<string, ViewEdge>>();
  private readonly hiddenTests = new Set<string>();
  private readonly queue: { id: string; side: Side }[] = [];
  private readonly depth: number;
  private readonly showsTests: boolean;
  private folds: boolean | undefined;

  constructor(
    private readonly project: Project,
    private readonly controls: Controls,
    private readonly plan: ExplorationPlan,
  ) {
    let fitting = 1;
    while (fitting < plan.deepestDefault && this.reach(fitting + 1, false) <= COMFORTABLE_NODES) fitting++;
    this.depth = controls.depth(fitting);
    this.showsTests = controls.showsTests(
      this.reach(this.depth, true) <= COMFORTABLE_NODES || this.reach(1, false) === 0,
    );
    const isByClass = controls.choice("group", "Group", { class: "Class", file: "File" }, "class") === "class";
    this.drawing = new Drawing(project.graph, isByClass);
    this.addFan({ sign: -1, rank: 0, part: "", edges: new Map() }, plan.roots, undefined);
    for (const { id, side } of this.queue) this.grow(this.drawing.node(id)!, side);
    if (this.hiddenTests.size > 0)
      this.notes.push(`Hidden: ${counted(this.hiddenTests.size, "symbol")} in test files.`);
  }

  private isTest(id: string): boolean {
    return this.project.graph.file(fileOfSymbol(id))?.isTest === true;
  }

  /** The edges at a node by their far end. Code comes before tests, and what ran most before the rest. */
  private neighbours(id: string, side: Side): Map<string, ViewEdge> {
    return getOrCreate(this.known, `${side.sign} ${id}`, () => {
      const far = (edge: ViewEdge): string => (side.sign < 0 ? edge.from : edge.to);
      const order = (a: ViewEdge, b: ViewEdge): number =>
        Number(this.isTest(far(a))) - Number(this.isTest(far(b))) ||
        (b.count ?? 0) - (a.count ?? 0) ||
        b.sites.length - a.sites.length;
      return new Map(
        side
          .edgesAt(id)
          .toSorted(order)
          .map((edge) => [far(edge), edge]),
      );
    });
  }

  /** How many nodes lie within a depth. It stops counting once they are too many. */
  private reach(depth: number, withTests: boolean): number {
    let count = 0;
    for (const side of this.plan.sides) {
      const depths = new Map(this.plan.roots.map((id) => [id, 0]));
      for (const [id, at] of depths) {
        if (at >= depth || count > COMFORTABLE_NODES) break;
        for (const far of this.neighbours(id, side).keys()) {
          if (depths.has(far) || (!withTests && this.isTest(far))) continue;
          depths.set(far, at + 1);
          count++;
        }
      }
    }
    return count;
  }

  private grow(node: ViewNode, side: Side): void {
    const { drawing } = this;
    const { open = [], closed = [] } = this.controls.request;
    const { id, rank } = node;
    const isByDefault = Math.abs(rank) < this.depth;
    const isOpen = open.includes(id) || (isByDefault && !closed.includes(id));
    const edges = this.neighbours(id, side);
    const fresh: string[] = [];
    for (const [far, edge] of edges) {
      if (drawing.node(far)) {
        if (isOpen && !this.plan.isTree) drawing.addEdge(edge);
      } else if (this.showsTests || !this.isTest(far)) fresh.push(far);
      else if (isOpen) this.hiddenTests.add(far);
    }
    if (fresh.length > 0 && rank !== 0) node.toggle = { isOpen, count: fresh.length, side: side.sign };
    if (!isOpen) return;
    const fan = { parent: id, sign: side.sign, rank: rank + side.sign, part: isByDefault ? "" : id, edges };
    this.addFan(fan, fresh, id);
  }

  /** The choice is offered only by a view that has a large fan. */
  private fold(ids: string[]): ReturnType<typeof foldFan> {
    const folded = foldFan(ids);
    if (folded.folds.length === 0) return folded;
    this.folds ??= this.controls.choice("fans", "Fans", { folded: "Folded", whole: "Whole" }, "folded") === "folded";
    return this.folds ? folded : { shown: ids, folds: [] };
  }

  private addFan(fan: Fan, ids: string[], anchor: string | undefined): void {
    const { drawing, plan } = this;
    const { shown, folds } = this.fold(ids);
    const { parent, rank, part, sign } = fan;
    for (const id of shown) {
      const centre = { kind: plan.centre, subject: id };
      const calls = parent && sign < 0 ? fan.edges.get(id)!.sites : undefined;
      if (rank === 0 && plan.addRoot) plan.addRoot(drawing, id, { rank, part, anchor });
      else drawing.addNode(id, { rank, part, anchor, centre, calls, isSubject: rank === 0 });
      if (!drawing.node(id)) continue;
      if (parent) drawing.addEdge(fan.edges.get(id)!);
      for (const side of plan.sides) if (rank === 0 || side.sign === sign) this.queue.push({ id, side });
    }
    for (const { path, ids: members } of folds) {
      const id = `${anchor ?? ""}\n${sign} ${path}`;
      const isOpen = this.controls.request.open?.includes(id) === true;
      const where = path ? `in ${path}` : "elsewhere";
      const label = isOpen
        ? `Fold ${formatNumber(members.length)} ${where}`
        : `+${formatNumber(members.length)} more ${where}`;
      const toggle = { isOpen, count: members.length, side: sign };
      drawing.add({
        id,
        label,
        kind: "more",
        group: { id, label: "" },
        rank,
        anchor,
        detail: label,
        toggle,
        holds: isOpen ? [] : members,
      });
      if (isOpen) this.addFan({ ...fan, part: id }, members, id);
      else if (parent) {
        const edges = members.map((member) => fan.edges.get(member)!);
        drawing.addEdge(sign < 0 ? bundle(id, parent, edges) : bundle(parent, id, edges));
      }
    }
  }
}
