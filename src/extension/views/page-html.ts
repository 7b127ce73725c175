import { randomBytes } from "node:crypto";
import * as vscode from "vscode";
import { assetPath } from "../../platform/assets";

/** Loads the bundle of webview/NAME.entry.ts. The HTML holds nothing from the workspace: data arrives as messages. */
export function loadPage(webview: vscode.Webview, name: string): void {
  const folder = vscode.Uri.file(assetPath("dist", "webview"));
  const address = (extension: string): string =>
    String(webview.asWebviewUri(vscode.Uri.joinPath(folder, `${name}.${extension}`)));
  const nonce = randomBytes(16).toString("hex");
  const policy = `default-src 'none'; base-uri 'none'; img-src data:; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${address("css")}">
    <title>Callweave</title>
  </head>
  <body><script nonce="${nonce}" src="${address("js")}"></script></body>
</html>`;
}
