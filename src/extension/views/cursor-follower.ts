import * as vscode from "vscode";
import { logFailure } from "../log";
import { cursorAt } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";

/** A cursor that is only passing through a function does not redraw the view. */
const SETTLING_MS = 250;

/** Tells which function or class the cursor has come to rest in. */
export class CursorFollower {
  private subscription: vscode.Disposable | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isIgnoring = false;
  private ignoredPlace: string | undefined;

  constructor(
    private readonly engines: Engines,
    private readonly listener: (engine: FolderEngine, symbol: string) => void,
  ) {}

  follow(isOn: boolean): void {
    if (isOn === (this.subscription !== undefined)) return;
    clearTimeout(this.timer);
    this.subscription?.dispose();
    this.subscription = undefined;
    if (!isOn) return;
    const moved = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.tell().catch(logFailure), SETTLING_MS);
    };
    const { onDidChangeTextEditorSelection, onDidChangeActiveTextEditor } = vscode.window;
    this.subscription = vscode.Disposable.from(
      onDidChangeTextEditorSelection(moved),
      onDidChangeActiveTextEditor(moved),
    );
    // A click in the code can overtake the page's message that following is on.
    moved();
  }

  /** Going to code from the view moves the cursor too, and the view that the user is reading should stay. */
  async ignoring(move: () => Promise<void>): Promise<void> {
    this.isIgnoring = true;
    try {
      await move();
    } finally {
      [this.isIgnoring, this.ignoredPlace] = [false, placeOfCursor()];
    }
  }

  private async tell(): Promise<void> {
    const [editor, place] = [vscode.window.activeTextEditor, placeOfCursor()];
    const located = editor && this.engines.locate(editor.document.uri);
    if (!located || this.isIgnoring || place === this.ignoredPlace) return;
    this.ignoredPlace = undefined;
    const cursor = { ...cursorAt(located.file, editor.document, editor.selection.active), word: undefined };
    const symbol = await located.engine.ask("viewSubjectAt", [cursor]);
    if (symbol !== undefined && place === placeOfCursor()) this.listener(located.engine, symbol);
  }
}

function placeOfCursor(): string | undefined {
  const editor = vscode.window.activeTextEditor;
  return editor && `${editor.selection.active.line} ${String(editor.document.uri)}`;
}
