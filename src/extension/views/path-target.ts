import * as vscode from "vscode";
import { CallweaveError } from "../../model/errors";
import { logFailure, withoutIcons } from "../log";
import type { FolderEngine } from "../workspace/folder-engine";

/** Asks where a path should end. Until the user types, it offers what the start is known to reach. */
export function choosePathTarget(engine: FolderEngine, source: string): Promise<string> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & { id: string }>();
  picker.placeholder = "Where should the path end? Type the name of a function or class.";
  const offer = async (query: string): Promise<void> => {
    picker.busy = true;
    const ends = await engine.ask("pathEnds", [source, query]);
    if (query !== picker.value) return;
    picker.busy = false;
    picker.items = ends.map(({ id, name, file }) => ({
      id,
      label: withoutIcons(name),
      description: withoutIcons(file),
      alwaysShow: true,
    }));
  };
  picker.onDidChangeValue((query) => offer(query).catch(logFailure));
  offer("").catch(logFailure);
  picker.show();
  return new Promise<string>((resolve, reject) => {
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0].id));
    picker.onDidHide(() => reject(new CallweaveError("CANCELLED", "No end of the path was chosen.")));
  }).finally(() => void picker.dispose());
}
