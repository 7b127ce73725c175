import type { PageState } from "../messages";
import type { ViewNode, ViewRequest } from "../view-model";

const MOST_STEPS = 100;

/** The views that the user has been to, for Back and Forward. */
export class Navigation {
  private steps: { state: PageState; isFollowed: boolean }[] = [];
  private at = -1;

  get current(): PageState | undefined {
    return this.steps[this.at]?.state;
  }

  can(direction: -1 | 1): boolean {
    return this.steps[this.at + direction] !== undefined;
  }

  step(direction: -1 | 1): void {
    if (this.can(direction)) this.at += direction;
  }

  /** A run of views that only followed the cursor is one step. */
  visit(state: PageState, isFollowed = false): void {
    const replaces =
      JSON.stringify(state) === JSON.stringify(this.current) || (isFollowed && this.steps[this.at]?.isFollowed);
    this.steps = [...this.steps.slice(0, this.at + (replaces ? 0 : 1)), { state, isFollowed }].slice(-MOST_STEPS);
    this.at = this.steps.length - 1;
  }

  /** Another subject, seen with the choices that were made for this kind of view. The colouring suits any kind. */
  withChoices(request: ViewRequest): ViewRequest {
    const { kind, options = {} } = this.current!.request;
    const kept = Object.entries(options).filter(([key]) => kind === request.kind || key === "colour");
    return { ...request, options: Object.fromEntries(kept) };
  }

  choose(key: string, value: string): void {
    const { options, open, closed } = this.current!.request;
    // A new depth says anew how far the view reaches.
    this.amend({
      options: { ...options, [key]: value },
      ...(key === "depth" ? { open: [], closed: [] } : { open, closed }),
    });
  }

  toggle({ id, toggle }: ViewNode): void {
    const { open = [], closed = [] } = this.current!.request;
    const listed = (ids: string[], isIn: boolean): string[] => [
      ...ids.filter((other) => other !== id),
      ...(isIn ? [id] : []),
    ];
    this.amend({ open: listed(open, !toggle!.isOpen), closed: listed(closed, toggle!.isOpen) });
  }

  /** Changes the request of this step, and adds none. */
  amend(change: Partial<ViewRequest>): void {
    const step = this.steps[this.at]!;
    step.state = { ...step.state, request: { ...step.state.request, ...change } };
  }
}
