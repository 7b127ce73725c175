import type { Dashboard } from "../../src/views/dashboard/dashboard-model";
import { element } from "../support/dom";
import "../support/theme.css";
import "./dashboard.css";
import { checksCard, hotspotsCard, hubsCard, untestedCard } from "./finding-cards";
import { Lists } from "./lists";
import type { DashboardHost, TreemapChoices } from "./messages";
import { agreementCard, callSitesCard, figures, languagesCard } from "./overview-cards";
import { box, button, emptyState, keepingFocus } from "./parts";
import { TreemapCard } from "./treemap-card";
import "./treemap.css";

/** The whole dashboard. An update keeps the zoom, the unfolded lists and the keyboard's place. */
export class DashboardPage {
  private readonly top = box("top");
  private readonly side = box("side");
  private readonly cards = box("cards");
  private readonly notice = element("div", { role: "status" });
  private readonly content = element("div", { className: "content", hidden: true });
  private readonly lists: Lists;
  private readonly treemap: TreemapCard;

  constructor(
    parent: HTMLElement,
    choices: TreemapChoices,
    private readonly host: DashboardHost,
  ) {
    this.lists = new Lists(host);
    this.treemap = new TreemapCard(choices, this.lists);
    this.content.append(this.top, box("middle", this.treemap.element, this.side), this.cards);
    parent.append(element("div", { className: "dashboard", role: "main" }, this.notice, this.content));
  }

  show(dashboard: Dashboard): void {
    if (dashboard.files.length === 0) {
      const hint = "Choose a folder with source code, or see what .gitignore and .callweave.toml exclude.";
      return this.say(`No source files in ${dashboard.name}`, hint);
    }
    const { lists, host } = this;
    const showMap = (): void => host.send({ type: "view", request: { kind: "modules" } });
    const showOnly = (language: string): void => {
      this.treemap.change({ language, focus: "" });
      this.goTo("Treemap");
    };
    this.notice.replaceChildren();
    this.content.hidden = false;
    keepingFocus(this.content, () => {
      const title = box("title", element("h1", {}, dashboard.name));
      if (host.isEditor) title.append(button("quiet", "map", showMap, "Module map"));
      this.top.replaceChildren(
        title,
        figures(dashboard, (card) => this.goTo(card), showMap),
      );
      this.side.replaceChildren(
        languagesCard(dashboard, lists, showOnly),
        callSitesCard(dashboard),
        agreementCard(dashboard, lists),
      );
      this.cards.replaceChildren(
        ...[hotspotsCard, hubsCard, untestedCard, checksCard].map((card) => card(dashboard, lists)),
      );
      this.treemap.show(dashboard);
    });
  }

  /** Shows a message in place of the dashboard. */
  say(message: string, hint: string): void {
    this.content.hidden = true;
    this.notice.replaceChildren(emptyState(message, hint));
  }

  private goTo(title: string): void {
    const card = this.content.querySelector<HTMLElement>(`section[aria-label="${title}"]`)!;
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }
}
