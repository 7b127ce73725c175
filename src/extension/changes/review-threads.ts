import * as vscode from "vscode";
import { CallweaveError } from "../../model/errors";
import { findingMarkdown } from "../../assistant/markdown";
import type { Review, ReviewFinding } from "../../assistant/review";
import type { FolderEngine } from "../workspace/folder-engine";

/** The findings of the latest review, as comment threads in the code. */
export class Threads implements vscode.Disposable {
  private controller: vscode.CommentController | undefined;
  private readonly findings = new Map<vscode.CommentThread, ReviewFinding>();

  clear(): void {
    for (const thread of [...this.findings.keys()]) this.dismiss(thread);
  }

  /** Adds to those that are shown. */
  show(engine: FolderEngine, { findings, model }: Review): void {
    this.controller ??= vscode.comments.createCommentController("callweave", "Callweave");
    for (const finding of findings) {
      const { file, line, endLine, source, replacement } = finding;
      const author = { name: source === "graph" ? "Callweave" : `Callweave with ${model}` };
      const comment = {
        author,
        body: new vscode.MarkdownString(findingMarkdown(finding, "")),
        mode: vscode.CommentMode.Preview,
      };
      const thread = this.controller.createCommentThread(
        engine.uriOf(file),
        new vscode.Range(Math.max(0, line - 1), 0, Math.max(0, endLine - 1), 0),
        [comment],
      );
      thread.label = "Review";
      thread.canReply = false;
      thread.contextValue = replacement === undefined ? "plain" : "fixable";
      thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
      this.findings.set(thread, finding);
    }
  }

  /** The edit is left unsaved, and can be undone. */
  async apply(thread: vscode.CommentThread): Promise<void> {
    const { code, replacement, line } = this.findings.get(thread) ?? {};
    if (code === undefined || replacement === undefined) return;
    const document = await vscode.workspace.openTextDocument(thread.uri);
    const [lines, wanted] = [document.getText().split(/\r?\n/), code.split("\n")];
    const places = [...lines.keys()].filter((start) => wanted.every((text, offset) => lines[start + offset] === text));
    const start =
      places.length === 1
        ? places[0]
        : [thread.range?.start.line ?? -1, line! - 1].find((each) => places.includes(each));
    if (start === undefined)
      throw new CallweaveError(
        "INVALID_ARGUMENT",
        "These lines have changed since the review. Review again for a new suggestion.",
      );
    const edit = new vscode.WorkspaceEdit();
    edit.replace(thread.uri, new vscode.Range(start, 0, start + wanted.length - 1, wanted.at(-1)!.length), replacement);
    if (await vscode.workspace.applyEdit(edit)) this.dismiss(thread);
  }

  dismiss(thread: vscode.CommentThread): void {
    this.findings.delete(thread);
    thread.dispose();
  }

  dispose(): void {
    this.controller?.dispose();
  }
}
