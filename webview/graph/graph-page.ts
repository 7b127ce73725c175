import { messageOf } from "../../src/model/errors";
import { counted } from "../../src/model/wording";
import type { EditorServices, PageMemory, PageServices, PageState } from "../messages";
import { element } from "../support/dom";
import { onThemeChange, readTheme } from "../support/theme";
import type { EmptyState, GraphView, ViewKind, ViewNode } from "../view-model";
import type { Actions } from "./actions";
import { DetailsPane } from "./details-pane";
import { exported } from "./exports/exported";
import { GraphCanvas } from "./graph-canvas";
import "./graph-page.css";
import "./graph-panes.css";
import { listenToKeys } from "./keyboard";
import { legendItems } from "./legend";
import { ListForm } from "./list-form";
import { MatrixForm } from "./matrix/matrix-form";
import { Navigation } from "./navigation";
import { RankingPane } from "./ranking-pane";
import { Toolbar } from "./toolbar";
import { unsureList } from "./unsure-list";
import { codeOf, isEdge, type Item, keyOf, ViewIndex } from "./view-index";

/** The views with a subject that the cursor can stand for. */
const FOLLOWING_KINDS: ViewKind[] = ["callers", "callees", "flow", "impact", "hierarchy", "modules"];

/** `view` is another view, `choice` the same one with other options, and `place` the same picture grown or updated. */
type Change = "view" | "choice" | "place";

/** The page that every graph view shares. It knows no kind of view, and reaches the outside only through its host. */
export class GraphPage {
  private readonly notes = element("ul", { className: "notes" });
  private readonly unsure = element("div", { className: "unsure-holder" });
  private readonly message = element("div", { className: "message", role: "status", hidden: true });
  private readonly pointed = element("div", { className: "pointed" });
  private readonly spoken = element("div", { className: "spoken", ariaLive: "polite" });
  private readonly legend = element("ul", { className: "legend", ariaLabel: "Legend" });
  private readonly footer = element("footer", { hidden: true }, this.unsure, this.notes, this.pointed, this.legend);
  private readonly graph = element("div", { className: "canvas", role: "application", tabIndex: 0 });
  private readonly root = element("div", { className: "graph-page" });
  private readonly navigation = new Navigation();
  private readonly actions: Actions;
  private readonly toolbar: Toolbar;
  private readonly list: ListForm;
  private readonly matrix: MatrixForm;
  private readonly ranking: RankingPane;
  private readonly details: DetailsPane;
  private readonly canvas: GraphCanvas;
  private index: ViewIndex | undefined;
  private selected: Item | undefined;
  private found: ViewNode[] | undefined;
  private latestLoad = 0;
  /** The largest change that was asked for and is not drawn yet, since a later load overtakes an earlier one. */
  private pending: { change: Change; pinned?: string } | undefined;

  constructor(
    parent: HTMLElement,
    private readonly host: PageServices & { editor?: EditorServices },
    private readonly form: Pick<PageMemory, "isList" | "followsCursor"> = { isList: false, followsCursor: false },
  ) {
    const actions = (this.actions = this.createActions());
    this.toolbar = new Toolbar(actions);
    this.list = new ListForm(actions);
    this.matrix = new MatrixForm(actions, (item) => this.describe(item));
    this.ranking = new RankingPane(actions);
    this.details = new DetailsPane(actions, host.editor);
    const stage = element("div", { className: "stage" }, this.graph, this.matrix.root, this.list.root, this.message);
    this.root.append(
      this.toolbar.root,
      element("div", { className: "middle" }, stage, this.ranking.root, this.details.root),
      this.footer,
      this.spoken,
    );
    parent.append(this.root);
    this.canvas = new GraphCanvas(this.graph, {
      press: (chosen) => {
        this.graph.focus({ preventScroll: true });
        this.canvas.mark({ chosen });
      },
      click: (item) => this.select(item),
      doubleClick: (item) => {
        this.selected = item;
        if (!this.details.root.hidden) this.select(item);
        actions.activate(item);
      },
      toggle: (id) => actions.toggle(this.index!.node(id)),
      point: (item) => this.describe(item),
    });
    onThemeChange(() => this.showLegend());
    const { canvas, toolbar } = this;
    listenToKeys(this.root, this.graph, actions, () => ({
      index: this.index,
      selected: this.selected,
      canvas,
      search: toolbar.search,
    }));
  }

  go(state: PageState, isFollowed = false): void {
    this.navigation.visit(state, isFollowed);
    this.load("view");
  }

  /** Builds the view again, because the code has changed. */
  refresh(): void {
    if (this.navigation.current) this.load("place");
  }

  /** The cursor is now in this symbol. */
  follow(folder: string, symbol: string): void {
    const now = this.navigation.current;
    if (!now || !this.form.followsCursor || !FOLLOWING_KINDS.includes(now.request.kind)) return;
    if (now.folder === folder && now.request.subject === symbol) return;
    this.go({ folder, request: this.navigation.withChoices({ kind: now.request.kind, subject: symbol }) }, true);
  }

  focus(): void {
    if (this.form.isList) this.list.focus();
    else if (this.index?.view.isMatrix) this.matrix.focus();
    else this.graph.focus({ preventScroll: true });
  }

  /** Shows a message in place of the graph. */
  say({ message, hint, action }: EmptyState, { notes = [], unsure }: Partial<GraphView> = {}): void {
    this.index = undefined;
    this.ranking.show(undefined);
    this.select(undefined);
    this.message.replaceChildren(element("h2", {}, message), ...[hint, ...notes].map((text) => element("p", {}, text)));
    this.message.append(...unsureList(unsure, this.actions, true));
    const { editor } = this.host;
    if (action && editor)
      this.message.append(element("button", { onclick: () => editor.act(this.folder, action.id) }, action.label));
    this.arrange();
  }

  private get folder(): string {
    return this.navigation.current!.folder;
  }

  /** What shows the nodes now. */
  private get surface(): ListForm | MatrixForm | GraphCanvas {
    return this.form.isList ? this.list : this.index?.view.isMatrix ? this.matrix : this.canvas;
  }

  private load(change: Change, pinned?: string): void {
    const load = ++this.latestLoad;
    const isLarger =
      !this.pending || change === "view" || (this.pending.change === "place" && (change === "choice" || pinned));
    if (isLarger) this.pending = { change, pinned };
    this.root.ariaBusy = "true";
    const finish = (present: () => void): void => {
      if (load !== this.latestLoad) return;
      present();
      [this.pending, this.root.ariaBusy] = [undefined, "false"];
    };
    new Promise<GraphView>((resolve) => resolve(this.host.view(this.navigation.current!))).then(
      (view) => finish(() => this.show(view)),
      (error: unknown) =>
        finish(() => {
          if (this.pending!.change === "view") this.toolbar.show({ title: "Callweave", summary: "", controls: [] });
          this.say({ message: "This view cannot be shown", hint: messageOf(error) });
        }),
    );
  }

  private show(view: GraphView): void {
    const { change, pinned } = this.pending!;
    const before = this.index?.view;
    if (view.renamed) this.navigation.amend(view.renamed);
    // An edit may change the source of what is selected, and nothing of the picture.
    if (change === "place" && JSON.stringify(view) === JSON.stringify(before)) return this.details.refresh();
    const hadFocus = [this.graph, this.matrix.root].includes(document.activeElement as HTMLDivElement);
    this.toolbar.show(view);
    if (view.nodes.length === 0) return this.say(view.empty, view);
    const index = (this.index = new ViewIndex(view));
    if (change === "view") this.toolbar.search.value = "";
    this.graph.ariaLabel = `${view.title}. Arrow keys move between the nodes, and L shows them as a list.`;
    const minor = view.edges.filter(({ isMinor }) => isMinor).length;
    const weaker = `${counted(minor, "weaker link shows", "weaker links show")} when you point at a node or select it.`;
    this.notes.replaceChildren(
      ...[...(minor > 0 ? [weaker] : []), ...view.notes].map((note) => element("li", {}, note)),
    );
    const staysOpen = change !== "view" && this.unsure.querySelector("details")?.open === true;
    this.unsure.replaceChildren(...unsureList(view.unsure, this.actions, staysOpen));
    this.showLegend();
    this.ranking.show(index);
    if (this.form.isList) this.list.show(index);
    const kept = change === "view" ? undefined : index.get(this.selected && keyOf(this.selected));
    if (kept && this.details.root.hidden) this.selected = kept;
    else this.select(kept, false);
    this.arrange();
    if (view.isMatrix) {
      this.canvas.clear();
      if (change !== "place") this.matrix.root.scrollTo(0, 0);
      this.matrix.show(index);
    } else this.canvas.draw(index, change === "place" && before !== undefined && !view.renamed, pinned);
    if (hadFocus) this.focus();
    this.search(this.toolbar.search.value);
    this.describe(undefined);
  }

  private showLegend(): void {
    if (this.index) this.legend.replaceChildren(...legendItems(this.index.view, readTheme()));
  }

  /** Shows the parts that suit the state of the page, and tells the editor of it. */
  private arrange(): void {
    const { navigation, form, index } = this;
    const hasGraph = index !== undefined;
    this.message.hidden = hasGraph;
    this.footer.hidden = !hasGraph;
    this.list.root.hidden = !hasGraph || !form.isList;
    this.root.classList.toggle("is-list", form.isList);
    const isMatrix = index?.view.isMatrix === true;
    this.matrix.root.hidden = !isMatrix || form.isList;
    this.graph.classList.toggle("covered", !hasGraph || form.isList || isMatrix);
    const { current } = navigation;
    const canFollow = current !== undefined && FOLLOWING_KINDS.includes(current.request.kind);
    this.toolbar.update({
      ...form,
      hasGraph,
      isMatrix,
      canFollow,
      canGoBack: navigation.can(-1),
      canGoForward: navigation.can(1),
    });
    if (current) this.host.editor?.changed({ ...current, ...form }, this.toolbar.title.textContent || "Callweave");
  }

  private select(item: Item | undefined, reveals = true): void {
    this.selected = item;
    this.canvas.mark({ chosen: item });
    this.matrix.mark({ chosen: item });
    this.ranking.mark(item);
    this.list.mark(item, this.found);
    if (!item) return this.details.hide();
    this.details.show(item, this.index!, this.folder);
    if (!reveals) return;
    this.spoken.textContent = this.index!.describe(item);
    this.surface.reveal(item);
  }

  private describe(item: Item | undefined): void {
    const deeper = this.index?.view.trail ? "look inside" : "go to the code";
    this.pointed.textContent = item ? this.index!.describe(item) : `Click for details, double-click to ${deeper}.`;
    this.pointed.classList.toggle("quiet", !item);
  }

  private search(query: string): void {
    const found = (this.found = query.trim() ? this.index?.search(query) : undefined);
    this.canvas.mark({ found, chosen: this.selected });
    this.matrix.mark({ found, chosen: this.selected });
    this.list.mark(this.selected, found);
    this.toolbar.matches.textContent = found ? counted(found.length, "match", "matches") : "";
  }

  private createActions(): Actions {
    const { navigation, form, host } = this;
    const { editor } = host;
    const actions: Actions = {
      select: (item) => this.select(item),
      activate: (item) => {
        if (isEdge(item)) return actions.open?.(item.sites);
        if (item.kind === "more") return actions.toggle(item);
        if (this.index?.view.trail && item.centre?.kind === "modules") return actions.centre(item.centre);
        if (item.place) actions.open?.(codeOf(item));
      },
      toggle: (node) => {
        navigation.toggle(node);
        this.spoken.textContent = `${node.label}: ${node.toggle!.isOpen ? "collapsed" : "expanded"}`;
        this.load("place", node.id);
      },
      centre: (request) => this.go({ folder: this.folder, request: navigation.withChoices(request) }),
      open: editor && ((places) => editor.open(this.folder, places)),
      step: (direction) => {
        if (!navigation.can(direction)) return;
        navigation.step(direction);
        this.load("view");
      },
      choose: (key, value) => {
        navigation.choose(key, value);
        this.load("choice");
      },
      search: (query) => {
        this.search(query);
        if (this.found?.[0]) this.surface.reveal(this.found[0]);
      },
      nextMatch: (direction) => {
        const { found = [] } = this;
        const at = found.indexOf(this.selected as ViewNode);
        if (found.length > 0) this.select(found.at(at < 0 ? Math.min(0, direction) : (at + direction) % found.length));
      },
      switchForm: () => {
        form.isList = !form.isList;
        if (form.isList && this.index) this.list.show(this.index);
        this.list.mark(this.selected, this.found);
        this.arrange();
        this.focus();
      },
      switchFollowing:
        editor &&
        (() => {
          form.followsCursor = !form.followsCursor;
          this.arrange();
        }),
      fit: () => this.canvas.fit(),
      exportAs: (format) => {
        exported(format, this.index!).then(
          (file) => (format === "copy" ? host.copy(file.content) : host.save(this.folder, file)),
          (error: unknown) =>
            this.notes.prepend(element("li", { role: "alert" }, `The export failed: ${messageOf(error)}`)),
        );
      },
      focus: () => this.focus(),
    };
    return actions;
  }
}
