import * as vscode from "vscode";
import type { SourcePlace } from "../../../webview/view-model";
import { CallweaveError, throwIfCancelled } from "../../model/errors";
import type { GraphSymbol } from "../../model/graph";
import type { Cursor, SymbolsAtCursor } from "../../editor-service/symbols-at";
import { withoutIcons } from "../log";
import type { Engines } from "./engines";
import type { FolderEngine } from "./folder-engine";
import { cellAt, isNotebookFile } from "./notebooks";

/** How a lens, a quick fix or another extension names a symbol to a command. */
export interface SymbolArgument {
  /** The workspace folder's URI. */
  folder: string;
  symbol: string;
}

export function symbolArgument(engine: FolderEngine, symbol: string): SymbolArgument {
  return { folder: String(engine.folder.uri), symbol };
}

export function cursorAt(file: string, document: vscode.TextDocument, position: vscode.Position): Cursor {
  const range = document.getWordRangeAtPosition(position);
  const word = range && { text: document.getText(range), column: range.start.character };
  return { file, text: document.getText(), cell: cellAt(document.uri)?.index, line: position.line + 1, word };
}

/** The editor's text of each of a folder's files that has unsaved edits. */
export function unsavedTexts(engine: FolderEngine): Map<string, string> {
  return new Map(
    vscode.workspace.textDocuments.flatMap((document) => {
      const file = document.isDirty && !cellAt(document.uri) ? engine.fileOf(document.uri) : undefined;
      return file === undefined ? [] : [[file, document.getText()] as const];
    }),
  );
}

/** The symbol that a command is meant for: its argument, or else the one at the cursor. */
export async function chooseSymbol(
  engines: Engines,
  argument?: SymbolArgument | vscode.Uri,
): Promise<{ engine: FolderEngine; symbol: string }> {
  if (argument && "symbol" in argument) {
    return { engine: await engines.choose(vscode.Uri.parse(argument.folder)), symbol: argument.symbol };
  }
  const editor = vscode.window.activeTextEditor;
  const located = editor && engines.locate(editor.document.uri);
  if (!located) {
    throw new CallweaveError("SYMBOL_NOT_FOUND", "Put the cursor on a function or a call in a file of the workspace.");
  }
  const { engine, file } = located;
  const cursor = cursorAt(file, editor.document, editor.selection.active);
  const pointed = await engine.ask("symbolsAt", [cursor]);
  if (pointed.unsaved !== undefined) {
    throw new CallweaveError("SYMBOL_NOT_FOUND", `${pointed.unsaved} is not in the graph yet. Save the file first.`);
  }
  return { engine, symbol: await pickSymbol(pointed, cursor) };
}

async function pickSymbol({ symbols, byNameOnly, around }: SymbolsAtCursor, { file, word }: Cursor): Promise<string> {
  if (symbols.length === 1 && !byNameOnly) return symbols[0]!.id;
  const unknown = `Callweave cannot tell what ${word?.text ?? "this"} refers to here`;
  if (symbols.length === 0) {
    const why = byNameOnly ? `${unknown}: nothing in the graph has that name.` : `This part of ${file} is not indexed.`;
    throw new CallweaveError("SYMBOL_NOT_FOUND", why);
  }
  const itemOf = ({ id, qualifiedName, file, line }: GraphSymbol): vscode.QuickPickItem & { id?: string } => ({
    id,
    label: withoutIcons(qualifiedName || file),
    description: withoutIcons(`${file}:${line}`),
  });
  const separator = { label: "around the cursor", kind: vscode.QuickPickItemKind.Separator, id: undefined };
  const other = around && !symbols.some(({ id }) => id === around.id) ? [separator, itemOf(around)] : [];
  const choice = await vscode.window.showQuickPick([...symbols.map(itemOf), ...other], {
    placeHolder: byNameOnly ? `${unknown}. These share its name.` : "This call has several targets. Which one?",
  });
  if (choice?.id === undefined) throw new CallweaveError("CANCELLED", "No symbol was chosen.");
  return choice.id;
}

export function positionOf({ line, column = 0 }: Omit<SourcePlace, "file">): vscode.Position {
  return new vscode.Position(Math.max(line - 1, 0), column);
}

/** Opens the only place, or the one that the user picks. */
export async function goToCode(
  engine: FolderEngine,
  places: (SourcePlace & { label?: string })[],
  options: vscode.TextDocumentShowOptions = {},
): Promise<void> {
  const items = places.map((place) => {
    const where = withoutIcons(`${place.file}:${place.line}`);
    return { place, label: place.label ? withoutIcons(place.label) : where, description: place.label && where };
  });
  const choice = items.length > 1 ? await vscode.window.showQuickPick(items, { placeHolder: "Go to" }) : items[0];
  if (!choice) return;
  await showPlace(engine, choice.place, options);
}

/** Opens a place of the graph, wherever unsaved edits have moved it. */
export async function showPlace(
  engine: FolderEngine,
  place: SourcePlace,
  options: vscode.TextDocumentShowOptions = {},
  signal?: AbortSignal,
): Promise<vscode.TextEditor> {
  const { file } = place;
  const uri = engine.uriOf(file);
  if (engine.fileOf(uri) === undefined) throw new CallweaveError("FILE_NOT_FOUND", `${file} is outside the folder.`);
  const inCell = isNotebookFile(file) ? await showInCell(engine, place, options, signal) : undefined;
  if (inCell) return inCell;
  const document = await vscode.workspace.openTextDocument(uri);
  const line = document.isDirty ? await engine.ask("lineInBuffer", [file, document.getText(), place.line]) : place.line;
  throwIfCancelled(signal);
  const position = positionOf({ ...place, line });
  return vscode.window.showTextDocument(document, { ...options, selection: new vscode.Range(position, position) });
}

/** Undefined where the editor cannot open the file as a notebook, or it has no such cell. */
async function showInCell(
  engine: FolderEngine,
  place: SourcePlace,
  options: vscode.TextDocumentShowOptions,
  signal: AbortSignal | undefined,
): Promise<vscode.TextEditor | undefined> {
  const opened = vscode.workspace.openNotebookDocument(engine.uriOf(place.file));
  const cells = await opened.then(
    (notebook) => notebook.getCells(),
    () => [],
  );
  const found = await engine.ask("placeInCells", [place, cells.map(({ document }) => document.getText())]);
  throwIfCancelled(signal);
  if (!found || !cells[found.cell]) return undefined;
  const position = new vscode.Position(found.line, found.column);
  return vscode.window.showTextDocument(cells[found.cell]!.document, {
    ...options,
    selection: new vscode.Range(position, position),
  });
}
