import { element } from "../support/dom";
import type { ViewEdge } from "../view-model";
import type { Actions } from "./actions";
import { replaceKeepingFocus } from "./controls";
import { type Item, keyOf, type ViewIndex } from "./view-index";

/** The rows of a view's ranking, each with its edge. */
export function rankedEdges(index: ViewIndex): { edge: ViewEdge; name: string; text: string }[] {
  return (index.view.ranking?.rows ?? []).map(({ from, to, text }) => {
    const edge = index.edgesAt(from).find((each) => each.from === from && each.to === to)!;
    return { edge, name: index.nameOf(edge), text };
  });
}

/** The edges that a view ranks, such as the cuts of a cycle. */
export class RankingPane {
  readonly root = element("section", { className: "ranking", hidden: true });

  constructor(private readonly actions: Actions) {}

  show(index: ViewIndex | undefined): void {
    const rows = (index ? rankedEdges(index) : []).map(({ edge, name, text }) => {
      const button = element(
        "button",
        { className: "link", name: keyOf(edge), onclick: () => this.actions.select(edge) },
        name,
      );
      button.ondblclick = () => this.actions.activate(edge);
      return element("li", {}, button, element("div", { className: "quiet" }, text));
    });
    const title = index?.view.ranking?.title ?? "";
    [this.root.hidden, this.root.ariaLabel] = [rows.length === 0, title];
    if (replaceKeepingFocus(this.root, [element("h2", {}, title), element("ol", {}, ...rows)])) this.actions.focus();
  }

  mark(chosen: Item | undefined): void {
    for (const button of this.root.querySelectorAll("button"))
      button.ariaCurrent = chosen && keyOf(chosen) === button.name ? "true" : null;
  }
}
