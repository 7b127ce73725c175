import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { isForPython } from "../../runners/runner-names";
import type { PlannedSuite } from "../../runners/suites";
import { showFailure } from "../log";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { adapterArguments } from "./debug-adapter";
import { debugScripts } from "./debug-scripts";
import { explainFailure, interpreterChoice, planRun, type RunRequest, TracedRun } from "./traced-run";

const TYPE = "callweave";
const DEFAULT_CONFIGURATION = { type: TYPE, request: "launch", name: "Debug and trace tests" };

interface Configuration
  extends vscode.DebugConfiguration, Pick<RunRequest, "runner" | "python" | "args" | "env" | "tests" | "obeysIgnores"> {
  /** What the rest comes to. A session is for one suite. */
  suite?: PlannedSuite;
  adapterArguments?: string[];
  /** Names a request of the Testing view, whose listener cannot travel in a configuration. */
  ticket?: string;
}

/** Debug sessions in which a runner runs under the tracer. For Python, debugpy is the adapter. */
export class Debugging implements vscode.Disposable {
  private readonly runs = new Map<string, TracedRun>();
  private readonly tickets = new Map<string | undefined, Pick<RunRequest, "onEvent"> & { done(): void }>();
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly engines: Engines) {
    const provideDebugConfigurations = (): vscode.DebugConfiguration[] => [{ ...DEFAULT_CONFIGURATION }];
    const { debug, DebugConfigurationProviderTriggerKind } = vscode;
    this.subscriptions = vscode.Disposable.from(
      debug.registerDebugConfigurationProvider(
        TYPE,
        { provideDebugConfigurations },
        DebugConfigurationProviderTriggerKind.Dynamic,
      ),
      debug.registerDebugConfigurationProvider(TYPE, {
        provideDebugConfigurations,
        resolveDebugConfiguration: (_folder, configuration) => ({ ...DEFAULT_CONFIGURATION, ...configuration }),
        resolveDebugConfigurationWithSubstitutedVariables: (folder, configuration) =>
          this.resolve(folder, configuration).catch((error: unknown) => void explainFailure(error)),
      }),
      debug.registerDebugAdapterDescriptorFactory(TYPE, {
        createDebugAdapterDescriptor: (session) => this.start(session),
      }),
      debug.registerDebugAdapterTrackerFactory(TYPE, { createDebugAdapterTracker: (session) => this.track(session) }),
    );
  }

  /** Resolves when the session of each suite has ended and its trace is stored. */
  async debug(engine: FolderEngine, request: RunRequest, testRun: vscode.TestRun): Promise<void> {
    for (const suite of await planRun(engine, request)) {
      if (testRun.token.isCancellationRequested) break;
      if (isForPython(suite.runner)) await this.debugPython(engine, suite, request, testRun);
      else await debugScripts(engine, suite, request, DEFAULT_CONFIGURATION.name, testRun);
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async debugPython(
    engine: FolderEngine,
    suite: PlannedSuite,
    request: RunRequest,
    testRun: vscode.TestRun,
  ): Promise<void> {
    const ticket = randomUUID();
    const ended = new Promise<void>((done) => this.tickets.set(ticket, { onEvent: request.onEvent, done }));
    const listener = vscode.debug.onDidStartDebugSession((session) => {
      if (session.configuration.ticket !== ticket) return;
      testRun.token.onCancellationRequested(() => vscode.debug.stopDebugging(session));
    });
    try {
      const configuration = { ...DEFAULT_CONFIGURATION, ticket, suite, obeysIgnores: request.obeysIgnores };
      if (await vscode.debug.startDebugging(engine.folder, configuration, { testRun })) await ended;
    } finally {
      this.tickets.delete(ticket);
      listener.dispose();
    }
  }

  /** Finds what is missing now, while it can still be explained without a failed session. */
  private async resolve(
    folder: vscode.WorkspaceFolder | undefined,
    configuration: Configuration,
  ): Promise<Configuration | undefined> {
    const engine = await this.engines.choose(folder?.uri);
    const suite = configuration.suite ?? (await planRun(engine, configuration))[0]!;
    if (!isForPython(suite.runner)) {
      // Another debugger takes this session's place.
      debugScripts(engine, suite, configuration, configuration.name).catch(explainFailure);
      return undefined;
    }
    const python = await engine.ask("python", [await interpreterChoice(engine, configuration.python), suite]);
    return { ...configuration, suite, python, adapterArguments: await adapterArguments(python) };
  }

  /** A restart reuses the resolved configuration but needs a run of its own, so the run is prepared here. */
  private async start({
    id,
    workspaceFolder,
    configuration,
  }: vscode.DebugSession): Promise<vscode.DebugAdapterDescriptor> {
    const { python, args, env, suite, obeysIgnores, ticket, adapterArguments } = configuration as Configuration;
    const request = { python, args, env, obeysIgnores, onEvent: this.tickets.get(ticket)?.onEvent };
    const run = await TracedRun.prepare(await this.engines.choose(workspaceFolder?.uri), suite!, request);
    this.runs.set(id, run);
    return new vscode.DebugAdapterExecutable(run.prepared.program, adapterArguments);
  }

  private track({ id, configuration }: vscode.DebugSession): vscode.DebugAdapterTracker {
    const finish = (): void => {
      const run = this.runs.get(id);
      this.runs.delete(id);
      void run
        ?.finish()
        .catch(showFailure)
        .finally(() => this.tickets.get(configuration.ticket)?.done());
    };
    return {
      onWillReceiveMessage: (message: { command?: string; arguments: object }) => {
        const prepared = this.runs.get(id)?.prepared;
        if (message.command !== "launch" || !prepared) return;
        const { cwd, env } = prepared;
        // Each of Python's runners is started with `-m`.
        const [, module, ...args] = prepared.args;
        // A child process would wait for a second session, which only the Python extension knows how to open.
        const fixed = { module, console: "internalConsole", subProcess: false };
        Object.assign(message.arguments, { ...fixed, args, cwd, env });
      },
      onWillStopSession: finish,
      onExit: finish,
    };
  }
}
