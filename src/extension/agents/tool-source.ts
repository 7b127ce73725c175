import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import * as vscode from "vscode";
import which from "which";
import { logFailure } from "../log";
import { TOOLS_ELSEWHERE } from "./tool-names";

type Source = "builtIn" | "mcp" | "none";

const SERVERS_FILE = ".vscode/mcp.json";

/**
 * Decides by which one way the editor's agents get the tools: a model that is offered each twice pays for both, and
 * reaches the editor's limit on tools sooner. A folder that starts the server itself has made the choice.
 */
export class ToolSource implements vscode.Disposable {
  current: Source = "builtIn";
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;
  private deciding = Promise.resolve();

  constructor() {
    const decide = (): void => void (this.deciding = this.deciding.then(() => this.decide()).catch(logFailure));
    const watcher = vscode.workspace.createFileSystemWatcher(`**/${SERVERS_FILE}`);
    const { onDidChangeWorkspaceFolders, onDidGrantWorkspaceTrust, onDidChangeConfiguration } = vscode.workspace;
    const events = [
      watcher.onDidCreate,
      watcher.onDidChange,
      watcher.onDidDelete,
      onDidChangeWorkspaceFolders,
      onDidGrantWorkspaceTrust,
    ];
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      watcher,
      ...events.map((event) => event(decide)),
      onDidChangeConfiguration((change) => change.affectsConfiguration("callweave.agents.tools") && decide()),
    );
    decide();
  }

  private async decide(): Promise<void> {
    const { isTrusted, workspaceFolders = [] } = vscode.workspace;
    const hasOwn = isTrusted && (await Promise.all(workspaceFolders.map(startsServer))).includes(true);
    this.current = hasOwn
      ? "none"
      : vscode.workspace.getConfiguration("callweave.agents").get<Source>("tools", "builtIn");
    await vscode.commands.executeCommand("setContext", TOOLS_ELSEWHERE, this.current !== "builtIn");
    this.changed.fire();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

/** A team's entry is of no use to someone who has only the extension. */
async function startsServer({ uri }: vscode.WorkspaceFolder): Promise<boolean> {
  const text = await readFile(join(uri.fsPath, SERVERS_FILE), "utf8").catch(() => "");
  const settings = parse(text) as { servers?: { callweave?: { command?: unknown } } } | undefined;
  const command = settings?.servers?.callweave?.command;
  return typeof command === "string" && (await which(command, { nothrow: true })) !== null;
}
