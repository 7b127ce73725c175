import * as vscode from "vscode";
import { logFailure } from "../log";
import { positionOf } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import { SOURCE_FILES } from "../workspace/languages";
import { signalOf } from "../workspace/progress";

const STRING = /(["'`])(?:\\.|(?!\1).)*\1/g;

/** Go to Definition on a string that a framework looks up, where a language server sees only text. */
export function registerStringDefinitions(engines: Engines): vscode.Disposable {
  return vscode.languages.registerDefinitionProvider(SOURCE_FILES, {
    async provideDefinition(document, { line, character }, token) {
      const located = engines.locate(document.uri);
      const strings = [...document.lineAt(line).text.matchAll(STRING)];
      const string = strings.find(({ index, 0: text }) => index < character && character < index + text.length);
      if (!string || located?.engine.state.is !== "ready") return undefined;
      const { engine, file } = located;
      const places = await engine
        .ask("stringTargets", [file, document.getText(), line + 1, string[0].slice(1, -1)], { signal: signalOf(token) })
        .catch(logFailure);
      return (places ?? []).map((place) => ({
        originSelectionRange: new vscode.Range(line, string.index, line, string.index + string[0].length),
        targetUri: engine.uriOf(place.file),
        targetRange: new vscode.Range(positionOf(place), positionOf(place)),
      }));
    },
  });
}
