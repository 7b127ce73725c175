import * as vscode from "vscode";
import type { SourcePlace } from "../../model/views";
import { cursorAt, showPlace } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";

function spotOf({ document, selection: { active } }: vscode.TextEditor): string {
  return `${document.uri} ${active.line} ${active.character}`;
}

/** The symbol that the Calls view is about: the one at the cursor, unless the user pinned one or is browsing its rows. */
export class CursorSubject {
  private subject: { engine: FolderEngine; symbol: string } | undefined;
  private isPinned = false;
  /** Where the cursor is because a row was clicked. Following it there would take the list away under the mouse. */
  private visited: Promise<string | undefined> | undefined;

  constructor(private readonly engines: Engines) {}

  /** The folder of a subject that does not follow the cursor now. */
  get pinnedEngine(): FolderEngine | undefined {
    return this.isPinned && this.engines.all.includes(this.subject!.engine) ? this.subject!.engine : undefined;
  }

  /** Without a subject of its own, it pins the one that is shown. */
  pin(subject = this.subject): void {
    this.subject = subject;
    this.setPinned(subject !== undefined);
  }

  unpin(): void {
    this.visited = undefined;
    this.setPinned(false);
  }

  async visit(engine: FolderEngine, place: SourcePlace): Promise<void> {
    const shown = showPlace(engine, place, { preserveFocus: true });
    this.visited = shown.then(spotOf, () => undefined);
    await shown;
  }

  /** Its id, or the name of a function at the cursor that is not saved yet. */
  async symbolIn(engine: FolderEngine, signal: AbortSignal): Promise<string | { unsaved: string } | undefined> {
    const visited = await this.visited;
    const subject = this.subject?.engine === engine ? this.subject : undefined;
    if (subject && this.isPinned) subject.symbol = await engine.ask("followRename", [subject.symbol], { signal });
    const kept = subject?.symbol;
    // There is no active text editor while a graph or the settings have the focus.
    const editor = vscode.window.activeTextEditor;
    const file = editor && engine.fileOf(editor.document.uri);
    if (!file || (kept && (this.isPinned || visited === spotOf(editor)))) return kept;
    const cursor = cursorAt(file, editor.document, editor.selection.active);
    const pointed = await engine.ask("symbolsAt", [cursor], { signal });
    // Where the word stands for no one function or class, the code around it is shown.
    const isClear = !pointed.byNameOnly && pointed.symbols.length === 1 && pointed.symbols[0]!.kind !== "variable";
    const { symbols, unsaved } = isClear
      ? pointed
      : await engine.ask("symbolsAt", [{ ...cursor, word: undefined }], { signal });
    if (signal.aborted) return kept;
    if (unsaved !== undefined) return { unsaved };
    if (!symbols[0]) return kept;
    this.subject = { engine, symbol: symbols[0].id };
    return this.subject.symbol;
  }

  private setPinned(isPinned: boolean): void {
    this.isPinned = isPinned;
    void vscode.commands.executeCommand("setContext", "callweave.calls.isPinned", isPinned);
  }
}
