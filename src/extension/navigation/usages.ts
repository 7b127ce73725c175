import * as vscode from "vscode";
import { describeUnsure } from "../../model/unsure";
import { registerCommand, tell } from "../log";
import { chooseSymbol, cursorAt, positionOf, type SymbolArgument, unsavedTexts } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { goToUnsure } from "./unsure-places";

const SHOW = "Show";

/** Lists the usages in the editor's own view of references, with the keywords and strings that a language server misses. */
export function registerUsages(engines: Engines): vscode.Disposable {
  return registerCommand("showUsages", async (argument?: SymbolArgument | vscode.Uri) => {
    const isGiven = argument !== undefined && "symbol" in argument;
    const { engine, symbol } = (!isGiven && (await memberAtCursor(engines))) || (await chooseSymbol(engines, argument));
    const { name, places, unsure } = await engine.ask("usages", [symbol, [...unsavedTexts(engine)]]);
    const locations = places.map((place) => {
      const start = positionOf(place);
      return new vscode.Location(engine.uriOf(place.file), new vscode.Range(start, start.translate(0, name.length)));
    });
    const editor = vscode.window.activeTextEditor;
    const [first] = locations;
    if (!first) tell("Information", `No usage of ${name} is known.`);
    else {
      const [uri, position] = editor ? [editor.document.uri, editor.selection.active] : [first.uri, first.range.start];
      await vscode.commands.executeCommand("editor.action.showReferences", uri, position, locations);
    }
    if (unsure.total > 0)
      void vscode.window
        .showWarningMessage(`${describeUnsure(unsure.total)}.`, SHOW)
        .then((choice) => (choice === SHOW ? goToUnsure(engine, unsure) : undefined));
    return locations;
  });
}

async function memberAtCursor(engines: Engines): Promise<{ engine: FolderEngine; symbol: string } | undefined> {
  const editor = vscode.window.activeTextEditor;
  const located = editor && engines.locate(editor.document.uri);
  if (!located) return undefined;
  const { active } = editor.selection;
  const symbol = await located.engine.ask("memberAt", [
    cursorAt(located.file, editor.document, active),
    active.character,
  ]);
  return symbol === undefined ? undefined : { engine: located.engine, symbol };
}
