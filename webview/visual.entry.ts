// The page that `callweave visual` writes. Its data is in the page, and it asks for nothing else.
import type { VisualData } from "../src/views/dashboard/visual-data";
import { DashboardPage } from "./dashboard/dashboard-page";
import { mountOfflineMap, mountOfflineView } from "./graph/offline-pages";
import { element } from "./support/dom";
import type { ViewRequest } from "./view-model";
import "./visual.css";

const { dashboard, map, views } = JSON.parse(document.getElementById("data")!.textContent) as VisualData;
const tabs = element("nav", { className: "tabs", ariaLabel: "Pages" });
const panes: HTMLElement[] = [];
document.body.append(tabs);

/** Returns what shows the pane. A graph is laid out for its room, so it is made only once it is in sight. */
function addPane<Page>(title: string, mount: (pane: HTMLElement) => Page): () => Page {
  const pane = element("div", { className: "pane", hidden: true });
  let page: Page | undefined;
  const show = (): Page => {
    for (const each of panes) each.hidden = each !== pane;
    for (const each of tabs.children) each.ariaCurrent = each === tab ? "page" : null;
    return (page ??= mount(pane));
  };
  const tab = element("button", { onclick: show }, title);
  tabs.append(tab);
  panes.push(document.body.appendChild(pane));
  return show;
}

const showViews = views.map((view) => addPane(view.title, (pane) => mountOfflineView(pane, view)));
const showDashboard = addPane("Dashboard", (pane) =>
  new DashboardPage(
    pane,
    {},
    {
      isEditor: false,
      remember: () => undefined,
      send(message) {
        const request: ViewRequest = {
          kind: "modules",
          subject: message.type === "open" ? message.place.file : undefined,
        };
        showMap().go({ folder: "", request });
      },
    },
  ).show(dashboard),
);
const showMap = addPane("Module map", (pane) => mountOfflineMap(pane, map));
(showViews[0] ?? showDashboard)();
