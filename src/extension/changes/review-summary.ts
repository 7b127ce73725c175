import * as vscode from "vscode";

const SUMMARY = vscode.Uri.from({ scheme: "callweave-review", path: "/Callweave Review.md" });
const NO_REVIEW = "Run **Callweave: Review My Changes** for a review.";

/** The summary of the latest review, as a Markdown preview beside the code. */
export class Summary implements vscode.Disposable {
  private text = NO_REVIEW;
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SUMMARY.scheme, {
    onDidChange: this.changed.event,
    provideTextDocumentContent: () => this.text,
  });

  async show(markdown: string): Promise<void> {
    this.update(markdown);
    await vscode.commands.executeCommand("markdown.showPreviewToSide", SUMMARY);
  }

  /** Changes the text, and leaves the focus where the user has it. */
  update(markdown: string): void {
    this.text = markdown;
    this.changed.fire(SUMMARY);
  }

  async close(): Promise<void> {
    this.update(NO_REVIEW);
    await vscode.window.tabGroups.close(vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isSummary)));
  }

  dispose(): void {
    this.provider.dispose();
    this.changed.dispose();
  }
}

function isSummary({ input, label }: vscode.Tab): boolean {
  // A preview's tab does not tell its document, so the name has to do.
  if (input instanceof vscode.TabInputWebview)
    return input.viewType.endsWith("markdown.preview") && label.includes(SUMMARY.path.slice(1));
  return input instanceof vscode.TabInputText && input.uri.scheme === SUMMARY.scheme;
}
