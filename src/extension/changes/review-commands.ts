import * as vscode from "vscode";
import { describeProgress } from "../../model/wording";
import { summaryMarkdown } from "../../assistant/markdown";
import { review } from "../../assistant/review";
import { askForRevision } from "./choose-base";
import { plain, registerCommand, tell } from "../log";
import { goToCode } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { signalOf } from "../workspace/progress";
import { requireTrust } from "../workspace/trust";
import { type Models, workbenchOf } from "../chat/models";
import { Threads } from "./review-threads";

const SUMMARY = vscode.Uri.from({ scheme: "callweave-review", path: "/Review.md" });

type FolderArgument = vscode.Uri | vscode.SourceControl | undefined;

export function registerReview(engines: Engines, models: Models): vscode.Disposable {
  const [threads, summaryChanged] = [new Threads(), new vscode.EventEmitter<vscode.Uri>()];
  let summary = "Run **Callweave: Review My Changes** for a review.";

  function engineOf(argument: FolderArgument): Promise<FolderEngine> {
    requireTrust("A review runs git in this folder");
    return engines.choose(argument instanceof vscode.Uri ? argument : argument?.rootUri);
  }

  async function run(engine: FolderEngine, base: string | undefined): Promise<void> {
    const options = {
      title: "Callweave: reviewing",
      location: vscode.ProgressLocation.Notification,
      cancellable: true,
    };
    const result = await vscode.window.withProgress(options, async (bar, token) => {
      const signal = signalOf(token);
      await engine.update();
      const material = await engine.ask("reviewMaterial", [base], {
        signal,
        onProgress: (each) => bar.report({ message: describeProgress(each) }),
      });
      const model = material.diffs.length > 0 ? await models.choose("review") : undefined;
      return review(material, {
        model,
        workbench: workbenchOf(engine),
        rounds: models.rounds,
        signal,
        onTool: ({ name }) => bar.report({ message: plain(name) }),
      });
    });
    threads.show(engine, result);
    if (result.walkthrough.length === 0)
      return tell("Information", `Nothing has changed since ${base ?? "the last commit"}.`, {
        "Review a Branch": () => vscode.commands.executeCommand("callweave.reviewBranch", engine.folder.uri),
      });
    summary = summaryMarkdown(result);
    summaryChanged.fire(SUMMARY);
    if (result.findings[0]) await goToCode(engine, result.findings.slice(0, 1), { viewColumn: vscode.ViewColumn.One });
    await vscode.commands.executeCommand("markdown.showPreviewToSide", SUMMARY);
  }

  return vscode.Disposable.from(
    threads,
    summaryChanged,
    vscode.workspace.registerTextDocumentContentProvider(SUMMARY.scheme, {
      onDidChange: summaryChanged.event,
      provideTextDocumentContent: () => summary,
    }),
    registerCommand("reviewChanges", async (argument: FolderArgument) => {
      const engine = await engineOf(argument);
      await run(engine, engine.base);
    }),
    registerCommand("reviewBranch", async (argument: FolderArgument) => {
      const engine = await engineOf(argument);
      const base = await askForRevision(engine);
      if (base) await run(engine, base);
    }),
    registerCommand("applySuggestion", (thread: vscode.CommentThread) => threads.apply(thread)),
    registerCommand("dismissFinding", (thread: vscode.CommentThread) => threads.dismiss(thread)),
    registerCommand("setModelKey", () => models.askForKey()),
  );
}
