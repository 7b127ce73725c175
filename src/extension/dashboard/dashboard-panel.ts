import * as vscode from "vscode";
import type { DashboardState, MessageFromDashboard, MessageToDashboard } from "../../../webview/dashboard/messages";
import { messageOf } from "../../model/errors";
import { assetPath } from "../../platform/assets";
import { isCancellation, registerCommand, showFailure } from "../log";
import { showViewCommand } from "../views/graph-views";
import { loadPage } from "../views/page-html";
import { goToCode } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";

const VIEW_TYPE = "callweave.dashboard";
/** History is read in the background, and nothing announces its end. */
const HISTORY_POLL_MS = 10_000;

/** One folder's dashboard. It is only built while it can be seen. */
class DashboardPanel {
  private isBuilding = false;
  private isOutdated = false;
  private isDisposed = false;
  private hasShown = false;
  private poll: NodeJS.Timeout | undefined;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly engine: FolderEngine,
  ) {
    let wasVisible = panel.visible;
    panel.iconPath = vscode.Uri.file(assetPath("media", "icon.png"));
    panel.webview.onDidReceiveMessage((message: MessageFromDashboard) => this.receive(message).catch(showFailure));
    panel.onDidChangeViewState(() => {
      if (!wasVisible) void this.update();
      wasVisible = panel.visible;
    });
    panel.onDidDispose(() => {
      this.isDisposed = true;
      clearTimeout(this.poll);
    });
    loadPage(panel.webview, "dashboard");
  }

  /** However many changes arrive during a build, one more build follows. */
  async update(): Promise<void> {
    this.isOutdated = true;
    if (this.isBuilding) return;
    this.isBuilding = true;
    while (this.isOutdated && !this.isDisposed && this.panel.visible) {
      this.isOutdated = false;
      await this.build();
    }
    this.isBuilding = false;
  }

  private async build(): Promise<void> {
    const { name, uri } = this.engine.folder;
    clearTimeout(this.poll);
    if (!this.hasShown) this.post({ type: "notice", message: `Reading ${name}…`, hint: "" });
    try {
      const { dashboard, isPartial } = await this.engine.ask("dashboard", []);
      this.post({ type: "dashboard", dashboard, folder: String(uri) });
      this.hasShown = true;
      if (isPartial) this.poll = setTimeout(() => void this.update(), HISTORY_POLL_MS);
    } catch (error) {
      if (isCancellation(error)) return;
      this.post({ type: "notice", message: "The dashboard cannot be shown", hint: messageOf(error) });
    }
  }

  private post(message: MessageToDashboard): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  private async receive(message: MessageFromDashboard): Promise<unknown> {
    switch (message.type) {
      case "ready":
        this.hasShown = false;
        return this.update();
      case "open":
        return goToCode(this.engine, [message.place], { viewColumn: this.columnForCode() });
      case "view": {
        const { command, arguments: args = [] } = showViewCommand("", this.engine, message.request);
        return vscode.commands.executeCommand(command, ...(args as unknown[]));
      }
      case "act": {
        const command = message.action === "traceTests" ? "callweave.traceTests" : "callweave.suggestLayers";
        return vscode.commands.executeCommand(command, this.engine.folder.uri);
      }
    }
  }

  /** Beside the dashboard, so that its lists can be worked through. */
  private columnForCode(): vscode.ViewColumn {
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== this.panel.viewColumn);
    return other?.viewColumn ?? vscode.ViewColumn.Beside;
  }
}

/** The command that opens a folder's dashboard, and its return after a reload. */
export function registerDashboard(engines: Engines): vscode.Disposable {
  const dashboards = new Map<FolderEngine, DashboardPanel>();

  function adopt(panel: vscode.WebviewPanel, engine: FolderEngine): void {
    panel.title = engines.all.length > 1 ? `Dashboard: ${engine.folder.name}` : "Callweave Dashboard";
    dashboards.set(engine, new DashboardPanel(panel, engine));
    panel.onDidDispose(() => dashboards.delete(engine));
  }

  return vscode.Disposable.from(
    registerCommand("showDashboard", async (uri?: vscode.Uri) => {
      const engine = await engines.choose(uri);
      const open = dashboards.get(engine);
      if (open) return open.panel.reveal();
      const options = { retainContextWhenHidden: true, enableFindWidget: true };
      adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "", vscode.ViewColumn.Active, options), engine);
    }),
    engines.afterEachChange(async (engine) => {
      if (engines.all.includes(engine)) await dashboards.get(engine)?.update();
      else dashboards.get(engine)?.panel.dispose();
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel, state: DashboardState | undefined) {
        const engine = state ? engines.holding(vscode.Uri.parse(state.folder)) : engines.current;
        if (engine && !dashboards.has(engine)) adopt(panel, engine);
        else panel.dispose();
      },
    }),
  );
}
