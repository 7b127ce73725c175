import { posix } from "node:path";
import { type BirpcReturn, createBirpc } from "birpc";
import * as vscode from "vscode";
import {
  type ExportedFile,
  type ExtensionFunctions,
  type PageFunctions,
  type PageState,
  RPC_OPTIONS,
} from "../../../webview/messages";
import { CallweaveError } from "../../model/errors";
import type { GraphView, SourcePlace, ViewAction } from "../../model/views";
import { assetPath } from "../../platform/assets";
import type { Packed } from "../../views/packed";
import { describeUnsaved } from "../changes/unsaved-edits";
import { showFailure, withoutIcons } from "../log";
import { goToCode } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { CursorFollower } from "./cursor-follower";
import { loadPage } from "./page-html";

const COMMANDS = new Map<ViewAction, string>([
  ["traceTests", "callweave.traceTests"],
  ["suggestLayers", "callweave.suggestLayers"],
]);
const NOTICE_MS = 4000;

/** The webview of the graph page. The page decides what to show; this answers it, and tells it when the code changes. */
export class GraphPanel {
  private readonly page: BirpcReturn<PageFunctions, ExtensionFunctions>;
  private readonly follower: CursorFollower;
  private isBehind = false;
  private isDisposed = false;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly engines: Engines,
    private state: PageState,
  ) {
    panel.iconPath = vscode.Uri.file(assetPath("media", "icon.png"));
    const { webview } = panel;
    this.page = createBirpc<PageFunctions, ExtensionFunctions>(this.functions(), {
      ...RPC_OPTIONS,
      post: (message) => void (this.isDisposed || webview.postMessage(message)),
      on: (receive) => void webview.onDidReceiveMessage(receive),
      eventNames: ["go", "refresh", "follow", "wait"],
    });
    this.follower = new CursorFollower(engines, (engine, symbol) => {
      if (!this.isDisposed && panel.visible) void this.page.follow(String(engine.folder.uri), symbol);
    });
    const changes = engines.onDidChangeGraph((engine) => {
      this.isBehind ||= String(engine.folder.uri) === this.state.folder;
      this.catchUp();
    });
    panel.onDidChangeViewState(() => this.catchUp());
    panel.onDidDispose(() => {
      this.isDisposed = true;
      changes.dispose();
      this.follower.follow(false);
    });
    loadPage(webview, "graph");
  }

  /** A page that is still loading misses the call, and asks for the state when it is ready. */
  show(state: PageState): void {
    this.state = state;
    this.panel.reveal(undefined, true);
    void this.page.go(state);
  }

  private catchUp(): void {
    if (!this.isBehind || !this.panel.visible) return;
    this.isBehind = false;
    void this.page.refresh();
  }

  private functions(): ExtensionFunctions {
    return {
      ready: () => this.state,
      view: (state) => this.view(state),
      details: (folder, id, line) => this.engineOf(folder).ask("viewDetails", [id, line ?? undefined]),
      lines: (folder, places) => this.engineOf(folder).ask("viewLines", [places]),
      open: (folder, places) => void this.open(folder, places).catch(showFailure),
      act: (folder, action) => void vscode.commands.executeCommand(COMMANDS.get(action)!, vscode.Uri.parse(folder)),
      save: (folder, file) => void this.save(folder, file).catch(showFailure),
      copy: (text) => {
        void vscode.env.clipboard.writeText(text);
        vscode.window.setStatusBarMessage("Copied the view as Mermaid", NOTICE_MS);
      },
      changed: ({ followsCursor }, title) => {
        this.panel.title = title;
        this.follower.follow(followsCursor);
      },
    };
  }

  private engineOf(folder: string): FolderEngine {
    const engine = this.engines.all.find((candidate) => String(candidate.folder.uri) === folder);
    if (engine) return engine;
    throw new CallweaveError("SOURCE_NOT_FOUND", "The folder of this view is no longer in the workspace.");
  }

  private view(state: PageState): Promise<Packed<GraphView>> {
    const engine = this.engineOf((this.state = state).folder);
    if (engine.state.is === "indexing") void this.page.wait(`Indexing ${engine.folder.name}…`);
    return engine.ask("view", [state.request, state.request.kind === "changes" ? describeUnsaved(engine) : undefined]);
  }

  private open(folder: string, places: SourcePlace[]): Promise<void> {
    return this.follower.ignoring(() => goToCode(this.engineOf(folder), places, { viewColumn: this.columnForCode() }));
  }

  private async save(folder: string, { name, encoding, content }: ExportedFile): Promise<void> {
    const defaultUri = this.engineOf(folder).uriOf(posix.basename(name));
    const uri = await vscode.window.showSaveDialog({ defaultUri, title: "Export the View" });
    if (!uri) return;
    await vscode.workspace.fs.writeFile(uri, Buffer.from(content, encoding));
    vscode.window.setStatusBarMessage(`Saved ${withoutIcons(posix.basename(uri.path))}`, NOTICE_MS);
  }

  /** Any column but the graph's, so that the graph stays in sight. */
  private columnForCode(): vscode.ViewColumn {
    const columns = [...vscode.window.visibleTextEditors, ...vscode.window.tabGroups.all].map(
      (each) => each.viewColumn,
    );
    return columns.find((column) => column && column !== this.panel.viewColumn) ?? vscode.ViewColumn.Beside;
  }
}
