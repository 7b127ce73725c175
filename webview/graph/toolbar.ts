import { element } from "../support/dom";
import type { GraphView, ViewControl } from "../view-model";
import type { Actions } from "./actions";
import { iconButton, link, popover, replaceKeepingFocus } from "./controls";
import { EXPORT_LABELS, type ExportFormat } from "./exports/exported";
import { KEY_HELP } from "./keyboard";

export interface ToolbarState {
  canGoBack: boolean;
  canGoForward: boolean;
  canFollow: boolean;
  followsCursor: boolean;
  isList: boolean;
  hasGraph: boolean;
  isMatrix: boolean;
}

/** The heading, the buttons, the filters and the search box. */
export class Toolbar {
  readonly root: HTMLElement;
  readonly search = element("input", { type: "search", placeholder: "Find in view", ariaLabel: "Find in view" });
  readonly matches = element("span", { className: "matches", role: "status" });
  readonly title = element("h1");
  private readonly summary = element("span", { className: "summary", role: "status" });
  private readonly trail = element("nav", { className: "trail", ariaLabel: "Folders above" });
  private readonly filters = element("span", { className: "filters" });
  private readonly buttons: Record<"back" | "forward" | "follow" | "list" | "fit" | "export", HTMLButtonElement>;
  private shownControls = "";

  constructor(private readonly actions: Actions) {
    const formats = Object.entries(EXPORT_LABELS).map(([format, label]) =>
      element("button", { onclick: () => actions.exportAs(format as ExportFormat) }, label),
    );
    const help = KEY_HELP.flatMap(([keys, effect]) => [element("dt", {}, keys), element("dd", {}, effect)]);
    const [exportButton, exportMenu] = popover("export", "Export", ...formats);
    const { back, forward, follow, list, fit } = (this.buttons = {
      back: iconButton("back", "Back", () => actions.step(-1)),
      forward: iconButton("forward", "Forward", () => actions.step(1)),
      follow: iconButton("follow", "Follow the cursor", actions.switchFollowing ?? null),
      list: iconButton("list", "Show as a list", () => actions.switchForm()),
      fit: iconButton("fit", "Fit", () => actions.fit()),
      export: exportButton,
    });
    this.search.oninput = () => actions.search(this.search.value);
    this.search.onkeydown = (event) => {
      if (event.key === "Enter") actions.nextMatch(event.shiftKey ? -1 : 1);
      if (event.key !== "Escape") return;
      actions.search((this.search.value = ""));
      actions.focus();
    };
    const heading = element("div", { className: "heading" }, this.title, this.summary);
    const tools = [follow, list, fit, exportButton, exportMenu, ...popover("keys", "Keys", element("dl", {}, ...help))];
    this.root = element(
      "header",
      {},
      element("div", { className: "bar" }, back, forward, heading, ...tools),
      element(
        "div",
        { className: "controls" },
        this.trail,
        this.filters,
        element("span", { className: "find" }, this.search, this.matches),
      ),
    );
  }

  show({ title, summary, controls, trail = [] }: Pick<GraphView, "title" | "summary" | "controls" | "trail">): void {
    this.title.textContent = title;
    this.summary.textContent = summary;
    const steps = trail.flatMap(({ label, request }, index) =>
      index < trail.length - 1 ? [link(label, () => this.actions.centre(request)), " › "] : [label],
    );
    this.trail.hidden = trail.length < 2;
    if (replaceKeepingFocus(this.trail, steps)) this.actions.focus();
    // Replacing a list that is open would close it, so an update that changes no control leaves them.
    if (this.shownControls === JSON.stringify(controls)) return;
    this.shownControls = JSON.stringify(controls);
    replaceKeepingFocus(
      this.filters,
      controls.map((control) => this.picker(control)),
    );
  }

  update(state: ToolbarState): void {
    const { back, forward, follow, list, fit } = this.buttons;
    back.disabled = !state.canGoBack;
    forward.disabled = !state.canGoForward;
    follow.hidden = !state.canFollow || !this.actions.switchFollowing;
    follow.ariaPressed = String(state.followsCursor);
    list.ariaPressed = String(state.isList);
    fit.disabled = !state.hasGraph || state.isList || state.isMatrix;
    this.buttons.export.disabled = this.search.disabled = !state.hasGraph;
  }

  private picker({ key, label, value, choices }: ViewControl): HTMLElement {
    const options = choices.map((choice) => new Option(choice.label, choice.value, false, choice.value === value));
    const select = element("select", { name: key, ariaLabel: label }, ...options);
    select.onchange = () => {
      this.shownControls = "";
      this.actions.choose(key, select.value);
    };
    return element("label", {}, label, select);
  }
}
