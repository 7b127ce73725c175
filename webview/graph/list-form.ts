import { groupBy } from "../../src/model/collections";
import { counted, formatNumber } from "../../src/model/wording";
import { element } from "../support/dom";
import type { ViewNode } from "../view-model";
import type { Actions } from "./actions";
import { replaceKeepingFocus } from "./controls";
import { lookOf } from "./scene/edge-look";
import { captionOf } from "./scene/layout";
import { codeOf, factsOf, isEdge, type Item, keyOf, placeLabel, type ViewIndex } from "./view-index";

/** The view as headings, lists and buttons, with all that the picture says in words. */
export class ListForm {
  readonly root = element("div", {
    className: "list-form",
    role: "region",
    ariaLabel: "The view as a list",
    hidden: true,
  });
  private readonly buttons = new Map<string, HTMLElement>();

  private readonly items = new Map<Element, Item>();

  constructor(private readonly actions: Actions) {
    this.root.onkeydown = (event) => this.press(event);
  }

  show(index: ViewIndex): void {
    const { nodes, bands, lanes } = index.view;
    const hasTwoSides = nodes.some(({ rank }) => rank < 0) && nodes.some(({ rank }) => rank > 0);
    const headingOf = (rank: number): string => {
      if (bands) return bands[rank] || "Parts";
      return rank === 0
        ? "Subject"
        : `${counted(Math.abs(rank), "step")} ${!hasTwoSides ? "away" : rank > 0 ? "up" : "down"}`;
    };
    this.buttons.clear();
    this.items.clear();
    if (lanes) return void (replaceKeepingFocus(this.root, [this.steps(nodes.slice(0, 1), index)]) && this.focus());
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

  /** Enter goes to the code, as in the graph. Space shows the details, and the arrows move. */
  private press(event: KeyboardEvent): void {
    const item = this.items.get(event.target as Element);
    if (!item || event.altKey || event.ctrlKey || event.metaKey) return;
    const buttons = [...this.root.querySelectorAll<HTMLElement>("button")].filter((each) => this.items.has(each));
    const at = buttons.indexOf(event.target as HTMLElement);
    const places: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 };
    if (event.key === "Enter") this.actions.activate(item);
    else if (event.key in places) buttons[places[event.key]!]?.focus();
    else return;
    event.preventDefault();
  }

  /** A flow is a list within a list. */
  private steps(nodes: ViewNode[], index: ViewIndex): HTMLElement {
    const entries = nodes.map((node) => {
      const entry = this.entry(node, index);
      const below = index.edgesAt(node.id).flatMap(({ from, to }) => (from === node.id ? index.node(to) : []));
      if (below.length > 0) entry.append(this.steps(below, index));
      return entry;
    });
    return element("ul", { className: "steps" }, ...entries);
  }

  private button(item: Item, text: string): HTMLElement {
    const { actions } = this;
    const onclick = (): void => (!isEdge(item) && item.kind === "more" ? actions.toggle(item) : actions.select(item));
    const button = element("button", { className: "link", name: keyOf(item), onclick }, text);
    button.ondblclick = () => actions.activate(item);
    this.buttons.set(keyOf(item), button);
    this.items.set(button, item);
    return button;
  }

  private entry(node: ViewNode, index: ViewIndex): HTMLElement {
    const { id, label, kind, toggle, isTest, isOutside } = node;
    const name = this.button(node, label);
    const arrival = index.view.lanes && index.edgesAt(id).find(({ to }) => to === id);
    const where = [...codeOf(node).map(placeLabel), arrival && lookOf(arrival).label];
    const facts = [kind, isTest && "test", isOutside && "neighbour", ...where, captionOf(node)];
    const entry = element("li", {}, name);
    if (kind === "more") name.ariaExpanded = String(toggle!.isOpen);
    else entry.append(element("span", { className: "quiet" }, [...new Set(facts)].filter(Boolean).join(" · ")));
    if (toggle && kind !== "more") {
      const text = toggle.isOpen ? "Collapse" : `Expand ${formatNumber(toggle.count)}`;
      const state = { ariaLabel: `${text}: ${label}`, ariaExpanded: String(toggle.isOpen) };
      const onclick = (): void => this.actions.toggle(node);
      entry.append(element("button", { className: "quiet", name: `toggle ${id}`, onclick, ...state }, text));
    }
    if (index.view.lanes) return entry;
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
