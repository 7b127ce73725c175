import * as vscode from "vscode";
import { CallweaveError } from "../../model/errors";
import { logFailure, withoutIcons } from "../log";
import { watchFolder } from "./file-watcher";
import { FolderEngine, type Storage } from "./folder-engine";
import { fileUriOf } from "./notebooks";

/** An engine for each folder of the workspace. Every feature starts from here. */
export class Engines {
  private readonly entries = new Map<string, { engine: FolderEngine; watcher: vscode.Disposable }>();
  private readonly graphChanged = new vscode.EventEmitter<FolderEngine>();
  private readonly stateChanged = new vscode.EventEmitter<void>();
  private readonly updated = new vscode.EventEmitter<FolderEngine>();
  private readonly subscriptions: vscode.Disposable;
  private edited: FolderEngine | undefined;

  /** A folder's graph, configuration, traces, history or base changed, or the folder was removed. */
  readonly onDidChangeGraph = this.graphChanged.event;
  readonly onDidChangeState = this.stateChanged.event;
  /** A folder's files were looked at. Some that are no part of the graph may have changed. */
  readonly onDidUpdate = this.updated.event;

  constructor(
    private readonly storage: Storage,
    private readonly memory: vscode.Memento,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.graphChanged,
      this.stateChanged,
      this.updated,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.all.forEach((engine) => void engine.update())),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.matchFolders()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        for (const engine of this.all) {
          const affects = (setting: string): boolean => change.affectsConfiguration(setting, engine.folder);
          if (affects("callweave.exclude") || affects("callweave.embeddings.endpoint")) void engine.restart();
          else if (affects("callweave.changes.base")) this.graphChanged.fire(engine);
        }
      }),
    );
    this.matchFolders();
  }

  /** In the order of the workspace's folders. */
  get all(): FolderEngine[] {
    return (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => this.entries.get(String(uri))?.engine ?? []);
  }

  /** The engine of the innermost folder that holds this file or folder. */
  holding(uri: vscode.Uri): FolderEngine | undefined {
    return this.entries.get(String(vscode.workspace.getWorkspaceFolder(fileUriOf(uri))?.uri))?.engine;
  }

  /** The engine that holds a document, and its name for it. */
  locate(uri: vscode.Uri): { engine: FolderEngine; file: string } | undefined {
    const engine = this.holding(uri);
    const file = engine?.fileOf(uri);
    return engine && file ? { engine, file } : undefined;
  }

  /** The only folder, or the one being edited. */
  get current(): FolderEngine | undefined {
    const uri = vscode.window.activeTextEditor?.document.uri;
    return this.entries.size === 1 ? this.all[0] : uri && this.holding(uri);
  }

  /** The folder whose file was last active, or else the first. */
  get lastEdited(): FolderEngine | undefined {
    const { all } = this;
    return (this.edited = this.current ?? all.find((engine) => engine === this.edited)) ?? all[0];
  }

  /** The folder that a command is meant for. It asks the user when nothing else tells. */
  async choose(uri?: vscode.Uri): Promise<FolderEngine> {
    if (this.entries.size === 0)
      throw new CallweaveError("SOURCE_NOT_FOUND", "Callweave needs a folder. Open one first.");
    const known = (uri instanceof vscode.Uri && this.holding(uri)) || this.current;
    if (known) return known;
    const items = this.all.map((engine) => ({ label: withoutIcons(engine.folder.name), engine }));
    const choice = await vscode.window.showQuickPick(items, { placeHolder: "Which folder?" });
    if (!choice) throw new CallweaveError("CANCELLED", "No folder was chosen.");
    return choice.engine;
  }

  /** Calls the listener after each change to a graph, and logs its failures. */
  afterEachChange(listener: (engine: FolderEngine) => Promise<void>): vscode.Disposable {
    return this.onDidChangeGraph((engine) => listener(engine).catch(logFailure));
  }

  async close(): Promise<void> {
    this.subscriptions.dispose();
    await Promise.all([...this.entries.keys()].map((key) => this.remove(key)));
  }

  private matchFolders(): void {
    const onDisk = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file");
    const folders = new Map(onDisk.map((folder) => [String(folder.uri), folder]));
    for (const key of this.entries.keys()) if (!folders.has(key)) void this.remove(key);
    for (const [key, folder] of folders) {
      if (this.entries.has(key)) continue;
      const engine: FolderEngine = new FolderEngine(folder, this.storage, this.memory, {
        stateChanged: () => this.stateChanged.fire(),
        graphChanged: () => this.graphChanged.fire(engine),
        updated: () => this.updated.fire(engine),
      });
      this.entries.set(key, { engine, watcher: watchFolder(engine) });
      void engine.update();
    }
    this.stateChanged.fire();
  }

  private remove(key: string): Promise<void> {
    const { engine, watcher } = this.entries.get(key)!;
    this.entries.delete(key);
    watcher.dispose();
    const closed = engine.close();
    this.graphChanged.fire(engine);
    return closed;
  }
}
