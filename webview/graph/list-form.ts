import { groupBy } from "../../src/model/collections";
import { counted, formatNumber } from "../../src/model/wording";
import { element } from "../support/dom";
import type { ViewNode } from "../view-model";
import type { Actions } from "./actions";
import { replaceKeepingFocus } from "./controls";
import { captionOf } from "./scene/layout";
import { factsOf, isEdge, type Item, keyOf, placeLabel, type ViewIndex } from "./view-index";

/** The view as headings, lists and buttons, with all that the picture says in words. */
export class ListForm {
  readonly root = element("div", {
    className: "list-form",
    role: "region",
    ariaLabel: "The view as a list",
    hidden: true,
  });
  private readonly buttons = new Map<string, HTMLElement>();

  constructor(private readonly actions: Actions) {}

  show(index: ViewIndex): void {
    const { nodes, bands } = index.view;
    const hasTwoSides = nodes.some(({ rank }) => rank < 0) && nodes.some(({ rank }) => rank > 0);
    const headingOf = (rank: number): string => {
      if (bands) return bands[rank] || "Parts";
      return rank === 0
        ? "Subject"
        : `${counted(Math.abs(rank), "step")} ${!hasTwoSides ? "away" : rank > 0 ? "up" : "down"}`;
    };
    this.buttons.clear();
    const sections = [...groupBy(nodes, ({ rank }) => rank)]
      .sort(([a], [b]) => Math.abs(a) - Math.abs(b))
      .flatMap(([rank, own]) => [
        element("h2", {}, headingOf(rank)),
        element("ul", {}, ...own.map((node) => this.entry(node, index))),
      ]);
    if (replaceKeepingFocus(this.root, sections)) this.focus();
  }

  mark(chosen: Item | undefined, found: Item[] | undefined): void {
    const matches = new Set(found?.map(keyOf));
    for (const [key, button] of this.buttons) {
      button.ariaCurrent = chosen && keyOf(chosen) === key ? "true" : null;
      button.classList.toggle("found", matches.has(key));
    }
  }

  reveal(item: Item): void {
    this.buttons.get(keyOf(item))?.scrollIntoView({ block: "nearest" });
  }

  focus(): void {
    (this.root.querySelector<HTMLElement>("[aria-current]") ?? this.root.querySelector("button"))?.focus();
  }

  private button(item: Item, text: string): HTMLElement {
    const { actions } = this;
    const onclick = (): void => (!isEdge(item) && item.kind === "more" ? actions.toggle(item) : actions.select(item));
    const button = element("button", { className: "link", name: keyOf(item), onclick }, text);
    button.ondblclick = () => actions.activate(item);
    this.buttons.set(keyOf(item), button);
    return button;
  }

  private entry(node: ViewNode, index: ViewIndex): HTMLElement {
    const { id, label, kind, toggle, place, isTest, isOutside } = node;
    const name = this.button(node, label);
    const facts = [kind, isTest && "test", isOutside && "neighbour", place && placeLabel(place), captionOf(node)];
    const entry = element("li", {}, name);
    if (kind === "more") name.ariaExpanded = String(toggle!.isOpen);
    else entry.append(element("span", { className: "quiet" }, [...new Set(facts)].filter(Boolean).join(" · ")));
    if (toggle && kind !== "more") {
      const text = toggle.isOpen ? "Collapse" : `Expand ${formatNumber(toggle.count)}`;
      const state = { ariaLabel: `${text}: ${label}`, ariaExpanded: String(toggle.isOpen) };
      const onclick = (): void => this.actions.toggle(node);
      entry.append(element("button", { className: "quiet", name: `toggle ${id}`, onclick, ...state }, text));
    }
    // Each edge is listed once: in a map where it starts, and otherwise at its end that is further from the subject.
    const distance = (end: string): number => (index.view.bands ? 0 : Math.abs(index.node(end).rank));
    const edges = index.edgesAt(id).filter(({ from, to }) => (distance(to) > distance(from) ? to : from) === id);
    const rows = edges.map((edge) =>
      element("li", {}, this.button(edge, index.nameOf(edge)), element("span", { className: "quiet" }, factsOf(edge))),
    );
    if (rows.length > 0) entry.append(element("ul", {}, ...rows));
    return entry;
  }
}
