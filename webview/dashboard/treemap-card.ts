import { counted } from "../../src/model/wording";
import type { Dashboard } from "../../src/views/dashboard/dashboard-model";
import { element } from "../support/dom";
import { type CodeNode, codeTree, trailTo } from "./code-tree";
import type { Lists } from "./lists";
import type { MetricName, TreemapChoices } from "./messages";
import { describeMeasures, describeWindow, METRICS } from "./metrics";
import { languageName, withoutTrace } from "./overview-cards";
import { box, button, emptyState, keepingFocus, text } from "./parts";
import { treemapTable } from "./treemap-table";
import { TreemapTiles } from "./treemap-tiles";

/** The treemap with its trail, controls, legend and list form. */
export class TreemapCard {
  readonly element = element("section", { className: "card treemap", ariaLabel: "Treemap", tabIndex: -1 });
  private readonly heading = box("treemap-heading");
  private readonly table = box("table");
  private readonly cover = box("cover");
  private readonly legend = box("scale");
  private readonly pointed = box("pointed");
  private readonly tiles = new TreemapTiles({
    choose: (node, goToCode) => this.choose(node, goToCode),
    point: (node) => this.describe(node),
  });
  private dashboard: Dashboard | undefined;
  private trail: CodeNode[] = [];

  constructor(
    private choices: TreemapChoices,
    private readonly lists: Lists,
  ) {
    const stage = box("stage", this.tiles.element, this.table, this.cover);
    this.element.append(this.heading, stage, box("treemap-footer", this.pointed, this.legend));
    new ResizeObserver(() => stage.clientWidth > 0 && this.draw()).observe(stage);
    stage.onkeydown = (event) => {
      if ((event.key === "Backspace" || event.key === "Escape") && this.trail.length > 1) this.zoom(this.trail.at(-2)!);
    };
  }

  show(dashboard: Dashboard): void {
    this.dashboard = dashboard;
    this.draw();
  }

  change(choices: TreemapChoices): void {
    this.choices = { ...this.choices, ...choices };
    this.lists.host.remember(this.choices);
    this.draw();
  }

  private choose(node: CodeNode, goToCode = false): void {
    if (node.place && (goToCode || node.children.length === 0))
      this.lists.host.send({ type: "open", place: node.place });
    else this.zoom(node);
  }

  private zoom(node: CodeNode): void {
    const left = this.trail.at(-1)!.id;
    this.change({ focus: node.id });
    if (this.choices.isList) this.table.querySelector("button")?.focus();
    else this.tiles.focus(left);
    if (!this.element.querySelector(":focus-visible")) this.describe(undefined);
  }

  private draw(): void {
    const { dashboard } = this;
    if (!dashboard) return;
    const {
      focus = "",
      isList = false,
      metric = dashboard.trace && !dashboard.trace.gap ? "coverage" : "complexity",
    } = this.choices;
    const language = dashboard.languages.find(({ name }) => name === this.choices.language)?.name;
    const ofLanguage = dashboard.files.filter((file) => !language || file.language === language);
    const showsTests = this.choices.showsTests ?? ofLanguage.every(({ isTest }) => isTest);
    const files = ofLanguage.filter(({ isTest }) => showsTests || !isTest);
    this.trail = trailTo(codeTree(dashboard.name, files), focus);
    if (this.trail.length > 1 && this.trail.at(-1)!.children.length === 0) this.trail.pop();
    const node = this.trail.at(-1)!;
    const obstacle =
      files.length === 0
        ? emptyState("There are only tests here", "Switch on Tests to see them.")
        : !isList && this.whyNot(metric, dashboard);
    keepingFocus(this.element, () => {
      this.heading.replaceChildren(this.drawTrail(), this.drawControls(metric, showsTests, language));
      this.cover.replaceChildren(obstacle || "");
      this.cover.hidden = !obstacle;
      this.table.hidden = !isList;
      this.table.replaceChildren(isList ? treemapTable(node, (child) => this.choose(child)) : "");
      this.legend.hidden = this.tiles.element.hidden = isList;
      this.tiles.element.inert = !!obstacle;
      if (!isList) this.tiles.draw(node, METRICS[metric]);
    });
    this.drawLegend(metric, node, dashboard);
    this.describe(undefined);
  }

  private whyNot(metric: MetricName, dashboard: Dashboard): HTMLElement | undefined {
    if (metric === "coverage" && !dashboard.trace)
      return withoutTrace(dashboard, this.lists, metric, "which lines run");
    if (metric !== "churn" || dashboard.files.some(({ commits }) => commits !== undefined)) return undefined;
    const { failure, isPartial } = dashboard.history;
    if (isPartial) return emptyState("Reading git's history…", "Churn appears here when that is done.");
    return emptyState("No git history", failure ?? "Churn appears after the first commit.");
  }

  private drawTrail(): HTMLElement {
    const steps = this.trail.map((node) => {
      const isLast = node === this.trail.at(-1);
      const step = button("link", `trail ${node.id}`, () => this.zoom(node), node.name);
      if (isLast) step.ariaCurrent = "location";
      return step;
    });
    const { place } = this.trail.at(-1)!;
    const open = (): void => this.lists.host.send({ type: "open", place: place! });
    const label = this.lists.host.isEditor ? "Open file" : "Show on the map";
    const trail = element("nav", { className: "trail", ariaLabel: "Zoom" }, ...steps);
    return box("where", trail, ...(place ? [button("quiet", "open file", open, label)] : []));
  }

  private drawControls(metric: MetricName, showsTests: boolean, language: string | undefined): HTMLElement {
    const toggle = (label: string, isOn: boolean, change: TreemapChoices): HTMLElement =>
      Object.assign(
        button("toggle", label, () => this.change(change), label),
        { ariaPressed: String(isOn) },
      );
    const metrics = (Object.keys(METRICS) as MetricName[]).map((name) =>
      toggle(METRICS[name].label, name === metric, { metric: name }),
    );
    return box(
      "switches",
      ...(language ? [toggle(`Only ${languageName(language)}`, true, { language: undefined })] : []),
      element("div", { className: "segments", role: "group", ariaLabel: "Colour by" }, ...metrics),
      toggle("Tests", showsTests, { showsTests: !showsTests }),
      toggle("List", !!this.choices.isList, { isList: !this.choices.isList }),
    );
  }

  private drawLegend(metric: MetricName, focus: CodeNode, { history, trace }: Dashboard): void {
    const { levels, missing } = METRICS[metric];
    const captions = {
      coverage: trace?.gap ? `Partial trace: lines run by ${counted(trace.tests, "test")}` : "Lines run",
      complexity: focus.kind === "file" ? "Complexity" : "Most complex function",
      churn: `In the ${describeWindow(history.windowDays)}`,
    };
    const entry = (level: number | string, words: string): Node => text("", text(`swatch level-${level}`), words);
    this.legend.replaceChildren(text("", captions[metric]), ...levels.map((words, level) => entry(level, words)));
    if (this.tiles.element.querySelector(".level-none")) this.legend.append(entry("none", missing));
  }

  private describe(node: CodeNode | undefined): void {
    const shown = node ?? this.trail.at(-1)!;
    this.pointed.replaceChildren(text("name", shown.id || shown.name), text("muted", describeMeasures(shown)));
  }
}
