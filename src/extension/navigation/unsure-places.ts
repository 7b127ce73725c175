import * as vscode from "vscode";
import { describeUnsure, type Unsure } from "../../model/unsure";
import { tell, withoutIcons } from "../log";
import { showPlace } from "../workspace/cursor";
import type { FolderEngine } from "../workspace/folder-engine";

/** Even a single place is offered and not opened, since the reason for it is half of the answer. */
export async function goToUnsure(
  engine: FolderEngine,
  { places, total }: Unsure,
  options?: vscode.TextDocumentShowOptions,
): Promise<void> {
  if (total === 0) return tell("Information", "Nothing is unsure about the callers of this symbol.");
  const items = places.map((place) => ({
    place,
    label: withoutIcons(`${place.file}:${place.line}`),
    detail: withoutIcons(place.why),
  }));
  const listed = total > places.length ? `. These are the likeliest ${places.length}.` : "";
  const choice = await vscode.window.showQuickPick(items, { placeHolder: describeUnsure(total) + listed });
  if (choice) await showPlace(engine, choice.place, options);
}
