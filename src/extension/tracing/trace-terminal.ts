import * as vscode from "vscode";
import { messageOf } from "../../model/errors";
import type { FolderEngine } from "../workspace/folder-engine";
import { explainFailure, forTerminal, type RunRequest, traceSuites } from "./traced-run";

const CTRL_C = "\x03";
const ENVIRONMENT_EXIT_CODE = 2;

/** The terminal of a trace task. It ends with the runner's exit code, once the trace is in the graph. */
export function traceTerminal(engine: FolderEngine, request: RunRequest): vscode.Pseudoterminal {
  const written = new vscode.EventEmitter<string>();
  const closed = new vscode.EventEmitter<number>();
  const stopper = new AbortController();

  async function trace(): Promise<number> {
    try {
      const ends = await traceSuites(engine, request, (text) => written.fire(text), stopper.signal);
      return ends.find(({ exitCode }) => exitCode !== 0)?.exitCode ?? 0;
    } catch (error) {
      explainFailure(error);
      written.fire(forTerminal(`${messageOf(error)}\n`));
      return ENVIRONMENT_EXIT_CODE;
    }
  }

  return {
    onDidWrite: written.event,
    onDidClose: closed.event,
    open: () => void trace().then((exitCode) => closed.fire(exitCode)),
    close: () => stopper.abort(),
    handleInput: (input) => input === CTRL_C && stopper.abort(),
  };
}
