import * as vscode from "vscode";
import { registerCommand, tell } from "../log";
import { chooseSymbol, type SymbolArgument } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { requireTrust } from "../workspace/trust";
import { traceTerminal } from "./trace-terminal";
import type { RunRequest } from "./traced-run";

const TYPE = "callweave";

/** `tests` can be thousands of ids, which have no place in a definition that the editor remembers. */
function traceTask(
  engine: FolderEngine,
  name: string,
  definition: vscode.TaskDefinition,
  tests?: string[],
): vscode.Task {
  const execution = new vscode.CustomExecution(async (resolved) => {
    const { runner, args, python } = resolved as RunRequest;
    return traceTerminal(engine, { runner, args, python, tests });
  });
  const task = new vscode.Task(definition, engine.folder, name, TYPE, execution, "$callweave-pytest");
  task.group = vscode.TaskGroup.Test;
  task.presentationOptions = { clear: true, echo: false, showReuseMessage: false };
  return task;
}

/** The task provider, and the commands that start its tasks. */
export function registerTraceTasks(engines: Engines): vscode.Disposable {
  const traceAll = (engine: FolderEngine): vscode.Task => traceTask(engine, "Trace tests", { type: TYPE });
  return vscode.Disposable.from(
    vscode.tasks.registerTaskProvider(TYPE, {
      provideTasks: () => engines.all.map(traceAll),
      resolveTask({ scope, name, definition }) {
        const engine = typeof scope === "object" ? engines.holding(scope.uri) : engines.all[0];
        return engine && traceTask(engine, name, definition);
      },
    }),
    registerCommand("traceTests", async (uri?: vscode.Uri) => {
      requireTrust();
      await vscode.tasks.executeTask(traceAll(await engines.choose(uri)));
    }),
    registerCommand("traceTestsForFunction", async (argument?: SymbolArgument) => {
      requireTrust();
      const { engine, symbol } = await chooseSymbol(engines, argument);
      const tests = await engine.ask("testsReaching", [symbol]);
      if (tests.length > 0) {
        await vscode.tasks.executeTask(traceTask(engine, `Trace tests for ${symbol}`, { type: TYPE, symbol }, tests));
      } else {
        tell("Information", `No test is known to reach ${symbol}. A full trace may find one.`, {
          "Trace All Tests": () => vscode.tasks.executeTask(traceAll(engine)),
        });
      }
    }),
  );
}
