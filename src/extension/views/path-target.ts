import * as vscode from "vscode";
import { CallweaveError } from "../../model/errors";
import { withoutIcons } from "../log";
import type { FolderEngine } from "../workspace/folder-engine";

type Item = vscode.QuickPickItem & { id?: string };

/** Asks where a path should end. Until the user types, it offers what the start is known to reach. */
export function choosePathTarget(engine: FolderEngine, source: string): Promise<string> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.placeholder = "Where should the path end? Type the name of a function or class.";
  // Not in the typings yet. Without it the editor sorts the rows by label, and the first is not the best.
  Object.assign(picker, { sortByLabel: false });
  return new Promise<string>((resolve, reject) => {
    /** Enter was pressed while the rows were still those of an earlier query. */
    let acceptsNextAnswer = false;
    const accept = (item: Item | undefined): void => void (item?.id !== undefined && resolve(item.id));
    const offer = async (query: string): Promise<void> => {
      [picker.busy, acceptsNextAnswer] = [true, false];
      const items = await itemsFor(engine, source, query);
      if (query !== picker.value) return;
      [picker.items, picker.busy] = [items, false];
      if (acceptsNextAnswer) accept(items[0]);
    };
    picker.onDidChangeValue((query) => offer(query).catch(reject));
    picker.onDidAccept(() => {
      const [chosen = picker.items[0]] = picker.selectedItems;
      // Any row but the first was chosen on purpose.
      if (picker.busy && chosen === picker.items[0]) acceptsNextAnswer = true;
      else accept(chosen);
    });
    picker.onDidHide(() => reject(new CallweaveError("CANCELLED", "No end of the path was chosen.")));
    offer("").catch(reject);
    picker.show();
  }).finally(() => void picker.dispose());
}

async function itemsFor(engine: FolderEngine, source: string, query: string): Promise<Item[]> {
  const ends = await engine.ask("pathEnds", [source, query]);
  const nothing = query.trim()
    ? "No function or class has such a name."
    : "It calls nothing that is known. Type a name.";
  if (ends.length === 0) return [{ label: `$(info) ${nothing}`, alwaysShow: true }];
  return ends.map(({ id, name, file }) => ({
    id,
    label: withoutIcons(name),
    description: withoutIcons(file),
    alwaysShow: true,
  }));
}
