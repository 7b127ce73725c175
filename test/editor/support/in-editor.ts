// Helpers for tests that run inside the extension host, on the folders shop, notes and empty.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as vscode from "vscode";
import type { Internals } from "../../../src/extension/extension.entry";
import { eventually } from "./eventually";

export function extension(): Thenable<Internals> {
  return vscode.extensions.getExtension<Internals>("callweave.callweave")!.activate();
}

export function folder(name: string): vscode.WorkspaceFolder {
  return vscode.workspace.workspaceFolders!.find((candidate) => candidate.name === name)!;
}

/** `path` starts with the folder's name: "shop/shop/cart.py". */
export function uriOf(path: string): vscode.Uri {
  const [name, ...rest] = path.split("/");
  return vscode.Uri.joinPath(folder(name!).uri, ...rest);
}

export function read(path: string): string {
  return readFileSync(uriOf(path).fsPath, "utf8");
}

/** Returns a function that writes files. They are put back after each test of the enclosing `describe`. */
export function useScratchFiles(): (path: string, text: string | undefined) => void {
  const originals = new Map<string, string | undefined>();
  const put = (path: string, text: string | undefined) =>
    text === undefined ? rmSync(uriOf(path).fsPath, { force: true }) : writeFileSync(uriOf(path).fsPath, text);
  afterEach(async () => {
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    for (const [path, text] of originals) put(path, text);
    originals.clear();
    await vscode.commands.executeCommand("callweave.updateIndex");
  });
  return (path, text) => {
    if (!originals.has(path)) originals.set(path, existsSync(uriOf(path).fsPath) ? read(path) : undefined);
    put(path, text);
  };
}

/** Each lens as "line: title". */
export async function expectLenses(path: string, expected: string[]): Promise<void> {
  const { uri } = await vscode.workspace.openTextDocument(uriOf(path));
  await eventually(async () => {
    const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>("vscode.executeCodeLensProvider", uri);
    assert.deepEqual(
      lenses.map(({ range, command }) => `${range.start.line + 1}: ${command?.title}`),
      expected,
    );
  });
}

/** The envelope that a language-model tool answers with. */
export async function invokeTool(name: string, input: object): Promise<any> {
  const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined });
  return JSON.parse((content[0] as vscode.LanguageModelTextPart).value);
}

/** Starts a task and waits for its exit code. */
export async function exitCodeOf(start: () => Thenable<unknown>): Promise<number | undefined> {
  const ended = new Promise<number | undefined>((resolve) => {
    const listener = vscode.tasks.onDidEndTaskProcess(({ exitCode }) => {
      listener.dispose();
      resolve(exitCode);
    });
  });
  await start();
  return ended;
}

export function diagnosticsOf(path: string, source = "Callweave"): vscode.Diagnostic[] {
  return vscode.languages.getDiagnostics(uriOf(path)).filter((diagnostic) => diagnostic.source === source);
}
