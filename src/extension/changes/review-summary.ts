import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { assetPath } from "../../platform/assets";
import { registerCommand } from "../log";

const VIEW_TYPE = "callweave.review";
const OPEN_SOURCE = "openReviewMarkdown";
const STYLE = `
  body { max-width: 60em; padding: 0 24px 24px; font-size: 14px; line-height: 1.6; overflow-wrap: anywhere; }
  h2, h3 { margin: 1.1em 0 0.4em; font-weight: 600; line-height: 1.25; }
  ul { margin: 0; padding-left: 1.6em; }
  blockquote { margin: 0; padding: 1px 12px; border-left: 4px solid var(--vscode-textBlockQuote-border); }
  footer { margin-top: 1.6em; }`;

/**
 * The summary of the latest review, beside the code. The editor's Markdown preview would not do: it loses a change
 * that comes while it loads, and nothing tells when it has loaded. A page that is given whole is never behind.
 */
export class Summary implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private shown = { markdown: "" };
  private readonly command = registerCommand(OPEN_SOURCE, async () => {
    const document = await vscode.workspace.openTextDocument({ language: "markdown", content: this.shown.markdown });
    await vscode.window.showTextDocument(document);
  });

  /** What it returns changes the text without taking the focus, unless another review has been shown since. */
  async show(markdown: string, column?: vscode.ViewColumn): Promise<(later: string) => Promise<void>> {
    const own = (this.shown = { markdown });
    if (this.panel) this.panel.reveal(column);
    else this.open(column);
    const write = async (text: string): Promise<void> => {
      own.markdown = text;
      const html = await vscode.commands.executeCommand<string>("markdown.api.render", text);
      if (this.panel && this.shown === own && own.markdown === text) this.panel.webview.html = pageOf(html);
    };
    await write(markdown);
    return write;
  }

  close(): void {
    this.panel?.dispose();
  }

  dispose(): void {
    this.close();
    this.command.dispose();
  }

  private open(column = vscode.ViewColumn.Beside): void {
    const options = { enableFindWidget: true, enableCommandUris: [`callweave.${OPEN_SOURCE}`], localResourceRoots: [] };
    this.panel = vscode.window.createWebviewPanel(VIEW_TYPE, "Callweave Review", column, options);
    this.panel.iconPath = vscode.Uri.file(assetPath("media", "icon.png"));
    this.panel.onDidDispose(() => (this.panel = undefined));
  }
}

function pageOf(body: string): string {
  const nonce = randomBytes(16).toString("hex");
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; style-src 'nonce-${nonce}'">
    <style nonce="${nonce}">${STYLE}</style>
    <title>Callweave Review</title>
  </head>
  <body>${body}<footer><a href="command:callweave.${OPEN_SOURCE}">Open as Markdown</a></footer></body>
</html>`;
}
