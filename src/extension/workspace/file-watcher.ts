import * as vscode from "vscode";
import type { FolderEngine } from "./folder-engine";

/** A branch switch or a formatter writes many files; one update after the burst covers them all. */
const QUIET_TIME_MS = 300;
const IRRELEVANT = /(^|\/)(node_modules|__pycache__|\.(git|pytest_cache|mypy_cache|ruff_cache))(\/|$)/;

/** Uses the editor's own watcher, which is there already, so a large folder costs no further handles. */
export function watchFolder(engine: FolderEngine): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  // An event may stand for a whole folder or for an ignore file, so the engine looks at everything.
  const updateSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      void engine.update();
    }, QUIET_TIME_MS);
  };
  const onEvent = (uri: vscode.Uri): void => {
    const file = engine.fileOf(uri);
    if (file !== undefined && (file === ".git/HEAD" || file === ".git/index" || !IRRELEVANT.test(file))) updateSoon();
  };
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(engine.folder, "**"));
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(onEvent),
    watcher.onDidChange(onEvent),
    watcher.onDidDelete(onEvent),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      const file = engine.fileOf(uri);
      if (file !== undefined) void engine.update([file]);
    }),
    vscode.workspace.onDidSaveNotebookDocument(updateSoon),
    // The watcher can be switched off for a folder, or miss events; these do not depend on it.
    vscode.workspace.onDidCreateFiles(updateSoon),
    vscode.workspace.onDidRenameFiles(updateSoon),
    vscode.workspace.onDidDeleteFiles(updateSoon),
    vscode.window.onDidChangeWindowState(({ focused, active }) => focused && active && updateSoon()),
    { dispose: () => clearTimeout(timer) },
  );
}
