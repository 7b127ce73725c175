import * as vscode from "vscode";
import { counted } from "../../model/wording";
import { logFailure, registerCommand, tell } from "../log";
import type { TestingView } from "../tracing/testing-view";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { withLateProgress } from "../workspace/progress";
import { requireTrust } from "../workspace/trust";
import { describeUnsaved, saveFilesOf } from "./unsaved-edits";

const RUN_NAME = "Affected tests";
/** "Save All" and a formatter save several times in a row. */
const QUIET_TIME_MS = 400;

/** Runs the tests that the working tree's changes can affect: on request, and if so configured after each save. */
export function registerAffectedTests(engines: Engines, testing: TestingView): vscode.Disposable {
  /** The folders whose run after a save has not ended, and whether they were saved again since it chose its tests. */
  const savedAgain = new Map<FolderEngine, boolean>();
  let isSavingToRun = false;

  /** As the Testing view does before a run. These saves must not start a second one. */
  async function saveBeforeRun(engine: FolderEngine): Promise<void> {
    if (!vscode.workspace.getConfiguration("testing").get("saveBeforeTest")) return;
    isSavingToRun = true;
    await saveFilesOf(engine);
    isSavingToRun = false;
  }

  async function runOnRequest(uri?: vscode.Uri): Promise<void> {
    requireTrust();
    const engine = await engines.choose(uri);
    await saveBeforeRun(engine);
    const unsaved = describeUnsaved(engine);
    if (unsaved) tell("Warning", unsaved);
    await engine.update();
    const { tests, otherFiles } = await withLateProgress("Callweave: selecting tests", (options) =>
      engine.ask("affectedTests", [engine.base], options),
    );
    if (otherFiles.length > 0) {
      const files = counted(otherFiles.length, "test file is", "test files are");
      tell("Information", `${files} affected in languages that are not traced. Pass the paths to your runner.`, {
        "Copy Paths": () => vscode.env.clipboard.writeText(otherFiles.join("\n")),
      });
    } else if (tests.length === 0) {
      tell(
        "Information",
        `No test is affected by your ${unsaved ? "saved " : ""}changes since ${engine.base ?? "the last commit"}.`,
        {
          "Choose Base": () => vscode.commands.executeCommand("callweave.chooseBase", engine.folder.uri),
        },
      );
    }
    if (tests.length > 0) await testing.runTests(engine, tests, RUN_NAME, false);
  }

  async function runAfterSaves(engine: FolderEngine): Promise<void> {
    try {
      while (savedAgain.get(engine)) {
        await new Promise((resolve) => setTimeout(resolve, QUIET_TIME_MS));
        savedAgain.set(engine, false);
        const { tests } = await engine.ask("affectedTests", [engine.base]);
        if (tests.length > 0) await testing.runTests(engine, tests, RUN_NAME, true);
      }
    } finally {
      savedAgain.delete(engine);
    }
  }

  function onSave({ uri }: vscode.TextDocument): void {
    const engine = engines.holding(uri);
    const isWanted = vscode.workspace.getConfiguration("callweave", uri).get("changes.runTestsOnSave");
    if (!engine || !isWanted || !vscode.workspace.isTrusted || isSavingToRun) return;
    const isRunning = savedAgain.has(engine);
    savedAgain.set(engine, true);
    if (!isRunning) runAfterSaves(engine).catch(logFailure);
  }

  return vscode.Disposable.from(
    registerCommand("runAffectedTests", runOnRequest),
    vscode.workspace.onDidSaveTextDocument(onSave),
  );
}
