import * as vscode from "vscode";
import type { PageState } from "../../../webview/messages";
import type { ViewKind, ViewRequest } from "../../../webview/view-model";
import { registerCommand } from "../log";
import { chooseSymbol, type SymbolArgument } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { GraphPanel } from "./graph-panel";

const VIEW_TYPE = "callweave.graph";
const SYMBOL_VIEWS: Record<string, ViewKind> = { showCallers: "callers", showCallees: "callees", showImpact: "impact" };
const FOLDER_VIEWS: Record<string, ViewKind> = { showCycles: "cycles", showLayering: "layering" };

/** A command that opens any view, for a lens or a quick fix. */
export function showViewCommand(title: string, engine: FolderEngine, request: ViewRequest): vscode.Command {
  const state: PageState = { folder: String(engine.folder.uri), request };
  return { title, command: "callweave.showView", arguments: [state] };
}

/** The commands that open graph views. They share one panel, beside the code. */
export function registerGraphViews(engines: Engines): vscode.Disposable {
  let current: GraphPanel | undefined;

  function adopt(panel: vscode.WebviewPanel, engine: FolderEngine, request: ViewRequest): void {
    current = new GraphPanel(panel, engine, request);
    panel.onDidDispose(() => (current = undefined));
  }

  async function show(engine: FolderEngine, request: ViewRequest): Promise<void> {
    if (current) return current.show(engine, request);
    const where = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const panel = vscode.window.createWebviewPanel(VIEW_TYPE, "Callweave", where, { retainContextWhenHidden: true });
    adopt(panel, engine, request);
  }

  return vscode.Disposable.from(
    ...Object.entries(SYMBOL_VIEWS).map(([command, kind]) =>
      registerCommand(command, async (argument?: SymbolArgument) => {
        const { engine, symbol } = await chooseSymbol(engines, argument);
        await show(engine, { kind, subject: symbol });
      }),
    ),
    ...Object.entries(FOLDER_VIEWS).map(([command, kind]) =>
      registerCommand(command, async (uri?: vscode.Uri) => show(await engines.choose(uri), { kind })),
    ),
    registerCommand("showView", async ({ folder, request }: PageState) =>
      show(await engines.choose(vscode.Uri.parse(folder)), request),
    ),
    engines.afterEachChange(async (engine) => current?.graphChanged(engine)),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel, state: PageState | undefined) {
        const engine = state && engines.holding(vscode.Uri.parse(state.folder));
        if (engine && !current) adopt(panel, engine, state.request);
        else panel.dispose();
      },
    }),
  );
}
