import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { buildDashboard } from "../views/dashboard/dashboard";
import type { VisualData } from "../views/dashboard/visual-data";
import { lookUpSymbol } from "../graph/lookup";
import type { Project } from "../graph/project";
import { buildView } from "../views/build-view";
import { offlineModuleMap } from "../views/module-map/map-data";
import type { TaskOptions } from "../model/progress";
import type { GraphView } from "../model/views";
import { assetPath } from "../platform/assets";
import type { Selection } from "./graph/select-graph";

/** One file with the dashboard and the module map. Its policy lets it run its own script and load nothing. */
export async function htmlLines(project: Project, choices: Partial<Selection>, task: TaskOptions): Promise<string[]> {
  const views = await viewsAround(project, choices, task);
  const data: VisualData = {
    views,
    dashboard: await buildDashboard(project, task),
    map: await offlineModuleMap(project, task),
  };
  const read = (ending: string): string => readFileSync(assetPath("dist", "webview", `visual.${ending}`), "utf8");
  const [script, style] = [read("js"), read("css")];
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return [
    '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; img-src data:; style-src ${hash(style)}; script-src ${hash(script)}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${data.dashboard.name.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`)} · Callweave</title>`,
    `<style>${style}</style>\n<body>`,
    `<script id="data" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`,
    `<script>${script}</script>`,
  ];
}

/** No engine stands behind the page, so its views offer nothing that would need one. */
async function viewsAround(
  project: Project,
  { around, depth = 1, direction = "both", provenance = "any" }: Partial<Selection>,
  task: TaskOptions,
): Promise<GraphView[]> {
  if (around === undefined) return [];
  const [subject, options] = [
    lookUpSymbol(project, around).id,
    { depth: String(Math.min(Math.max(depth, 1), 5)), provenance },
  ];
  const kinds = { in: ["callers"], out: ["callees"], both: ["callers", "callees"] } as const;
  const views: GraphView[] = [];
  for (const kind of kinds[direction]) {
    const view = await buildView(project, { kind, subject, options }, task);
    const nodes = view.nodes.map((node) => ({
      ...node,
      centre: undefined,
      toggle: node.kind === "more" ? node.toggle : undefined,
    }));
    views.push({ ...view, nodes, controls: [] });
  }
  return views;
}
