import * as vscode from "vscode";
import { MEMORY_VERSION, type PageState, type StoredMemory } from "../../../webview/messages";
import type { ViewKind, ViewRequest } from "../../model/views";
import { registerCommand } from "../log";
import { chooseSymbol, type SymbolArgument } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { GraphPanel } from "./graph-panel";
import { choosePathTarget } from "./path-target";

const VIEW_TYPE = "callweave.graph";
const SYMBOL_VIEWS: Record<string, ViewKind> = {
  showCallers: "callers",
  showCallees: "callees",
  showFlow: "flow",
  showImpact: "impact",
  showHierarchy: "hierarchy",
};
const FOLDER_VIEWS: Record<string, ViewKind> = {
  showCycles: "cycles",
  showLayering: "layering",
  showChangesGraph: "changes",
};

const MAP_OPTIONS: Record<string, ViewRequest["options"]> = {
  showModuleMap: undefined,
  showMatrix: { form: "matrix" },
};

/** The title of the Source Control view passes its repository. */
type FolderArgument = vscode.Uri | vscode.SourceControl;

/** A command that opens any view, for a lens or a quick fix. */
export function showViewCommand(title: string, engine: FolderEngine, request: ViewRequest): vscode.Command {
  const state: PageState = { folder: String(engine.folder.uri), request };
  return { title, command: "callweave.showView", arguments: [state] };
}

/** The commands that open graph views. They share one panel, beside the code. */
export function registerGraphViews(engines: Engines): vscode.Disposable {
  let current: GraphPanel | undefined;

  function adopt(panel: vscode.WebviewPanel, state: PageState): void {
    current = new GraphPanel(panel, engines, state);
    panel.onDidDispose(() => (current = undefined));
  }

  function show(engine: FolderEngine, request: ViewRequest): void {
    const state = { folder: String(engine.folder.uri), request };
    if (current) return current.show(state);
    const isAlone = vscode.window.tabGroups.all.every(({ tabs }) => tabs.length === 0);
    const where = { viewColumn: vscode.ViewColumn[isAlone ? "Active" : "Beside"], preserveFocus: !isAlone };
    adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Callweave", where, { retainContextWhenHidden: true }), state);
  }

  return vscode.Disposable.from(
    ...Object.entries(SYMBOL_VIEWS).map(([command, kind]) =>
      registerCommand(command, async (argument?: SymbolArgument) => {
        const { engine, symbol } = await chooseSymbol(engines, argument);
        show(engine, { kind, subject: symbol });
      }),
    ),
    ...Object.entries(FOLDER_VIEWS).map(([command, kind]) =>
      registerCommand(command, async (argument?: FolderArgument) =>
        show(await engines.choose(argument instanceof vscode.Uri ? argument : argument?.rootUri), { kind }),
      ),
    ),
    registerCommand("showPath", async (argument?: SymbolArgument) => {
      const { engine, symbol } = await chooseSymbol(engines, argument);
      show(engine, { kind: "path", subject: symbol, target: await choosePathTarget(engine, symbol) });
    }),
    ...Object.entries(MAP_OPTIONS).map(([command, options]) =>
      registerCommand(command, async (uri?: vscode.Uri) => {
        const engine = await engines.choose(uri);
        show(engine, { kind: "modules", subject: uri instanceof vscode.Uri ? engine.fileOf(uri) : undefined, options });
      }),
    ),
    registerCommand("showView", async ({ folder, request }: PageState) =>
      show(await engines.choose(vscode.Uri.parse(folder)), request),
    ),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(panel, memory: StoredMemory | undefined) {
        const isUsable = memory?.version === MEMORY_VERSION && engines.holding(vscode.Uri.parse(memory.folder));
        if (isUsable && !current) adopt(panel, { folder: memory.folder, request: memory.request });
        else panel.dispose();
      },
    }),
  );
}
