import type { MessageFromPage } from "../messages";
import { element } from "../support/dom";
import type { EmptyState, GraphView, ViewControl } from "../view-model";
import { GraphCanvas } from "./graph-canvas";
import "./graph-page.css";
import { legend } from "./legend";

const HINT = "Click a node or an edge to go to its code.";

/** The heading, controls, canvas and legend that every graph view shares. */
export class GraphPage {
  private readonly title = element("h1");
  private readonly summary = element("span", { className: "summary", role: "status" });
  private readonly controls = element("div", { className: "controls" });
  private readonly notes = element("ul", { className: "notes" });
  private readonly message = element("div", { className: "message" });
  private readonly detail = element("div", { className: "detail" }, HINT);
  private readonly footer = element("footer", { hidden: true }, this.notes, this.detail, legend());
  private readonly container = element("div", { id: "graph", role: "img" });
  private readonly canvas: GraphCanvas;
  private shown: GraphView | undefined;

  constructor(
    parent: HTMLElement,
    private readonly send: (message: MessageFromPage) => void,
  ) {
    const header = element("header", {}, this.title, this.summary, this.controls);
    parent.append(header, element("main", {}, this.container, this.message), this.footer);
    this.canvas = new GraphCanvas(this.container, {
      open: (places) => send({ type: "open", places }),
      point: (detail) => (this.detail.textContent = detail ?? HINT),
    });
  }

  show(view: GraphView): void {
    const same = (part: (view: GraphView) => unknown): boolean =>
      this.shown !== undefined && JSON.stringify(part(view)) === JSON.stringify(part(this.shown));
    if (same((whole) => whole)) return;
    const isUpdate = same(({ title, controls }) => [title, controls]);
    this.title.textContent = view.title;
    this.summary.textContent = view.summary;
    this.detail.textContent = HINT;
    this.container.ariaLabel = `${view.title}: ${view.summary}`;
    this.notes.replaceChildren(...view.notes.map((note) => element("li", {}, note)));
    if (!isUpdate) this.showControls(view.controls);
    if (view.edges.length === 0) {
      this.say(view.empty, view.notes);
    } else {
      this.message.hidden = true;
      this.footer.hidden = false;
      this.canvas.draw(view, isUpdate);
    }
    this.shown = view;
  }

  /** Covers the graph with a message. */
  say({ message, hint, action }: EmptyState, notes: string[] = []): void {
    this.shown = undefined;
    this.message.replaceChildren(element("h2", {}, message), ...[hint, ...notes].map((text) => element("p", {}, text)));
    if (action) {
      const onclick = (): void => this.send({ type: "act", action: action.id });
      this.message.append(element("button", { onclick }, action.label));
    }
    this.message.hidden = false;
    this.footer.hidden = true;
  }

  private showControls(controls: ViewControl[]): void {
    const focused = document.activeElement?.id;
    const pickers = controls.map(({ key, label, value, choices }) => {
      const options = choices.map((choice) => new Option(choice.label, choice.value, false, choice.value === value));
      const select = element("select", { id: `control-${key}` }, ...options);
      select.onchange = () => this.send({ type: "choose", key, value: select.value });
      return element("label", {}, label, select);
    });
    const fit = element("button", { className: "quiet", onclick: () => this.canvas.fit() }, "Fit");
    this.controls.replaceChildren(...pickers, fit);
    if (focused) document.getElementById(focused)?.focus();
  }
}
