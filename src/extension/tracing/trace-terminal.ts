import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { messageOf } from "../../model/errors";
import { tell } from "../log";
import type { FolderEngine } from "../workspace/folder-engine";
import { describeKept, explainFailure, forTerminal, type RunRequest, traceSuites } from "./traced-run";

const CTRL_C = "\x03";
const ENVIRONMENT_EXIT_CODE = 2;
/** The editor says that a terminal "failed to launch" when it ends with an error in its first half second. */
const LAUNCH_MS = 1000;

/** The terminal of a trace task. It ends with the runner's exit code, once the trace is in the graph. */
export function traceTerminal(engine: FolderEngine, request: RunRequest): vscode.Pseudoterminal {
  const written = new vscode.EventEmitter<string>();
  const closed = new vscode.EventEmitter<number>();
  const stopper = new AbortController();
  let isClosed = false;

  async function trace(): Promise<number> {
    try {
      const ends = await traceSuites(engine, request, (text) => written.fire(text), stopper.signal);
      const finished = ends.reduce((sum, { tests }) => sum + tests, 0);
      // The terminal that would have said so is gone.
      if (isClosed) tell("Information", `The tests were stopped. ${describeKept(finished)}`);
      return ends.find(({ exitCode }) => exitCode !== 0)?.exitCode ?? 0;
    } catch (error) {
      explainFailure(error);
      written.fire(forTerminal(`${messageOf(error)}\n`));
      return ENVIRONMENT_EXIT_CODE;
    }
  }

  async function runToClose(): Promise<void> {
    const launched = sleep(LAUNCH_MS);
    const exitCode = await trace();
    if (exitCode !== 0) await launched;
    closed.fire(exitCode);
  }

  return {
    onDidWrite: written.event,
    onDidClose: closed.event,
    open: () => void runToClose(),
    close() {
      isClosed = true;
      stopper.abort();
    },
    handleInput: (input) => input === CTRL_C && stopper.abort(),
  };
}
