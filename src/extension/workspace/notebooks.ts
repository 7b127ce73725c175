/** In the notebook editor each cell is a document of its own, whose URI has the notebook's path. */
import * as vscode from "vscode";
import { buildInfo } from "../../platform/assets";

export const CELL_SCHEME = "vscode-notebook-cell";

export function cellAt(uri: vscode.Uri): vscode.NotebookCell | undefined {
  if (uri.scheme !== CELL_SCHEME) return undefined;
  const cells = vscode.workspace.notebookDocuments.flatMap((each) =>
    each.uri.path === uri.path ? each.getCells() : [],
  );
  return cells.find(({ document }) => String(document.uri) === String(uri));
}

/** The file that holds the document. */
export function fileUriOf(uri: vscode.Uri): vscode.Uri {
  return cellAt(uri)?.notebook.uri ?? uri;
}

export function isNotebookFile(path: string): boolean {
  return buildInfo().notebooks.some((ending) => path.toLowerCase().endsWith(ending));
}
