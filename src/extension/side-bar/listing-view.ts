import * as vscode from "vscode";
import { messageOf } from "../../model/errors";
import type { Listing, Row } from "../../editor-service/side-bar/rows";
import { isCancellation, log } from "../log";
import type { FolderEngine } from "../workspace/folder-engine";

/** Changes come in bursts, and so do moves of the cursor. */
const QUIET_TIME_MS = 120;

/** A row in its tree. With `folder` and `symbol` it is an argument for any command that takes a symbol. */
export interface Node {
  id: string;
  row: Row;
  engine: FolderEngine;
  folder: string;
  symbol?: string;
}

export interface ListingSource {
  /** The folder to show, if there is one. */
  engine(): FolderEngine | undefined;
  /** Whether to name the folder in the title. */
  isOneOfMany(): boolean;
  load(engine: FolderEngine, signal: AbortSignal): Promise<Listing>;
}

function nodesOf(rows: Row[], engine: FolderEngine, parentId: string): Node[] {
  const taken = new Set<string>();
  return rows.map((row, index) => {
    const key = taken.has(row.key) ? `${row.key} ${index}` : row.key;
    taken.add(key);
    return { id: `${parentId}\n${key}`, row, engine, folder: String(engine.folder.uri), symbol: row.symbol };
  });
}

/** A view of the side bar. It asks the engine for its rows only while it can be seen. */
export class ListingView implements vscode.TreeDataProvider<Node>, vscode.Disposable {
  listing: Listing = { rows: [] };
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<Node>;
  private engine: FolderEngine | undefined;
  private timer: NodeJS.Timeout | undefined;
  private latest = new AbortController();

  constructor(
    private readonly id: string,
    private readonly source: ListingSource,
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
    this.view.onDidChangeVisibility(() => this.refresh());
    this.refresh();
  }

  refresh(): void {
    clearTimeout(this.timer);
    this.latest.abort();
    if (!this.view.visible) return;
    const { signal } = (this.latest = new AbortController());
    this.timer = setTimeout(() => void this.load(signal), QUIET_TIME_MS);
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    if (!parent) return this.engine ? nodesOf(this.listing.rows, this.engine, this.engine.root) : [];
    const { id, engine, row } = parent;
    const rows = row.opensTo ? await engine.ask("callRows", [row.symbol!, row.opensTo]) : (row.children ?? []);
    return nodesOf(rows, engine, id);
  }

  getTreeItem({ id, row, engine }: Node): vscode.TreeItem {
    const { label, description, tooltip, icon, color, place, command, symbol, children, startsOpen, opensTo } = row;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const collapsibleState = children?.length ? (startsOpen ? Expanded : Collapsed) : opensTo ? Collapsed : None;
    const item = new vscode.TreeItem(label, collapsibleState);
    // The editor remembers by id whether a row is open, and would keep one closed that was empty before.
    Object.assign(item, { id: `${id} ${collapsibleState}`, description, tooltip, contextValue: symbol && "symbol" });
    if (icon) item.iconPath = new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined);
    if (place) item.command = { title: "Open", command: "callweave.openRow", arguments: [engine.folder.uri, place] };
    if (command) item.command = { title: label, command: `callweave.${command}`, arguments: [engine.folder.uri] };
    return item;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.latest.abort();
    this.view.dispose();
    this.changed.dispose();
  }

  private async load(signal: AbortSignal): Promise<void> {
    const engine = this.source.engine();
    if (!engine) return this.draw(engine, { rows: [], emptyBecause: "noFolder" });
    if (engine.state.is !== "ready") {
      return this.draw(engine, { rows: [], emptyBecause: engine.state.is === "indexing" ? "indexing" : "stopped" });
    }
    try {
      const location = { viewId: this.id };
      const listing = await vscode.window.withProgress({ location }, () => this.source.load(engine, signal));
      if (!signal.aborted) this.draw(engine, listing);
    } catch (error) {
      if (signal.aborted || isCancellation(error)) return;
      log.error(`${engine.folder.name}: ${messageOf(error)}`);
      this.draw(engine, { rows: [], message: messageOf(error) });
    }
  }

  private draw(engine: FolderEngine | undefined, listing: Listing): void {
    [this.engine, this.listing] = [engine, listing];
    const { summary, message, emptyBecause } = listing;
    this.view.description = [this.source.isOneOfMany() && engine?.folder.name, summary].filter(Boolean).join(": ");
    this.view.message = message;
    void vscode.commands.executeCommand("setContext", `${this.id}.emptyBecause`, emptyBecause);
    this.changed.fire();
  }
}
