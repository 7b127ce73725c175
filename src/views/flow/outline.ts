/** Which steps of a flow are open at first: the way to each request, task and query, or without any of those what fits. */
import type { Flow, FlowStep } from "../../graph/flow/flow";
import type { ViewRequest } from "../../model/views";

const COMFORTABLE_ROWS = 26;
const MOST_ROWS_OF_THE_MAIN_LINE = 60;
/** Beside the main line, more calls than this fold into one row. */
const MOST_ASIDE = 5;
/** More middleware than this is the application's, and the same for every route. */
const MOST_MIDDLEWARE = 3;
const HANDING_ON = new Set<string | undefined>(["http", "task", "event", "command"]);

/** A step in its place in the picture. One whose symbol is there already can be opened too. */
export interface Branch {
  id: string;
  step: FlowStep;
  /** The step that holds the calls of its symbol. Left out where a function has come back to itself. */
  home?: FlowStep;
  parent?: Branch;
  isOpen: boolean;
  branches: Branch[];
  /** The calls that lead nowhere of note, or a route's middleware, where they are many. */
  aside?: { id: string; count: number; isOpen: boolean; holds: string[] };
}

export class Outline {
  readonly root: Branch;
  private readonly homes = new Map<string, FlowStep>();
  private readonly leading = new Set<FlowStep>();
  private readonly opened = new Set<FlowStep>();
  private rows = 1;

  constructor(
    flow: Flow,
    private readonly request: Pick<ViewRequest, "open" | "closed">,
    mostRows: number,
    private readonly isWhole: boolean,
  ) {
    for (const step of flow.steps) if (!this.homes.has(step.symbol.id)) this.homes.set(step.symbol.id, step);
    this.findMainLine(flow.steps.toReversed());
    this.root = this.branchFor(flow.root, undefined);
    // The first picture is settled before the user's choices apply, so that opening one step closes no other.
    const isOnMainLine = (branch: Branch): boolean =>
      (this.leading.has(branch.step) || this.startOfPart(branch) === branch) &&
      branch.step.edge?.channel !== "middleware";
    this.openWhere(
      (branch) => !branch.parent || (isOnMainLine(branch) && this.fits(branch, MOST_ROWS_OF_THE_MAIN_LINE)),
    );
    const isHandler = ({ parent, step }: Branch): boolean =>
      parent?.step.symbol.kind === "route" && step.edge!.channel === "http";
    this.openWhere(isHandler);
    this.openWhere((branch) => {
      if (isWhole) return this.fits(branch, mostRows);
      // Beside a main line, the insides of a toast or a logger would only bury it.
      const isWanted = this.leading.has(this.startOfPart(branch).step)
        ? this.leading.has(branch.step)
        : branch.step.edge?.channel !== "middleware";
      return isWanted && this.fits(branch, COMFORTABLE_ROWS);
    });
    this.applyChoices(this.root);
  }

  /** How many rows opening it would add. */
  sizeOf({ home }: Branch): number {
    return home ? home.steps.length + home.queries.length + Math.sign(home.hooks.length) : 0;
  }

  wasOpened(id: string): boolean {
    return this.request.open?.includes(id) === true;
  }

  /** A step whose calls are held elsewhere leads where that one does, which may take another round to see. */
  private findMainLine(deepestFirst: FlowStep[]): void {
    for (let before = -1; before < this.leading.size;) {
      before = this.leading.size;
      for (const step of deepestFirst) {
        const { steps, queries } = this.homes.get(step.symbol.id)!;
        if (queries.length > 0 || steps.some((next) => this.leading.has(next) || this.isGoal(next, step)))
          this.leading.add(step);
      }
    }
  }

  private isGoal({ edge }: FlowStep, above: FlowStep): boolean {
    return HANDING_ON.has(edge!.channel) && above.symbol.kind !== "route";
  }

  /** The start of the flow, or the nearest request or task above the branch. */
  private startOfPart(branch: Branch): Branch {
    const { step, parent } = branch;
    return !parent || this.isGoal(step, parent.step) ? branch : this.startOfPart(parent);
  }

  private fits(branch: Branch, rows: number): boolean {
    const { shown } = this.partsOf(branch);
    return !this.opened.has(branch.home!) && this.rows + shown.length + (branch.home?.queries.length ?? 0) <= rows;
  }

  private partsOf({ home }: Branch): { shown: FlowStep[]; aside: FlowStep[] } {
    const steps = home?.steps ?? [];
    const aside = this.isWhole || !home ? [] : this.asideOf(home);
    return { shown: steps.filter((step) => !aside.includes(step)), aside };
  }

  private asideOf(home: FlowStep): FlowStep[] {
    const { steps, queries, symbol } = home;
    if (symbol.kind === "route") {
      const middleware = steps.filter(({ edge }) => edge!.channel === "middleware");
      return middleware.length > MOST_MIDDLEWARE ? middleware : [];
    }
    const idle = steps.filter((step) => !this.leading.has(step) && !this.isGoal(step, home));
    if (idle.length > MOST_ASIDE && idle.length < steps.length + queries.length) return idle;
    // What a library calls back on the way, such as a database's router at each query.
    const plumbing = idle.filter(({ edge }) => edge!.indirect && !edge!.static);
    return plumbing.length > 1 ? plumbing : [];
  }

  private branchFor(step: FlowStep, parent: Branch | undefined): Branch {
    const { id } = step.symbol;
    let isRecursive = false;
    for (let above = parent; above; above = above.parent) isRecursive ||= above.step.symbol.id === id;
    const home = isRecursive ? undefined : this.homes.get(id);
    const own = step.edge && step.edge.from !== parent!.step.symbol.id ? `${step.edge.from} ${id}` : id;
    return { id: parent ? `${parent.id}\n${own}` : "start", step, home, parent, isOpen: false, branches: [] };
  }

  private open(branch: Branch): void {
    const { shown, aside } = this.partsOf(branch);
    branch.isOpen = true;
    branch.branches = shown.map((step) => this.branchFor(step, branch));
    const holds = aside.map(({ symbol }) => symbol.id);
    if (aside.length > 0) branch.aside = { id: `${branch.id}\n\naside`, count: aside.length, isOpen: false, holds };
    this.opened.add(branch.home!);
    this.rows += this.sizeOf(branch) - Math.max(0, aside.length - 1);
  }

  private openWhere(isWanted: (branch: Branch) => boolean): void {
    const queue = [this.root];
    for (const branch of queue) {
      if (!branch.isOpen && this.sizeOf(branch) > 0 && isWanted(branch)) this.open(branch);
      queue.push(...branch.branches);
    }
  }

  private applyChoices(branch: Branch): void {
    const { open = [], closed = [] } = this.request;
    if (closed.includes(branch.id)) Object.assign(branch, { isOpen: false, branches: [], aside: undefined });
    else if (!branch.isOpen && open.includes(branch.id) && branch.home) this.open(branch);
    if (branch.aside && open.includes(branch.aside.id)) {
      const shown = new Map(branch.branches.map((each) => [each.step, each]));
      branch.aside.isOpen = true;
      branch.branches = branch.home!.steps.map((step) => shown.get(step) ?? this.branchFor(step, branch));
    }
    for (const next of branch.branches) this.applyChoices(next);
  }
}
