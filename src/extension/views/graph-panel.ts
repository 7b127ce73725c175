import * as vscode from "vscode";
import type { MessageFromPage, MessageToPage } from "../../../webview/messages";
import type { ViewAction, ViewRequest } from "../../../webview/view-model";
import { messageOf } from "../../model/errors";
import { assetPath } from "../../platform/assets";
import { isCancellation, showFailure } from "../log";
import { goToCode } from "../workspace/cursor";
import type { FolderEngine } from "../workspace/folder-engine";
import { loadPage } from "./page-html";

const COMMANDS = new Map<ViewAction, string>([
  ["traceTests", "callweave.traceTests"],
  ["suggestLayers", "callweave.suggestLayers"],
]);

/** A webview that shows one request's graph, and keeps it true as the code changes. */
export class GraphPanel {
  private latestDrawing = 0;
  private isDisposed = false;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private engine: FolderEngine,
    private request: ViewRequest,
  ) {
    panel.iconPath = vscode.Uri.file(assetPath("media", "icon.png"));
    panel.webview.onDidReceiveMessage((message: MessageFromPage) => this.receive(message).catch(showFailure));
    panel.onDidChangeViewState(() => this.draw());
    panel.onDidDispose(() => (this.isDisposed = true));
    loadPage(panel.webview, "graph");
  }

  async show(engine: FolderEngine, request: ViewRequest): Promise<void> {
    [this.engine, this.request] = [engine, request];
    this.panel.reveal(undefined, true);
    await this.draw();
  }

  async graphChanged(engine: FolderEngine): Promise<void> {
    if (engine === this.engine) await this.draw();
  }

  private async draw(): Promise<void> {
    if (this.isDisposed || !this.panel.visible) return;
    const { engine, request } = this;
    const drawing = ++this.latestDrawing;
    const post = (message: MessageToPage): void => {
      if (drawing !== this.latestDrawing || this.isDisposed) return;
      if (message.type === "view") this.panel.title = message.view.title;
      void this.panel.webview.postMessage(message);
    };
    if (engine.state.is === "indexing") post({ type: "waiting", message: `Indexing ${engine.folder.name}…` });
    try {
      const view = await engine.ask("view", [request]);
      post({ type: "view", view, state: { folder: String(engine.folder.uri), request } });
    } catch (error) {
      if (!isCancellation(error)) post({ type: "failure", message: messageOf(error) });
    }
  }

  private async receive(message: MessageFromPage): Promise<void> {
    switch (message.type) {
      case "ready":
        return this.draw();
      case "choose":
        this.request = { ...this.request, options: { ...this.request.options, [message.key]: message.value } };
        return this.draw();
      case "open":
        return goToCode(this.engine, message.places, { viewColumn: this.columnForCode() });
      case "act":
        return vscode.commands.executeCommand(COMMANDS.get(message.action)!, this.engine.folder.uri);
    }
  }

  /** Any column but the graph's, so that the graph stays in sight. */
  private columnForCode(): vscode.ViewColumn {
    const columns = [...vscode.window.visibleTextEditors, ...vscode.window.tabGroups.all].map(
      (each) => each.viewColumn,
    );
    return columns.find((column) => column && column !== this.panel.viewColumn) ?? vscode.ViewColumn.Beside;
  }
}
