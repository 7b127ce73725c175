/**
 * Every face needs answers that are true of the files as they are now. An engine owns one root's graph, catches up
 * before each question, and runs its updates one at a time. Rejected: a daemon that the faces share, which would have
 * to be started, found and kept at their version.
 */
import { basename, resolve } from "node:path";
import type { Project } from "../graph/project";
import { loadConfig } from "../config/load-config";
import { Indexer, type IndexSummary } from "../indexing/indexer";
import { ParserPool } from "../indexing/parser-pool";
import { Scanner } from "../indexing/scanner";
import { swappedSource } from "../indexing/source";
import { haveSameStamps } from "../indexing/unread-files";
import { twinsInOtherWorktrees } from "../indexing/worktrees";
import { LANGUAGES } from "../languages/registry";
import type { Config } from "../config/config";
import { CallweaveError, messageOf } from "../model/errors";
import type { TaskOptions } from "../model/progress";
import { explainFileError } from "../platform/file-errors";
import { pathWithin, realRoot } from "../platform/project-root";
import { storeFoldersFor } from "../platform/store-folders";
import { timed } from "../platform/timings";
import { collectGarbage } from "../platform/v8-flags";
import { loadSqlite } from "../store/database";
import { failureEnvelope } from "../tools/envelope";
import type { Envelope } from "../tools/tool";
import { chooseLanguages, chosenLanguages } from "./chosen-languages";
import type { Engine, EngineOptions, FileChanges, UpdateSummary, WatchOptions } from "./engine-api";
import { LiveProject } from "./live-project";
import { SnapshotKeeper } from "./snapshot-keeper";
import { Turns } from "./turns";

/** Edits come in bursts, and the snapshot is written whole. */
const SAVE_AFTER_QUIET_MS = 30_000;
/** A first index is dear, and other processes may be waiting to use it. */
const SAVE_AFTER_FIRST_INDEX_MS = 250;
const DEFAULT_IDLE_MS = 10 * 60_000;

/** Loads the saved graph, if there is one. It looks at no source file until `refresh`. */
export async function openEngine(options: EngineOptions): Promise<Engine> {
  const root = realRoot(options.root);
  const ids = LANGUAGES.map(({ id }) => id);
  const unknown = options.languages?.find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    throw new CallweaveError("INVALID_ARGUMENT", `There is no language "${unknown}". Choose from ${ids.join(", ")}.`);
  }
  await loadSqlite();
  return new LiveEngine(root, options);
}

class LiveEngine implements Engine {
  readonly project: LiveProject;
  private readonly turns = new Turns();
  private readonly closing = new AbortController();
  private readonly listeners = new Set<() => void>();
  private readonly stopWatchers = new Set<() => Promise<void>>();
  private readonly keeper: SnapshotKeeper;
  private readonly indexer: Indexer;
  private scanner: Scanner;
  /** Until every file has been looked at, a refresh of some paths must look at all. */
  private wholeScanDue = true;
  private saveTimer: NodeJS.Timeout | undefined;
  private readonly idleTimer: NodeJS.Timeout;

  constructor(
    root: string,
    private readonly options: EngineOptions,
  ) {
    const folders = storeFoldersFor(root, options);
    const notify = (message: string): void => options.onNotice?.(message);
    try {
      if (options.keepLanguages) chooseLanguages(folders.cacheFolder, options.languages);
    } catch (error) {
      notify(`The choice of languages cannot be kept in ${folders.cacheFolder}: ${explainFileError(error)}.`);
    }
    this.keeper = new SnapshotKeeper(root, folders.cacheFolder, notify);
    // A store that is named holds all the caches, so it is the only one that is read.
    const relatedFolders = (): string[] =>
      [root, ...twinsInOtherWorktrees(root)]
        .map((each) => storeFoldersFor(each, { store: options.store }).cacheFolder)
        .filter((folder) => folder !== folders.cacheFolder);
    this.indexer = timed(
      "load",
      () =>
        new Indexer(
          new ParserPool(),
          basename(root),
          options.rebuild ? undefined : this.keeper.load(relatedFolders),
          root,
        ),
    );
    this.project = new LiveProject(root, folders, this.indexer.reader, notify, this.withFiles, () => this.scanner);
    this.scanner = this.scannerFor(this.project.config.config);
    const idleMs = options.idleMs ?? (Number(process.env.CALLWEAVE_IDLE_SECONDS) * 1000 || DEFAULT_IDLE_MS);
    this.idleTimer = setTimeout(() => this.inBackground(() => this.release()), Math.min(idleMs, 2 ** 31 - 1)).unref();
  }

  refresh({ paths, ...task }: TaskOptions & { paths?: string[] } = {}): Promise<UpdateSummary> {
    return this.inTurn(task.signal, async (signal) => {
      const startedAt = performance.now();
      const { project, indexer } = this;
      const [revision, writes, wasEmpty] = [project.graph.revision, indexer.writes, indexer.isEmpty];
      let changed = project.reloadConfig() || String(this.languages) !== String(this.scanner.options.languages);
      if (changed) [this.scanner, this.wholeScanDue] = [this.scannerFor(project.config.config), true];
      try {
        const unread = this.scanner.remainder?.unread;
        const summary = await this.updateGraph(paths, { ...task, signal });
        changed ||= unread !== undefined && !haveSameStamps(this.scanner.remainder!.unread, unread);
        if (indexer.writes !== writes) this.saveIn(wasEmpty ? SAVE_AFTER_FIRST_INDEX_MS : SAVE_AFTER_QUIET_MS);
        changed = project.reloadTraces() || changed;
        return { ...summary, durationMs: Math.round(performance.now() - startedAt) };
      } finally {
        if (changed || project.graph.revision !== revision) this.announceChange();
      }
    });
  }

  pendingChanges(): Promise<FileChanges> {
    return this.inTurn(undefined, () => {
      const { config } = loadConfig(this.project.root);
      return this.indexer.pendingChanges(this.scannerFor(config).source(), config.limits);
    });
  }

  async callTool(
    name: string,
    args: unknown,
    { asIs, ...task }: TaskOptions & { asIs?: boolean } = {},
  ): Promise<Envelope> {
    const startedAt = performance.now();
    try {
      const { runTool } = await import("../tools/run-tool");
      if (asIs) this.noteUse();
      else await this.refresh(task);
      // Outside the turns, so that a slow tool holds up no other.
      return await runTool(name, args, { ...task, project: this.project });
    } catch (error) {
      return failureEnvelope(error, startedAt);
    } finally {
      this.noteUse();
    }
  }

  async watch(options: WatchOptions = {}): Promise<() => Promise<void>> {
    const { watchProject } = await import("./watch/watch");
    const stopWatcher = await watchProject(this, () => this.scanner, options);
    const stop = async (): Promise<void> => {
      if (this.stopWatchers.delete(stop)) await stopWatcher();
    };
    this.stopWatchers.add(stop);
    if (this.closing.signal.aborted) await stop();
    return stop;
  }

  onDidChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  save(): Promise<void> {
    return this.inTurn(undefined, () => this.keeper.save(this.indexer));
  }

  async close(): Promise<void> {
    const wasOpen = !this.closing.signal.aborted;
    this.closing.abort();
    await Promise.all([...this.stopWatchers].map((stop) => stop()));
    await this.turns.take(() => {
      clearTimeout(this.saveTimer);
      clearTimeout(this.idleTimer);
      if (!wasOpen) return;
      this.keeper.save(this.indexer);
      this.indexer.clear();
    });
  }

  private readonly withFiles: Project["withFiles"] = async (files, use, task = {}) => {
    const source = swappedSource(files, (path) => this.scanner.admits(path));
    const finish = await this.inTurn(task.signal, () =>
      this.indexer.overlay(source, this.project.config.config.limits, task),
    );
    const copy = await finish();
    try {
      return await use(copy.reader);
    } finally {
      copy.clear();
    }
  };

  private async updateGraph(paths: string[] | undefined, task: TaskOptions): Promise<IndexSummary> {
    const { root, config } = this.project;
    const within = paths?.map((path) => pathWithin(root, resolve(root, path)));
    // A path that seems to lie outside may be the same file, reached through a link.
    const some = !this.wholeScanDue && within?.every((path) => path !== undefined) ? within : undefined;
    const wasEmpty = this.indexer.isEmpty;
    try {
      const summary = await this.indexer.update(this.scanner.source(some), config.config.limits, task);
      this.wholeScanDue = false;
      return summary;
    } catch (error) {
      if (wasEmpty || !this.indexer.isEmpty) throw error;
      this.project.notify(`${messageOf(error)} The graph is rebuilt from the source.`);
      this.wholeScanDue = true;
      return this.updateGraph(undefined, task);
    }
  }

  private get languages(): string[] | undefined {
    return this.options.languages ?? chosenLanguages(this.project.cacheFolder);
  }

  private scannerFor(config: Config): Scanner {
    const {
      languages,
      options: { ignore = [] },
    } = this;
    return new Scanner(this.project.root, { exclude: [...config.project.exclude, ...ignore], languages });
  }

  /** The task's signal also fires when the engine closes. */
  private inTurn<T>(signal: AbortSignal | undefined, task: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
    const either = signal ? AbortSignal.any([signal, this.closing.signal]) : this.closing.signal;
    return this.turns.take(() => task(either), either).finally(() => this.noteUse());
  }

  private noteUse(): void {
    if (!this.closing.signal.aborted) this.idleTimer.refresh();
  }

  private saveIn(delayMs: number): void {
    clearTimeout(this.saveTimer);
    this.saveTimer = setTimeout(() => this.inBackground(() => this.keeper.save(this.indexer)), delayMs).unref();
  }

  private inBackground(task: () => void): void {
    this.turns
      .take(() => this.closing.signal.aborted || task())
      .catch((error: unknown) => this.project.notify(`Saving the graph failed: ${messageOf(error)}`));
  }

  private release(): void {
    // Any read of the project brings the graph back without a call to the engine, so this looks again and again.
    this.idleTimer.refresh();
    if (this.indexer.isParked) return;
    this.keeper.save(this.indexer);
    this.project.release();
    this.indexer.park(this.project.cacheFolder);
    collectGarbage();
  }

  private announceChange(): void {
    for (const listener of [...this.listeners]) {
      try {
        listener();
      } catch (error) {
        this.project.notify(`A listener for changes failed: ${messageOf(error)}`);
      }
    }
  }
}
