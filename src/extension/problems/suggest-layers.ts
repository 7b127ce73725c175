import * as vscode from "vscode";
import { registerCommand, tell } from "../log";
import type { Engines } from "../workspace/engines";

const NEW_CONFIG_FILE = ".callweave.toml";

async function showAlone(content: string): Promise<void> {
  const language = (await vscode.languages.getLanguages()).includes("toml") ? "toml" : "plaintext";
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content, language }));
}

/** Drafts layers from the imports. The draft stays unsaved, and never replaces layers that are there. */
export function registerSuggestLayers(engines: Engines): vscode.Disposable {
  return registerCommand("suggestLayers", async (folder?: vscode.Uri) => {
    const engine = await engines.choose(folder);
    const { toml, configFile } = await engine.ask("layerDraft", []);
    if (toml === "") {
      return tell(
        "Information",
        `No part of ${engine.folder.name} imports another, so there are no layers to suggest.`,
      );
    }
    const uri = engine.uriOf(configFile ?? NEW_CONFIG_FILE);
    // An untitled document with a path is saved to that path.
    const document = await vscode.workspace.openTextDocument(configFile ? uri : uri.with({ scheme: "untitled" }));
    const text = document.getText();
    if (/^[^#\n]*\blayering\b/m.test(text)) {
      await showAlone(toml);
      return tell(
        "Information",
        `${configFile ?? NEW_CONFIG_FILE} has layers already, so the draft is shown by itself.`,
      );
    }
    const end = document.positionAt(text.length);
    const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
    const editor = await vscode.window.showTextDocument(document, { selection: new vscode.Range(end, end) });
    await editor.edit((edit) => edit.insert(end, gap + toml));
    tell("Information", "Look the draft over and save it. Its violations then show in the Problems panel.");
  });
}
