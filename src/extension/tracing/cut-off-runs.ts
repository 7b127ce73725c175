import * as vscode from "vscode";
import { tell } from "../log";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { claimRunsIn } from "./run-folders";
import { describeKept } from "./traced-run";

/** Stores the runs that an earlier window did not see to their end, once each folder is indexed. */
export function registerCutOffRuns(engines: Engines): vscode.Disposable {
  const looked = new WeakSet<FolderEngine>();
  return engines.afterEachChange(async (engine) => {
    if (engine.state.is !== "ready" || looked.has(engine)) return;
    looked.add(engine);
    for (const handle of await claimRunsIn(engine.runsFolder)) {
      const finished = await engine.ask("finishCutOffTrace", [handle]);
      const cause = `The tests of ${engine.folder.name} were stopped when the window closed or reloaded.`;
      tell("Information", `${cause} ${describeKept(finished)}`, {
        "Trace Tests": () => vscode.commands.executeCommand("callweave.traceTests", engine.folder.uri),
      });
    }
  });
}
