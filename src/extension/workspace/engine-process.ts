import { type ChildProcess, fork } from "node:child_process";
import { createInterface } from "node:readline";
import { type BirpcReturn, createBirpc } from "birpc";
import * as vscode from "vscode";
import { CallweaveError, throwIfCancelled } from "../../model/errors";
import type { TaskOptions } from "../../model/progress";
import { assetPath } from "../../platform/assets";
import type {
  HostEvents,
  HostFunctions,
  HostOptions,
  QueryArguments,
  QueryName,
  QueryResult,
} from "../../editor-service/protocol";

/** Time to write the snapshot. After that the process is stuck, and the next start rebuilds what it lost. */
const CLOSING_TIME_MS = 20_000;

export interface ProcessListener extends Omit<HostEvents, "progress"> {
  output(line: string): void;
  /** It ended without being asked to. */
  died(reason: string): void;
}

function engineEnvironment(): NodeJS.ProcessEnv {
  const endpoint = vscode.workspace.getConfiguration("callweave").get<string>("embeddings.endpoint");
  // A folder's own settings must not choose where a download goes through.
  const proxy = vscode.workspace.getConfiguration("http").inspect<string>("proxy")?.globalValue;
  return {
    ...(proxy && { HTTPS_PROXY: proxy, HTTP_PROXY: proxy }),
    ...(vscode.workspace.getConfiguration("http").get("systemCertificates") !== false && { NODE_USE_SYSTEM_CA: "1" }),
    ...process.env,
    ...(endpoint && { CALLWEAVE_EMBED_ENDPOINT: endpoint }),
    // In desktop VS Code the program being forked is Electron.
    ELECTRON_RUN_AS_NODE: "1",
  };
}

/** One run of the engine's process, behind typed calls with progress and cancellation. */
export class EngineProcess {
  private readonly child: ChildProcess;
  private readonly host: BirpcReturn<HostFunctions, HostEvents>;
  private readonly tasks = new Map<number, TaskOptions>();
  private readonly ended: Promise<void>;
  private lastTask = 0;

  constructor(options: HostOptions, listener: ProcessListener) {
    const child = (this.child = fork(assetPath("dist", "engine-host.js"), [JSON.stringify(options)], {
      // Windows looks for programs in the working folder first, so that must not be the workspace.
      cwd: assetPath(),
      env: engineEnvironment(),
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    }));
    for (const input of [child.stdout, child.stderr]) if (input) createInterface({ input }).on("line", listener.output);
    const { changed, tracesWritten, notice } = listener;
    this.host = createBirpc<HostFunctions, HostEvents>(
      { changed, tracesWritten, notice, progress: (task, progress) => this.tasks.get(task)?.onProgress?.(progress) },
      {
        // A send fails only when the process has gone, which its exit reports.
        post: (message) => child.send(message, () => undefined),
        on: (receive) => child.on("message", receive),
        eventNames: ["cancel"],
        timeout: -1,
      },
    );
    this.ended = new Promise<string>((resolve) => {
      child.once("error", ({ message }) => resolve(message));
      child.once("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((reason) => {
      if (this.host.$closed) return;
      this.host.$close(new CallweaveError("CANCELLED", `The engine stopped (${reason}). Try again.`));
      listener.died(reason);
    });
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  async ask<Name extends QueryName>(
    name: Name,
    args: QueryArguments<Name>,
    options: TaskOptions = {},
  ): Promise<QueryResult<Name>> {
    throwIfCancelled(options.signal);
    const task = ++this.lastTask;
    const cancel = (): void => void this.host.cancel(task);
    this.tasks.set(task, options);
    options.signal?.addEventListener("abort", cancel);
    try {
      const outcome = await this.host.ask(task, name, args);
      if (!outcome.ok) throw new CallweaveError(outcome.code, outcome.message, outcome.details);
      return outcome.value as QueryResult<Name>;
    } finally {
      this.tasks.delete(task);
      options.signal?.removeEventListener("abort", cancel);
    }
  }

  async close(): Promise<void> {
    this.host.$close(new CallweaveError("CANCELLED", "The engine was closed."));
    if (this.child.connected) this.child.disconnect();
    const timer = setTimeout(() => this.child.kill("SIGKILL"), CLOSING_TIME_MS);
    await this.ended;
    clearTimeout(timer);
  }
}
