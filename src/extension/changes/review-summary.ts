import * as vscode from "vscode";

const SUMMARY = vscode.Uri.from({ scheme: "callweave-review", path: "/Callweave Review.md" });
const NO_REVIEW = "Run **Callweave: Review My Changes** for a review.";
/** A document that the editor has let go of meanwhile reports no change. */
const PATIENCE_MS = 5000;
/** The preview waits 300 ms after a change, and on a busy machine it may take seconds to load. */
const REFRESH_AFTER_MS = [1000, 5000];

/** The summary of the latest review, as a Markdown preview beside the code. */
export class Summary implements vscode.Disposable {
  private text = NO_REVIEW;
  private refreshes: NodeJS.Timeout[] = [];
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SUMMARY.scheme, {
    onDidChange: this.changed.event,
    provideTextDocumentContent: () => this.text,
  });

  async show(markdown: string): Promise<void> {
    // The editor would open a second preview beside one that is still loading.
    await closeTabs();
    await this.setText(markdown);
    await vscode.commands.executeCommand("markdown.showPreviewToSide", SUMMARY);
  }

  /** Changes the text, and leaves the focus where the user has it. */
  async update(markdown: string): Promise<void> {
    await this.setText(markdown);
    // A preview misses a change that comes while it loads, and ignores a refresh while it waits to show one.
    this.refreshes.forEach(clearTimeout);
    const refresh = (): void => void vscode.commands.executeCommand("markdown.preview.refresh");
    this.refreshes = REFRESH_AFTER_MS.map((wait) => setTimeout(refresh, wait));
  }

  async close(): Promise<void> {
    await closeTabs();
    await this.setText(NO_REVIEW);
  }

  /** Ends once the document has the text. */
  private async setText(markdown: string): Promise<void> {
    const document = await vscode.workspace.openTextDocument(SUMMARY);
    if (markdown === this.text) return;
    this.text = markdown;
    await new Promise<void>((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        listener.dispose();
        resolve();
      };
      const listener = vscode.workspace.onDidChangeTextDocument((event) => event.document === document && end());
      const timer = setTimeout(end, PATIENCE_MS);
      this.changed.fire(SUMMARY);
    });
  }

  dispose(): void {
    this.refreshes.forEach(clearTimeout);
    this.provider.dispose();
    this.changed.dispose();
  }
}

async function closeTabs(): Promise<void> {
  await vscode.window.tabGroups.close(
    vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isSummary)),
    true,
  );
}

function isSummary({ input, label }: vscode.Tab): boolean {
  // A preview's tab does not tell its document, so the name has to do.
  if (input instanceof vscode.TabInputWebview)
    return input.viewType.endsWith("markdown.preview") && label.includes(SUMMARY.path.slice(1));
  return input instanceof vscode.TabInputText && input.uri.scheme === SUMMARY.scheme;
}
