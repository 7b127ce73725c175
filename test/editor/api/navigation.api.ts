import assert from "node:assert/strict";
import * as vscode from "vscode";
import { extension, read, uriOf, useScratchFiles } from "../support/in-editor";

const MONEY = "shop/shop/money.py";
const { executeCommand } = vscode.commands;

async function at<Result>(command: string, path: string, line: number, column: number): Promise<Result[]> {
  await extension();
  await executeCommand("callweave.updateIndex");
  const { uri } = await vscode.workspace.openTextDocument(uriOf(path));
  return executeCommand<Result[]>(command, uri, new vscode.Position(line - 1, column));
}

describe("the Call and Type Hierarchy", () => {
  const write = useScratchFiles();

  it("gives callers and callees with their sites, in unsaved text too", async () => {
    write(MONEY, read(MONEY));
    const editor = await vscode.window.showTextDocument(uriOf(MONEY));
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), "\n\n"));
    const [root] = await at<vscode.CallHierarchyItem>("vscode.prepareCallHierarchy", MONEY, 8, 6);
    assert.equal(editor.document.getText(root!.selectionRange), "format_price");
    const incoming = await executeCommand<vscode.CallHierarchyIncomingCall[]>("vscode.provideIncomingCalls", root);
    assert.deepEqual(
      incoming.map(({ from, fromRanges }) => `${from.name} ${fromRanges[0]!.start.line + 1}`),
      ["send_invoice 9", "show_cart 7"],
    );
    const [call] = await executeCommand<vscode.CallHierarchyOutgoingCall[]>("vscode.provideOutgoingCalls", root);
    assert.deepEqual([call!.to.name, editor.document.getText(call!.fromRanges[0])], ["round_cents", "round_cents"]);
  });

  it("gives direct parents and children, in any indexed language", async () => {
    write("notes/kinds.mts", "class Note {}\nclass Memo extends Note {}\nclass Reminder extends Memo {}\n");
    const [root] = await at<vscode.TypeHierarchyItem>("vscode.prepareTypeHierarchy", "notes/kinds.mts", 2, 7);
    const names = async (side: string) =>
      (await executeCommand<vscode.TypeHierarchyItem[]>(`vscode.provide${side}`, root)).map(({ name }) => name);
    assert.deepEqual([await names("Supertypes"), await names("Subtypes")], [["Note"], ["Reminder"]]);
  });
});

describe("the hover", () => {
  async function hoverAt(line: number, column: number): Promise<string> {
    const hovers = await at<vscode.Hover>("vscode.executeHoverProvider", MONEY, line, column);
    return hovers.flatMap(({ contents }) => contents.map((each) => (each as vscode.MarkdownString).value)).join();
  }

  it("is on definitions, and on calls where the setting says so", async () => {
    assert.match(await hoverAt(1, 6), /\[3 callers\].*\[0 callees\].*complexity 1 \(simple\)/);
    assert.deepEqual([await hoverAt(7, 18), await hoverAt(3, 6)], ["", ""]);
    const settings = vscode.workspace.getConfiguration("callweave");
    await settings.update("hover", "everywhere");
    try {
      assert.match(await hoverAt(7, 18), /round\\_cents.*\[3 callers\]/);
    } finally {
      await settings.update("hover", undefined);
    }
  });
});
