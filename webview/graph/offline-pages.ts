import { MapTree } from "../../src/views/module-map/map-tree";
import { offlineMapView } from "../../src/views/module-map/offline-view";
import type { ModuleMap } from "../../src/model/module-map";
import { element } from "../support/dom";
import type { ExportedFile } from "../messages";
import type { GraphView, ViewRequest } from "../view-model";
import { GraphPage } from "./graph-page";

function download({ name, encoding, content }: ExportedFile): void {
  const data = encoding === "base64" ? Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)) : content;
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function mount(parent: HTMLElement, viewOf: (request: ViewRequest) => GraphView): GraphPage {
  const page = new GraphPage(parent, {
    view: ({ request }) => viewOf(request),
    save: (_, file) => download(file),
    copy: (text) => void navigator.clipboard.writeText(text),
  });
  page.go({ folder: "", request: { kind: "modules" } });
  return page;
}

/** Fills `parent` with a module map that needs no editor and no engine. */
export function mountOfflineMap(parent: HTMLElement, map: ModuleMap): GraphPage {
  const tree = new MapTree(map);
  return mount(parent, (request) => offlineMapView(tree, request));
}

/** Fills `parent` with a view that was built beforehand. */
export function mountOfflineView(parent: HTMLElement, view: GraphView): GraphPage {
  return mount(parent, () => view);
}
