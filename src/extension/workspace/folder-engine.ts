import { createHash } from "node:crypto";
import { isAbsolute, join, relative, sep } from "node:path";
import * as vscode from "vscode";
import { CallweaveError, messageOf } from "../../model/errors";
import type { TaskOptions } from "../../model/progress";
import type { QueryArguments, QueryName, QueryResult } from "../../editor-service/protocol";
import { isCancellation, log, tell } from "../log";
import { counted } from "../../model/wording";
import { EngineProcess } from "./engine-process";
import { fileUriOf } from "./notebooks";
import { withLateProgress } from "./progress";

/** An engine that dies this often within the period would only die again. */
const MOST_DEATHS = 3;
const DEATH_PERIOD_MS = 180_000;

export type FolderState =
  | { is: "indexing" | "ready" }
  /** `failed` is tried again at the next change to a file; `stopped` only when the user asks. */
  | { is: "failed" | "stopped"; reason: string };

/** The editor's folders for this extension: one for the workspace, and one that all windows share. */
export interface Storage {
  workspace: string;
  global: string;
}

export interface FolderListener {
  stateChanged(): void;
  graphChanged(): void;
  updated(): void;
}

/** One workspace folder's engine: keeps it running and up to date, and puts questions to it. */
export class FolderEngine {
  state: FolderState = { is: "indexing" };
  private process: EngineProcess | undefined;
  private updating: Promise<void> | undefined;
  /** What the next update must look at. */
  private pending: Set<string> | "everything" | undefined;
  private hasChanged = false;
  private baselineStamp = "";
  private deaths: number[] = [];

  constructor(
    readonly folder: vscode.WorkspaceFolder,
    private readonly storage: Storage,
    private readonly memory: vscode.Memento,
    private readonly listener: FolderListener,
  ) {}

  get root(): string {
    return this.folder.uri.fsPath;
  }

  /** Where its tests are recorded while they run. A reloaded window may be given another folder for the workspace. */
  get runsFolder(): string {
    return join(this.storage.global, "runs", this.storageName);
  }

  private get storageName(): string {
    return createHash("sha256").update(this.root).digest("hex").slice(0, 16);
  }

  get pid(): number | undefined {
    return this.process?.pid;
  }

  /** The revision that "my changes" are measured from. Undefined is the last commit. */
  get base(): string | undefined {
    const usual = vscode.workspace.getConfiguration("callweave", this.folder).get<string>("changes.base");
    const base = this.memory.get<string>(this.baseKey) ?? usual;
    return base && base !== "HEAD" ? base : undefined;
  }

  /** The choice is kept out of the folder's settings, where it would itself be a change. Undefined forgets it. */
  async chooseBase(revision: string | undefined): Promise<void> {
    await this.memory.update(this.baseKey, revision);
    this.listener.graphChanged();
  }

  private get baseKey(): string {
    return `base.v1:${this.folder.uri}`;
  }

  /** The graph's name for a file. Undefined outside this folder. */
  fileOf(document: vscode.Uri): string | undefined {
    const uri = fileUriOf(document);
    const path = relative(this.root, uri.fsPath).split(sep).join("/");
    return uri.scheme !== "file" || isAbsolute(path) || /^\.\.(\/|$)/.test(path) ? undefined : path;
  }

  uriOf(file: string): vscode.Uri {
    return vscode.Uri.joinPath(this.folder.uri, file);
  }

  /** Answers once the update in progress has ended. */
  async ask<Name extends QueryName>(
    name: Name,
    args: QueryArguments<Name>,
    options?: TaskOptions,
  ): Promise<QueryResult<Name>> {
    await this.updating;
    if ("reason" in this.state) throw new CallweaveError("GRAPH_NOT_FOUND", this.state.reason);
    if (!this.process) throw new CallweaveError("CANCELLED", "The engine is restarting. Try again.");
    return this.process.ask(name, args, options);
  }

  /** Catches up with these files, or with everything. It never rejects: `state` tells how it went. */
  update(files?: string[]): Promise<void> {
    if (this.state.is === "stopped") return Promise.resolve();
    const isPartial = files && this.pending !== "everything" && this.state.is !== "failed";
    this.pending = isPartial ? new Set([...(this.pending ?? []), ...files]) : "everything";
    return (this.updating ??= this.workOffPending());
  }

  /** Updates even after a cancel or a crash, because the user asked. */
  resume(): Promise<void> {
    if (this.state.is === "stopped") this.setState({ is: "indexing" });
    return this.update();
  }

  async restart({ rebuild = false } = {}): Promise<void> {
    const old = this.process;
    this.process = this.start(rebuild);
    this.setState({ is: "indexing" });
    await Promise.all([old?.close(), this.update()]);
  }

  async close(): Promise<void> {
    const old = this.process;
    this.process = undefined;
    this.state = { is: "stopped", reason: `${this.folder.name} is no longer in the workspace.` };
    await old?.close();
  }

  private async workOffPending(): Promise<void> {
    // Returns to the caller first: starting a process is not part of activation.
    await new Promise(setImmediate);
    while (this.pending && this.state.is !== "stopped") {
      const files = this.pending === "everything" ? undefined : [...this.pending];
      this.pending = undefined;
      await this.refresh(files);
    }
    this.updating = undefined;
    if (this.hasChanged) this.listener.graphChanged();
    this.hasChanged = false;
    this.listener.updated();
  }

  private async refresh(files: string[] | undefined): Promise<void> {
    const { name } = this.folder;
    let process: EngineProcess | undefined;
    try {
      process = this.process ??= this.start(false);
      const { parsed, deleted, durationMs, baselineStamp } = await withLateProgress(
        `Callweave: indexing ${name}`,
        (options) => process!.ask("refresh", [files], options),
      );
      if (parsed + deleted > 0 || this.state.is !== "ready") {
        log.info(`${name}: parsed ${counted(parsed, "file")} and removed ${deleted} in ${Math.round(durationMs)} ms`);
      }
      this.hasChanged ||= baselineStamp !== this.baselineStamp;
      this.baselineStamp = baselineStamp;
      if (vscode.workspace.isTrusted) await process.ask("keepHistory", []);
      if (this.state.is !== "ready") this.setState({ is: "ready" });
    } catch (error) {
      // Whoever ended the process has decided what happens next.
      if (process !== this.process) return;
      if (isCancellation(error)) {
        this.setState({ is: "stopped", reason: `Indexing ${name} was cancelled. Run "Callweave: Update Index".` });
      } else {
        log.error(`${name}: ${messageOf(error)}`);
        this.setState({ is: "failed", reason: messageOf(error) });
      }
    }
  }

  private start(rebuild: boolean): EngineProcess {
    const snapshotFolder = join(this.storage.workspace, this.storageName);
    const ignore = vscode.workspace.getConfiguration("callweave", this.folder).get<string[]>("exclude");
    return new EngineProcess(
      { root: this.root, snapshotFolder, ignore, rebuild },
      {
        changed: () => (this.updating ? void (this.hasChanged = true) : this.listener.graphChanged()),
        tracesWritten: () => void this.update(),
        notice: (message) => tell("Warning", message),
        output: (line) => log.warn(`${this.folder.name}: ${line}`),
        died: (reason) => this.recover(reason),
      },
    );
  }

  private recover(cause: string): void {
    this.process = undefined;
    const isFirst = this.deaths.length === 0;
    this.deaths = [...this.deaths.filter((time) => Date.now() - time < DEATH_PERIOD_MS), Date.now()];
    const stopped = `Callweave's engine for ${this.folder.name} stopped (${cause})`;
    const actions = { "Show Log": () => log.show() };
    if (this.deaths.length >= MOST_DEATHS) {
      const reason = `${stopped} ${MOST_DEATHS} times. Run "Callweave: Rebuild Index" to start it again.`;
      this.setState({ is: "stopped", reason });
      return tell("Error", reason, actions);
    }
    if (isFirst) tell("Warning", `${stopped} and was restarted.`, actions);
    else log.warn(`${stopped} and was restarted.`);
    if (this.state.is !== "stopped") void this.restart();
  }

  private setState(state: FolderState): void {
    this.state = state;
    this.hasChanged = true;
    this.listener.stateChanged();
  }
}
