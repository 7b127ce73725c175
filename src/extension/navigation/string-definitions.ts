import * as vscode from "vscode";
import type { SourcePlace } from "../../model/views";
import { logFailure } from "../log";
import { cursorAt, positionOf } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import { SOURCE_FILES } from "../workspace/languages";
import { cellAt } from "../workspace/notebooks";
import { signalOf } from "../workspace/progress";

const STRING = /(["'`])(?:\\.|(?!\1).)*\1/g;

/** The innermost first: in a template, a string may stand in the value of an attribute. */
function stringsAround(line: string, column: number, offset = 0): { start: number; text: string }[] {
  const found = [...line.matchAll(STRING)].find(
    ({ index, 0: text }) => index < column - offset && column - offset < index + text.length,
  );
  if (!found) return [];
  const [start, text] = [offset + found.index + 1, found[0].slice(1, -1)];
  return [...stringsAround(text, column, start), { start, text }];
}

/** Go to Definition in a template and on a string that a framework looks up, where a language server sees only text. */
export function registerStringDefinitions(engines: Engines): vscode.Disposable {
  return vscode.languages.registerDefinitionProvider(SOURCE_FILES, {
    async provideDefinition(document, position, token) {
      const located = engines.locate(document.uri);
      if (located?.engine.state.is !== "ready" || cellAt(document.uri)) return undefined;
      const { engine, file } = located;
      const { line, character } = position;
      const options = { signal: signalOf(token) };
      const linksTo = (places: SourcePlace[] | void, origin: vscode.Range | undefined): vscode.LocationLink[] =>
        (places ?? []).map((place) => ({
          originSelectionRange: origin,
          targetUri: engine.uriOf(place.file),
          targetRange: new vscode.Range(positionOf(place), positionOf(place)),
        }));
      for (const { start, text } of stringsAround(document.lineAt(line).text, character)) {
        const places = await engine
          .ask("stringTargets", [file, document.getText(), line + 1, text], options)
          .catch(logFailure);
        if (places?.length) return linksTo(places, new vscode.Range(line, start - 1, line, start + text.length + 1));
      }
      const places = await engine
        .ask("templateTargets", [cursorAt(file, document, position)], options)
        .catch(logFailure);
      return linksTo(places, document.getWordRangeAtPosition(position));
    },
  });
}
