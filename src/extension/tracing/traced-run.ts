import * as vscode from "vscode";
import { CallweaveError, messageOf } from "../../model/errors";
import { counted } from "../../model/wording";
import type { TestEvent } from "../../runners/protocol";
import type { InterpreterChoice } from "../../runners/python/interpreter";
import type { Suite } from "../../runners/runner";
import { describeSuite, NO_RUNNER, type RunnerName } from "../../runners/runner-names";
import type { PlannedSuite } from "../../runners/suites";
import type { PreparedRun } from "../../runtime/launch/prepare";
import { runProcess } from "../../runtime/launch/run-process";
import { followTestEvents } from "../../runtime/launch/test-events";
import { log, showFailure, tell } from "../log";
import type { FolderEngine } from "../workspace/folder-engine";
import { requireTrust } from "../workspace/trust";
import { newRunIn } from "./run-folders";

const CANNOT_RUN = 2;

export interface RunRequest {
  runner?: RunnerName;
  /** The runners whose suites are not to run. */
  leftOut?: RunnerName[];
  python?: string;
  args?: string[];
  /** Ids or files. Without them the runners choose. */
  tests?: string[];
  /** Leaves out those of them that their runner is told to ignore. */
  obeysIgnores?: boolean;
  /** Lists the tests, and runs none. */
  listsOnly?: boolean;
  /** Added to the environment. */
  env?: Record<string, string>;
  onEvent?: (event: TestEvent) => void;
}

/** The part of the Python extension's API that is used here. */
interface PythonExtension {
  environments?: { getActiveEnvironmentPath(folder: vscode.Uri): { path: string } };
}

/** Every way of starting a runner passes through here. */
export async function interpreterChoice({ folder, root }: FolderEngine, chosen?: string): Promise<InterpreterChoice> {
  requireTrust();
  const python = chosen || vscode.workspace.getConfiguration("callweave", folder).get<string>("python");
  if (python) return { python: python.replaceAll("${workspaceFolder}", () => root) };
  const api = await vscode.extensions.getExtension<PythonExtension>("ms-python.python")?.activate();
  const selected = api?.environments?.getActiveEnvironmentPath(folder.uri).path;
  // The bare name is what that extension answers when nothing is selected.
  return { editorPython: selected === "python" ? undefined : selected };
}

/** A missing Python or package gets a button to the setting that its message names. */
export function explainFailure(error: unknown): void {
  if (!(error instanceof CallweaveError) || error.code !== "ENVIRONMENT" || !error.message.includes("callweave.python"))
    return showFailure(error);
  tell("Error", messageOf(error), {
    "Choose Python": () => vscode.commands.executeCommand("workbench.action.openSettings", "callweave.python"),
  });
}

export function forTerminal(text: string): string {
  return text.replace(/\r?\n/g, "\r\n");
}

/** What became of a run that did not come to its end. */
export function describeKept(finished: number): string {
  return finished === 0 ? "None had finished." : `Callweave kept the trace of ${counted(finished, "finished test")}.`;
}

/** The suites that a request is for, each with its share of the tests. */
export async function planRun(engine: FolderEngine, request: RunRequest): Promise<PlannedSuite[]> {
  const { runner, python, args = [], tests, env } = request;
  const wishes = { runner, tests, isForPython: Boolean(python), hasArguments: args.length > 0 };
  const choice = { ...(await interpreterChoice(engine, python)), env: { ...process.env, ...env } };
  const { suites, unplaced } = await engine.ask("planTrace", [{ ...choice, ...wishes }]);
  if (suites.length === 0) throw new CallweaveError("ENVIRONMENT", NO_RUNNER);
  if (unplaced.length > 0)
    tell("Warning", `No runner is set up for ${counted(unplaced.length, "test")}, such as ${unplaced[0]}.`);
  return suites.filter((suite) => !request.leftOut?.includes(suite.runner));
}

export interface SuiteEnd {
  suite: Suite;
  exitCode: number;
  /** How many finished. */
  tests: number;
}

/** Runs the suites one after the other without a debugger, and stores their traces. */
export async function traceSuites(
  engine: FolderEngine,
  request: RunRequest,
  print: (text: string) => void,
  signal: AbortSignal,
): Promise<SuiteEnd[]> {
  const suites = await planRun(engine, request);
  const ends: SuiteEnd[] = [];
  for (const suite of suites) {
    if (signal.aborted && ends.length > 0) break;
    if (suites.length > 1) print(forTerminal(`Running ${describeSuite(suite)}.\n`));
    try {
      const run = await TracedRun.prepare(engine, suite, request, true);
      ends.push({ suite, ...(await run.runToEnd(print, signal)) });
    } catch (error) {
      // One part of a monorepo that is not installed does not keep the others from running.
      if (suites.length === 1) throw error;
      explainFailure(error);
      print(forTerminal(`${messageOf(error)}\n`));
      ends.push({ suite, exitCode: CANNOT_RUN, tests: 0 });
    }
  }
  return ends;
}

/** One run of one suite under the tracer, whether a task, the Testing view or the debugger starts it. */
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
    { tests, ...suite }: PlannedSuite,
    { python, args = [], obeysIgnores, listsOnly, env, onEvent }: RunRequest,
    color = false,
  ): Promise<TracedRun> {
    const choice = await interpreterChoice(engine, python);
    const settings = vscode.workspace.getConfiguration("callweave", engine.folder);
    const usual = suite.runner === "pytest" ? settings.get<string[]>("pytestArgs", []) : [];
    const request = {
      suite,
      args: [...usual, ...args],
      tests,
      obeysIgnores,
      listsOnly,
      color,
      events: onEvent !== undefined,
      handle: await newRunIn(engine.runsFolder),
    };
    const prepared = await engine.ask("prepareTrace", [{ ...choice, ...request, env: { ...process.env, ...env } }]);
    log.info(`${engine.folder.name}: running ${[prepared.program, ...prepared.args].join(" ")}`);
    return new TracedRun(engine, { ...prepared, env: { ...env, ...prepared.env } }, onEvent);
  }

  async runToEnd(print: (text: string) => void, signal: AbortSignal): Promise<Omit<SuiteEnd, "suite">> {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    const onOutput = (text: string): void => print(forTerminal(text));
    const exitCode = await runProcess(this.prepared, { env, signal, onOutput }).catch(async (error: unknown) => {
      await this.finish();
      throw error;
    });
    const { tests, summary } = await this.finish(exitCode);
    print(forTerminal(`\n${signal.aborted ? `The tests were stopped. ${describeKept(tests)}` : summary}\n`));
    return { exitCode, tests };
  }

  /** Stores what was recorded, however the runner ended. */
  async finish(exitCode?: number): Promise<{ tests: number; summary: string }> {
    this.stopEvents?.();
    const { tests, edges, warnings } = await this.engine.ask("finishTrace", [this.prepared.handle, exitCode]);
    for (const warning of warnings) tell("Warning", warning);
    const summary = `Callweave traced ${counted(tests, "test")} and saw ${counted(edges, "call edge")}.`;
    log.info(`${this.engine.folder.name}: ${summary}`);
    return { tests, summary };
  }
}
