import { statSync } from "node:fs";
import { join } from "node:path";
import type { Progress } from "../../model/progress";
import { explainFileError } from "../../platform/file-errors";
import { Git } from "../../platform/git";
import { listCommits, readFileChanges } from "./commit-log";
import { historyStamp, loadHistory, saveHistory, type StoredHistory } from "./history-file";
import { HistoryIndex } from "./lineage";
import type { CommitList, CommitRecord } from "./records";
import { readSymbolChanges } from "./symbol-reader";

/** How many commits are read unless `ingest-history --max-commits` says otherwise. */
const DEFAULT_DEPTH = 2000;
/** The most work that a killed process loses. */
const SAVE_INTERVAL_MS = 10_000;

/** `files` needs git alone. `symbols` also parses every version of every source file. */
export type Detail = "files" | "symbols";

export interface HistoryHome {
  readonly root: string;
  readonly cacheFolder: string;
  notify(message: string): void;
}

/** Keeps one root's history level with its HEAD. Calls may overlap, and share the work. */
export class HistoryTracker {
  list: CommitList = { commits: [] };
  depth = DEFAULT_DEPTH;
  /** Undefined in a repository with no commits. */
  head: string | undefined;
  /** Undefined until history has been read. */
  readAt: string | undefined;
  readonly records = new Map<string, CommitRecord>();
  readonly progressListeners = new Set<(progress: Progress) => void>();

  /** All that the list depends on. */
  private listedFor: string | undefined;
  private builtIndex: HistoryIndex | undefined;
  private listing: Promise<unknown> = Promise.resolve();
  private parsing: Promise<void> | undefined;
  private work = new AbortController();
  /** Of the stored file, and the depth in it, when this process last read or wrote it. */
  private stored: { stamp?: string; depth?: number } = {};
  private hasReportedSaveFailure = false;

  constructor(private readonly home: HistoryHome) {
    const stored = this.adoptStored();
    if (!stored) return;
    [this.list, this.head, this.readAt] = [
      { commits: stored.commits, cutBy: stored.cutBy },
      stored.head,
      stored.readAt,
    ];
  }

  get index(): HistoryIndex {
    return (this.builtIndex ??= new HistoryIndex(this.list.commits, this.records));
  }

  /** The records of the listed commits, newest first. */
  listedRecords(): CommitRecord[] {
    return this.list.commits.map(({ id }) => this.records.get(id)!);
  }

  unparsedRecords(): CommitRecord[] {
    return this.listedRecords().filter((record) => !record.symbols);
  }

  async catchUp(detail: Detail): Promise<void> {
    const { signal } = this.work;
    const listed = this.listing.then(() => this.readCommits(signal));
    this.listing = listed.catch(() => undefined);
    const git = await listed;
    while (detail === "symbols" && this.unparsedRecords().length > 0) {
      await (this.parsing ??= this.readSymbols(git, signal).finally(() => (this.parsing = undefined)));
    }
  }

  /** Cancels the work under way, keeping what it has read. Work asked for later starts after it has ended. */
  async stop(): Promise<void> {
    this.work.abort();
    this.work = new AbortController();
    await (this.listing = Promise.allSettled([this.listing, this.parsing]));
  }

  /** Makes the next catch-up read everything again. */
  async forget(): Promise<void> {
    await this.stop();
    this.adoptStored();
    this.records.clear();
    this.list = { commits: [] };
    this.listedFor = this.builtIndex = undefined;
  }

  /** Takes over what another process has stored since: its work, and a depth that the user chose there. */
  private adoptStored(): StoredHistory | undefined {
    const stamp = historyStamp(this.home.cacheFolder);
    if (stamp === this.stored.stamp) return undefined;
    const stored = loadHistory(this.home.cacheFolder, this.home.root);
    if (stored && stored.depth !== this.stored.depth) this.depth = stored.depth;
    this.stored = { stamp, depth: stored?.depth };
    for (const [id, record] of stored?.records ?? []) {
      const own = this.records.get(id);
      if (!own || (!own.symbols && !this.parsing)) this.records.set(id, record);
    }
    this.builtIndex = undefined;
    return stored;
  }

  private async readCommits(signal: AbortSignal): Promise<Git> {
    this.adoptStored();
    const git = await Git.open(this.home.root, signal);
    const head = await git.findCommit("HEAD", signal);
    const mailmap = join(git.folder, git.prefix.replace(/[^/]+/g, ".."), ".mailmap");
    const listedFor = [head, this.depth, statSync(mailmap, { throwIfNoEntry: false })?.mtimeMs].join();
    // A shallow clone can be deepened without moving HEAD.
    if (listedFor === this.listedFor && this.list.cutBy !== "shallow") return git;
    const list = head === undefined ? { commits: [] } : await listCommits(git, head, { depth: this.depth }, signal);
    await readFileChanges(git, list.commits, this.records, { signal, onProgress: (progress) => this.report(progress) });
    this.listedFor = listedFor;
    const isSame = head === this.head && JSON.stringify(list) === JSON.stringify(this.list);
    if (isSame && this.depth === this.stored.depth) return git;
    [this.list, this.head, this.readAt, this.builtIndex] = [list, head, new Date().toISOString(), undefined];
    this.dropOldRecords();
    this.save();
    return git;
  }

  private async readSymbols(git: Git, signal: AbortSignal): Promise<void> {
    const records = this.unparsedRecords();
    let [done, savedDone, savedAt] = [0, 0, Date.now()];
    try {
      await readSymbolChanges(git, records, signal, () => {
        this.builtIndex = undefined;
        this.report({ phase: "Reading history", done: ++done, total: records.length });
        if (Date.now() - savedAt < SAVE_INTERVAL_MS) return;
        this.save();
        [savedDone, savedAt] = [done, Date.now()];
      });
    } finally {
      if (done > savedDone) this.save();
    }
  }

  private report(progress: Progress): void {
    for (const listener of this.progressListeners) listener(progress);
  }

  /** Other branches may come back, so as many records again as the depth are kept for them. */
  private dropOldRecords(): void {
    const listed = new Set(this.list.commits.map(({ id }) => id));
    const others = [...this.records.keys()].filter((id) => !listed.has(id));
    for (const id of others.slice(0, -this.depth)) this.records.delete(id);
  }

  private save(): void {
    const { root, cacheFolder } = this.home;
    const { list, depth, head } = this;
    try {
      saveHistory(cacheFolder, root, { ...list, depth, head, readAt: this.readAt!, records: [...this.records] });
      this.stored = { stamp: historyStamp(cacheFolder), depth };
    } catch (error) {
      if (this.hasReportedSaveFailure) return;
      this.hasReportedSaveFailure = true;
      this.home.notify(
        `History could not be saved in ${cacheFolder}: ${explainFileError(error)}. It will be read again next time.`,
      );
    }
  }
}
