import * as vscode from "vscode";
import { CallweaveError, messageOf } from "../../model/errors";
import { counted } from "../../model/wording";
import type { InterpreterChoice } from "../../runtime/launch/interpreter";
import type { PreparedRun } from "../../runtime/launch/prepare";
import { runPytest } from "../../runtime/launch/run-pytest";
import { followTestEvents, type TestEvent } from "../../runtime/launch/test-events";
import { log, showFailure, tell } from "../log";
import type { FolderEngine } from "../workspace/folder-engine";
import { requireTrust } from "../workspace/trust";

export interface RunRequest {
  python?: string;
  args?: string[];
  /** Node ids. Without them pytest chooses. */
  tests?: string[];
  /** Leaves out those of them that pytest is told to ignore. */
  obeysIgnores?: boolean;
  /** Added to the environment. */
  env?: Record<string, string>;
  onEvent?: (event: TestEvent) => void;
}

/** The part of the Python extension's API that is used here. */
interface PythonExtension {
  environments?: { getActiveEnvironmentPath(folder: vscode.Uri): { path: string } };
}

/** Every way of starting Python passes through here. */
export async function interpreterChoice({ folder, root }: FolderEngine, chosen?: string): Promise<InterpreterChoice> {
  requireTrust();
  const python = chosen || vscode.workspace.getConfiguration("callweave", folder).get<string>("python");
  if (python) return { python: python.replaceAll("${workspaceFolder}", () => root) };
  const api = await vscode.extensions.getExtension<PythonExtension>("ms-python.python")?.activate();
  const selected = api?.environments?.getActiveEnvironmentPath(folder.uri).path;
  // The bare name is what that extension answers when nothing is selected.
  return { editorPython: selected === "python" ? undefined : selected };
}

/** A missing Python or pytest gets a button to the setting that its message names. */
export function explainFailure(error: unknown): void {
  if (!(error instanceof CallweaveError) || error.code !== "ENVIRONMENT") return showFailure(error);
  tell("Error", messageOf(error), {
    "Choose Python": () => vscode.commands.executeCommand("workbench.action.openSettings", "callweave.python"),
  });
}

export function forTerminal(text: string): string {
  return text.replace(/\r?\n/g, "\r\n");
}

/** One run of pytest under the tracer, whether a task, the Testing view or the debugger starts it. */
export class TracedRun {
  private readonly stopEvents: (() => void) | undefined;

  private constructor(
    private readonly engine: FolderEngine,
    readonly prepared: PreparedRun,
    onEvent: RunRequest["onEvent"],
  ) {
    this.stopEvents = onEvent && followTestEvents(prepared.handle, onEvent);
  }

  static async prepare(
    engine: FolderEngine,
    { python, args = [], tests, obeysIgnores, env, onEvent }: RunRequest,
  ): Promise<TracedRun> {
    const choice = await interpreterChoice(engine, python);
    const usual = vscode.workspace.getConfiguration("callweave", engine.folder).get<string[]>("pytestArgs", []);
    const request = {
      ...choice,
      pytestArgs: [...usual, ...args],
      tests,
      obeysIgnores,
      env: { ...process.env, ...env },
    };
    const prepared = await engine.ask("prepareTrace", [{ ...request, events: onEvent !== undefined }]);
    log.info(`${engine.folder.name}: running ${[prepared.python, ...prepared.args].join(" ")}`);
    return new TracedRun(engine, { ...prepared, env: { ...env, ...prepared.env } }, onEvent);
  }

  /** Runs pytest without a debugger, stores the trace, and returns pytest's exit code. */
  async runToEnd(print: (text: string) => void, signal: AbortSignal): Promise<number> {
    // PY_COLORS would reach the tests too, and change what those that start pytest see.
    const args = this.prepared.args.toSpliced(2, 0, "--color=yes");
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    try {
      return await runPytest({ ...this.prepared, args }, { env, signal, onOutput: (text) => print(forTerminal(text)) });
    } finally {
      print(forTerminal(`\n${await this.finish()}\n`));
    }
  }

  /** Stores what was recorded, however pytest ended, and returns a sentence about it. */
  async finish(): Promise<string> {
    this.stopEvents?.();
    const { tests, edges, warnings } = await this.engine.ask("finishTrace", [this.prepared.handle]);
    for (const warning of warnings) tell("Warning", warning);
    const summary = `Callweave traced ${counted(tests, "test")} and saw ${counted(edges, "call edge")}.`;
    log.info(`${this.engine.folder.name}: ${summary}`);
    return summary;
  }
}
