import { messageOf } from "../../src/model/errors";
import { counted, formatNumber } from "../../src/model/wording";
import { element } from "../support/dom";
import type { SymbolDetails, ViewEdge, ViewKind, ViewNode } from "../view-model";
import type { Actions } from "./actions";
import { iconButton, link, replaceKeepingFocus } from "./controls";
import type { EditorServices } from "../messages";
import { captionOf } from "./scene/layout";
import { factsOf, isEdge, type Item, keyOf, placeLabel, type ViewIndex } from "./view-index";

const OTHER_VIEWS: Partial<Record<ViewKind, string>> = {
  callers: "Callers",
  callees: "Callees",
  flow: "Flow",
  impact: "Impact",
};

const quiet = (text: string): HTMLElement => element("p", { className: "quiet" }, text);
const list = (rows: (Node | string)[][]): HTMLElement =>
  element("ul", {}, ...rows.map((row) => element("li", {}, ...row)));
const rest = (total: number, shown: number): HTMLElement[] =>
  total > shown ? [quiet(`and ${formatNumber(total - shown)} more`)] : [];

/** What is known of the selected node or edge. */
export class DetailsPane {
  readonly root = element("aside", { className: "details", ariaLabel: "Details", hidden: true });
  private readonly top = element("div");
  private readonly body = element("div");
  private shown: Item | undefined;
  private folder = "";

  constructor(
    private readonly actions: Actions,
    private readonly editor: EditorServices | undefined,
  ) {
    const close = iconButton("close", "Close the details", () => {
      actions.select(undefined);
      actions.focus();
    });
    this.root.append(close, this.top, this.body);
  }

  hide(): void {
    this.shown = undefined;
    if (this.root.contains(document.activeElement)) this.actions.focus();
    this.root.hidden = true;
  }

  show(item: Item, index: ViewIndex, folder: string): void {
    if (item === this.shown) return;
    const isSame = this.shown !== undefined && keyOf(this.shown) === keyOf(item);
    this.shown = item;
    this.root.hidden = false;
    const top = isEdge(item) ? [quiet(factsOf(item))] : this.nodeTop(item);
    if (replaceKeepingFocus(this.top, [element("h2", {}, index.nameOf(item)), ...top])) this.actions.focus();
    if (!isSame) this.body.replaceChildren();
    this.folder = folder;
    this.refresh();
  }

  /** Reads the code again. */
  refresh(): void {
    const { shown: item, folder, body } = this;
    if (!item) return;
    void (isEdge(item) ? this.sites(item, folder) : this.symbol(item, folder))
      .catch((error: unknown) => [quiet(messageOf(error))])
      .then((parts) => {
        if (this.shown !== item) return;
        if (replaceKeepingFocus(body, parts)) this.actions.focus();
        const marked = body.querySelector<HTMLElement>(".marked");
        marked?.parentElement!.scrollTo(0, marked.offsetTop - 3 * marked.offsetHeight);
      });
  }

  private nodeTop(node: ViewNode): HTMLElement[] {
    const { actions } = this;
    const { place, calls = [], centre, target, kind, toggle } = node;
    const isSymbol = this.editor && target !== undefined && kind !== "folder" && kind !== "module";
    const views = isSymbol ? { ...OTHER_VIEWS, ...(kind === "class" && { hierarchy: "Hierarchy" }) } : {};
    const offers: [string, false | undefined | (() => void)][] = [
      ["Go to the call", calls.length > 0 && actions.open && (() => actions.open!(calls))],
      [calls.length > 0 ? "Definition" : "Go to code", place && actions.open && (() => actions.open!([place]))],
      [centre?.kind === "modules" ? "Look inside" : "Centre here", centre && (() => actions.centre(centre))],
      [toggle?.isOpen ? "Collapse" : "Expand", toggle && (() => actions.toggle(node))],
      ...Object.entries(views)
        .filter(([other]) => other !== centre?.kind)
        .map(([other, label]): [string, () => void] => [
          label,
          () => actions.centre({ kind: other as ViewKind, subject: target }),
        ]),
    ];
    const buttons = offers.flatMap(([name, onclick]) =>
      onclick ? element("button", { className: "quiet", name, onclick }, name) : [],
    );
    const where = place ? placeLabel(place) : node.detail;
    const facts = new Set([
      kind === "more" ? "" : kind,
      where,
      node.caption === place?.file ? node.heat?.text : captionOf(node),
    ]);
    return [quiet([...facts].filter(Boolean).join(" · ")), element("div", { className: "offers" }, ...buttons)];
  }

  private async sites(
    { sites, weight = sites.length }: Pick<ViewEdge, "sites" | "weight">,
    folder: string,
  ): Promise<HTMLElement[]> {
    const { open } = this.actions;
    const lines = (await this.editor?.lines(folder, sites)) ?? [];
    const rows = sites.map((site, index) => [
      link(placeLabel(site), open && (() => open([site]))),
      element("code", {}, lines[index] ?? ""),
    ]);
    return [list(rows), ...rest(weight, sites.length)];
  }

  private async symbol({ target, kind, place, calls = [] }: ViewNode, folder: string): Promise<HTMLElement[]> {
    if (kind === "query") return this.sites({ sites: [place!] }, folder);
    if (!this.editor || target === undefined || kind === "folder") return [];
    const details = await this.editor.details(folder, target, calls[0]?.line);
    const { signature, source } = details;
    const lines = source.lines.map((text, index) => {
      const line = source.firstLine + index;
      const mark = calls.some((call) => call.line === line) ? { className: "marked", title: "The call" } : {};
      return element("span", mark, element("i", { ariaHidden: "true" }, String(line)), `${text}\n`);
    });
    return [
      ...(signature ? [element("code", { className: "signature" }, signature)] : []),
      element("pre", { tabIndex: 0, role: "group", ariaLabel: "Source" }, ...lines),
      ...(source.linesLeftOut > 0 ? [quiet(`and ${counted(source.linesLeftOut, "more line")}`)] : []),
      ...this.tests(details),
      ...this.history(details),
    ];
  }

  private tests({ tests: { total, wereTraced, gap, first } }: SymbolDetails): HTMLElement[] {
    const caveat = gap ? [quiet(gap)] : [];
    if (total === 0) return [element("h3", {}, "No test is known to reach it"), ...caveat];
    const rows = first.map(({ label, place }) => [link(label, place && (() => this.actions.open?.([place])))]);
    return [
      element("h3", {}, `${counted(total, "test")} ${wereTraced ? "ran it" : "can reach it"}`),
      list(rows),
      ...rest(total, first.length),
      ...caveat,
    ];
  }

  private history({ history: { total, latest, notes } }: SymbolDetails): HTMLElement[] {
    const rows = latest.map(({ subject, author, date }) => [
      subject,
      element("span", { className: "quiet" }, `${author}, ${date}`),
    ]);
    const heading = total > 0 ? `${counted(total, "commit")} changed it` : "No history";
    return [element("h3", {}, heading), list(rows), ...rest(total, latest.length), ...notes.map(quiet)];
  }
}
