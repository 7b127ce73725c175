import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { PlannedSuite } from "../../runners/suites";
import type { FolderEngine } from "../workspace/folder-engine";
import { type RunRequest, TracedRun } from "./traced-run";

/**
 * Runs a suite of JavaScript under the editor's own debugger, which follows the runner into its workers. Resolves when the
 * session has ended and its trace is stored.
 */
export async function debugScripts(
  engine: FolderEngine,
  suite: PlannedSuite,
  request: RunRequest,
  name: string,
  testRun?: vscode.TestRun,
): Promise<void> {
  const run = await TracedRun.prepare(engine, suite, request);
  const { program, args, cwd, env } = run.prepared;
  const ticket = randomUUID();
  const isOwn = (session: vscode.DebugSession): boolean =>
    session.configuration.ticket === ticket && !session.parentSession;
  const listeners: vscode.Disposable[] = [];
  const ended = new Promise<void>((done) => {
    listeners.push(
      vscode.debug.onDidTerminateDebugSession((session) => isOwn(session) && done()),
      vscode.debug.onDidStartDebugSession((session) => {
        if (isOwn(session)) testRun?.token.onCancellationRequested(() => vscode.debug.stopDebugging(session));
      }),
    );
  });
  const configuration = {
    type: "node",
    request: "launch",
    name,
    ticket,
    runtimeExecutable: program,
    runtimeArgs: args,
    cwd,
    env,
    outputCapture: "std",
    // Stepping passes over the probes.
    skipFiles: ["<node_internals>/**", "**/trace-preload.js"],
    // The runner compiles in memory, so no file holds a map.
    resolveSourceMapLocations: null,
    outFiles: [],
    pauseForSourceMap: true,
  };
  try {
    if (await vscode.debug.startDebugging(engine.folder, configuration, { testRun })) await ended;
  } finally {
    vscode.Disposable.from(...listeners).dispose();
    await run.finish();
  }
}
