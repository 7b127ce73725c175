import { posix } from "node:path";
import * as vscode from "vscode";
import { counted } from "../../model/wording";
import type { FolderEngine } from "../workspace/folder-engine";

function unsavedDocuments(engine: FolderEngine): vscode.TextDocument[] {
  return vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && engine.fileOf(uri) !== undefined);
}

/** Changes are read from the disk, so whatever shows them must say this. Undefined when all is saved. */
export function describeUnsaved(engine: FolderEngine): string | undefined {
  const [first, ...others] = unsavedDocuments(engine);
  if (!first) return undefined;
  const which =
    others.length > 0 ? `${counted(others.length + 1, "file")} have` : `${posix.basename(first.uri.path)} has`;
  return `${which} unsaved edits, which are not included.`;
}

export async function saveFilesOf(engine: FolderEngine): Promise<void> {
  await Promise.allSettled(unsavedDocuments(engine).map(async (document) => document.save()));
}

/** Calls the listener when a file gains or loses unsaved edits, and not for each key. */
export function onDidChangeUnsaved(listener: () => void): vscode.Disposable {
  let last = "";
  const look = (): void => {
    const now = vscode.workspace.textDocuments.flatMap(({ isDirty, uri }) => (isDirty ? String(uri) : [])).join();
    if (now !== last) listener();
    last = now;
  };
  const { onDidChangeTextDocument, onDidSaveTextDocument, onDidCloseTextDocument } = vscode.workspace;
  return vscode.Disposable.from(
    onDidChangeTextDocument(look),
    onDidSaveTextDocument(look),
    onDidCloseTextDocument(look),
  );
}
