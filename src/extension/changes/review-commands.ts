import * as vscode from "vscode";
import { throwIfCancelled } from "../../model/errors";
import type { Progress } from "../../model/progress";
import { counted, describeProgress } from "../../model/wording";
import type { ChatModel, ToolCall } from "../../assistant/chat";
import { summaryMarkdown } from "../../assistant/markdown";
import { type Review, review } from "../../assistant/review";
import { askForRevision } from "./choose-base";
import { isCancellation, plain, registerCommand, showFailure, tell } from "../log";
import { goToUnsure } from "../navigation/unsure-places";
import { goToCode } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { requireTrust } from "../workspace/trust";
import { type Models, workbenchOf } from "../chat/models";
import { Summary } from "./review-summary";
import { Threads } from "./review-threads";
import { describeUnsaved, saveFilesOf } from "./unsaved-edits";

type FolderArgument = vscode.Uri | vscode.SourceControl | undefined;

export function registerReview(engines: Engines, models: Models): vscode.Disposable {
  const [threads, summary] = [new Threads(), new Summary()];
  let latest: AbortController | undefined;

  function engineOf(argument: FolderArgument): Promise<FolderEngine> {
    requireTrust("A review runs git in this folder");
    return engines.choose(argument instanceof vscode.Uri ? argument : argument?.rootUri);
  }

  /** Saving is the user's to decide, and so is a review that leaves their latest edits out. */
  async function start(engine: FolderEngine, base: string | undefined): Promise<void> {
    const unsaved = describeUnsaved(engine);
    if (!unsaved) return run(engine, base);
    tell("Warning", unsaved, {
      "Save and Review": () => saveFilesOf(engine).then(() => run(engine, base)),
      "Review What Is Saved": () => run(engine, base),
    });
  }

  async function show(engine: FolderEngine, result: Review, markdown: string): ReturnType<Summary["show"]> {
    threads.show(engine, result);
    if (result.findings.length === 0) return summary.show(markdown);
    await goToCode(engine, result.findings.slice(0, 1), { viewColumn: vscode.ViewColumn.One });
    return summary.show(markdown, vscode.ViewColumn.Two);
  }

  /** The graph's findings are shown before a model is asked, so that no failure, wait or cancellation costs them. */
  async function run(engine: FolderEngine, base: string | undefined): Promise<void> {
    // An earlier review that ended later would put its findings over these.
    latest?.abort();
    const own = (latest = new AbortController());
    const { signal } = own;
    const options = {
      title: "Callweave: reviewing",
      location: vscode.ProgressLocation.Notification,
      cancellable: true,
    };
    await vscode.window.withProgress(options, async (bar, token) => {
      token.onCancellationRequested(() => own.abort());
      const report = (message: string): void => bar.report({ message: plain(message) });
      await engine.update();
      const onProgress = (progress: Progress): void => report(describeProgress(progress));
      const material = await engine.ask("reviewMaterial", [base], { signal, onProgress });
      const workbench = workbenchOf(engine);
      const byGraph = await review(material, { workbench });
      throwIfCancelled(signal);
      if (byGraph.walkthrough.length === 0) {
        threads.clear();
        summary.close();
        const nothing = describeUnsaved(engine) ? "No saved file" : "Nothing";
        return tell("Information", `${nothing} has changed since ${base ?? "the last commit"}.`, {
          "Review a Branch": () => vscode.commands.executeCommand("callweave.reviewBranch", engine.folder.uri),
        });
      }
      let model: ChatModel | undefined;
      try {
        // Before the summary, whose opening would take the focus from a question.
        if (material.diffs.length > 0) model = await models.choose("review");
      } catch (error) {
        if (isCancellation(error)) return;
        showFailure(error);
      }
      throwIfCancelled(signal);
      threads.clear();
      const updateSummary = await show(
        engine,
        byGraph,
        summaryMarkdown(byGraph, [], model && `${model.name} is still reviewing.`),
      );
      if (byGraph.unsure.total > 0) {
        tell("Information", `${counted(byGraph.unsure.total, "place")} may be affected too, and could not be judged.`, {
          "Go to Place": () => goToUnsure(engine, byGraph.unsure, { viewColumn: vscode.ViewColumn.One }),
        });
      }
      if (!model) return;
      report(`asking ${model.name}`);
      let result = byGraph;
      try {
        const onTool = ({ name }: ToolCall): void => report(name);
        result = await review(material, { model, workbench, rounds: models.rounds, signal, onTool, onWait: report });
      } finally {
        // Also when a later review has cut this one short, since that one may end without a summary.
        await updateSummary(summaryMarkdown(result));
      }
      throwIfCancelled(signal);
      const added = { ...result, findings: result.findings.filter(({ source }) => source === "model") };
      if (byGraph.findings.length === 0 && added.findings.length > 0)
        await show(engine, added, summaryMarkdown(result));
      else threads.show(engine, added);
      const { modelFailure: failure } = result;
      if (failure)
        tell(
          "Error",
          failure.message,
          models.remedies(failure.kind, () => run(engine, base)),
        );
    });
  }

  return vscode.Disposable.from(
    threads,
    summary,
    registerCommand("reviewChanges", async (argument: FolderArgument) => {
      const engine = await engineOf(argument);
      await start(engine, engine.base);
    }),
    registerCommand("reviewBranch", async (argument: FolderArgument) => {
      const engine = await engineOf(argument);
      const base = await askForRevision(engine);
      if (base) await start(engine, base);
    }),
    registerCommand("applySuggestion", (thread: vscode.CommentThread) => threads.apply(thread)),
    registerCommand("dismissFinding", (thread: vscode.CommentThread) => threads.dismiss(thread)),
    registerCommand("setModelKey", () => models.askForKey()),
  );
}
