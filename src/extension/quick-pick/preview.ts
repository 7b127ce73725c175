import * as vscode from "vscode";
import type { SourcePlace } from "../../model/views";
import { logFailure } from "../log";
import { showPlace } from "../workspace/cursor";
import type { FolderEngine } from "../workspace/folder-engine";

function openTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

function nameOf({ input, group }: vscode.Tab): string | undefined {
  return input instanceof vscode.TabInputText ? `${group.viewColumn} ${input.uri}` : undefined;
}

/** Shows places behind a quick pick, and afterwards leaves the editors as they were. */
export class Preview {
  private readonly origin = vscode.window.activeTextEditor;
  private readonly selection = this.origin?.selection;
  private readonly visibleRange = this.origin?.visibleRanges[0];
  private readonly tabsBefore = new Set(openTabs().map(nameOf));
  private readonly shown = new Set<string>();
  private readonly highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.rangeHighlightBackground"),
    border: "1px solid",
    borderColor: new vscode.ThemeColor("editor.rangeHighlightBorder"),
  });
  private showing = Promise.resolve();
  private latest = new AbortController();

  constructor(private readonly engine: FolderEngine) {}

  /** Places that the user has already moved past are never opened. */
  show(place: SourcePlace): void {
    this.latest.abort();
    const { signal } = (this.latest = new AbortController());
    this.showing = this.showing
      .then(async () => {
        if (signal.aborted) return;
        const editor = await showPlace(this.engine, place, { preview: true, preserveFocus: true }, signal);
        this.shown.add(`${editor.viewColumn} ${editor.document.uri}`);
        editor.setDecorations(this.highlight, [editor.selection]);
        // The quick pick covers the top of the editor.
        editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenter);
      })
      .catch(logFailure);
  }

  /** Goes to the chosen place, or without one back to where the user was. */
  async end(chosen?: SourcePlace): Promise<void> {
    this.latest.abort();
    await this.showing;
    this.highlight.dispose();
    const { origin, selection, visibleRange } = this;
    if (chosen) {
      const editor = await showPlace(this.engine, chosen, { preview: false });
      this.shown.delete(`${editor.viewColumn} ${editor.document.uri}`);
    } else if (origin && this.shown.size > 0) {
      const editor = await vscode.window.showTextDocument(origin.document, {
        viewColumn: origin.viewColumn,
        selection,
      });
      if (visibleRange) editor.revealRange(visibleRange, vscode.TextEditorRevealType.AtTop);
    }
    const leftOver = openTabs().filter((tab) => this.shown.has(nameOf(tab) ?? "") && !this.tabsBefore.has(nameOf(tab)));
    await vscode.window.tabGroups.close(leftOver.filter(({ isDirty }) => !isDirty));
  }
}
