import { CallweaveError, messageOf, throwIfCancelled } from "../model/errors";
import type { TaskOptions } from "../model/progress";
import { timed, timedAsync } from "../platform/timings";
import { GraphStore } from "../store/graph-store";
import { ParkedBytes } from "../store/parked-bytes";
import { deserialise, type SavedGraph, serialise } from "../store/saved-graph";
import { StoreReader } from "../store/store-reader";
import { type Changes, type FileChanges, findChanges } from "./changes";
import type { Limits } from "./measure-text";
import type { ParserPool } from "./parser-pool";
import { ResolverHost } from "./resolver-host";
import type { Source } from "./source";
import { Update } from "./update";

export interface IndexSummary extends FileChanges {
  parsed: number;
  resolved: number;
}

interface Graph {
  store: GraphStore;
  host: ResolverHost;
}

/** With more files laid over the graph, going there and back costs more than a resolver of their own does. */
const MAX_FILES_BORROWING = 30;

type Work = Pick<IndexSummary, "parsed" | "resolved">;

/** One graph, and the updates that keep it equal to a source. Its owner makes one call at a time. */
export class Indexer {
  readonly reader = new StoreReader(() => this.graph.store);
  /** Counts the writes, so that the owner can tell whether a snapshot is behind. */
  writes = 0;
  /** Undefined while it is empty and nobody has asked for it. */
  private held: Graph | ParkedBytes | undefined;

  /**
   * `loadSqlite` must have finished.
   * @param rootName The root folder's own name, by which a package at the root is imported.
   * @param root Where to find what is installed.
   */
  constructor(
    private readonly pool: ParserPool,
    private readonly rootName: string,
    saved?: SavedGraph,
    private readonly root?: string,
  ) {
    if (saved) this.held = this.graphOn(new GraphStore(saved));
  }

  /** Whether the graph has no file at all. */
  get isEmpty(): boolean {
    const { files, manifests } = this.graph.store;
    return files.all().length === 0 && manifests.size === 0;
  }

  get isParked(): boolean {
    return this.held instanceof ParkedBytes;
  }

  pendingChanges(source: Source, limits: Limits): FileChanges {
    return findChanges(source, this.graph.store, limits, this.rootName).summary;
  }

  /** Readers see the graph as it was until this ends, and go on doing so if it is cancelled. */
  async update(source: Source, limits: Limits, task: TaskOptions = {}): Promise<IndexSummary> {
    return this.apply({ ...this.changesIn(source, limits, task), onDisk: this.graph.host.disk.outdated() }, task);
  }

  /** What another indexer can go on from. */
  export(): SavedGraph {
    this.graph.host.saveState();
    return this.graph.store.export();
  }

  /**
   * This graph with a source's files laid over it. The caller runs the result, and must `clear` what that gives. For a
   * few files this graph's resolver, which has inferred most of the answers already, does the work before this returns.
   */
  async overlay(source: Source, limits: Limits, task: TaskOptions): Promise<() => Promise<Indexer>> {
    const changes = this.changesIn(source, limits, task);
    const copy = timed("copy the graph", () => new Indexer(this.pool, this.rootName, this.export(), this.root));
    const layOver = async (host?: ResolverHost): Promise<Indexer> => {
      try {
        await copy.apply(changes, task, host);
        return copy;
      } catch (error) {
        copy.clear();
        throw error;
      }
    };
    const paths = [...changes.files.map(({ file }) => file.path), ...changes.manifests.keys(), ...changes.removed];
    if (paths.length === 0 || paths.length > MAX_FILES_BORROWING || this.isEmpty) return layOver;
    const { store, host } = this.graph;
    try {
      await layOver(host);
      await timedAsync("resolve", () => host.restore(paths));
    } catch (error) {
      copy.clear();
      // The store holds the resolver's state from before.
      this.held = this.graphOn(store);
      throw error;
    }
    return () => Promise.resolve(copy);
  }

  /** Moves the graph out of memory into the folder. The next use brings it back. It stays if it cannot go. */
  park(folder: string): void {
    this.reader.forgetAnswers();
    const parts = serialise(this.export());
    try {
      this.hold(new ParkedBytes(folder, parts));
    } catch {
      // The resolver is most of the memory, and can go all the same.
      this.held = this.graphOn(this.graph.store);
    }
  }

  /** Frees the graph, leaving an empty one. */
  clear(): void {
    this.hold(undefined);
    this.reader.graphChanged();
  }

  private get graph(): Graph {
    const { held } = this;
    if (held instanceof ParkedBytes) return (this.held = this.graphOn(new GraphStore(deserialise(held.take()))));
    return held ?? (this.held = this.emptyGraph());
  }

  private graphOn(store: GraphStore): Graph {
    return { store, host: new ResolverHost(store, this.root) };
  }

  private emptyGraph(): Graph {
    const store = new GraphStore();
    store.finishFilling();
    return this.graphOn(store);
  }

  private hold(next: Graph | ParkedBytes | undefined): void {
    if (this.held instanceof ParkedBytes) this.held.discard();
    else this.held?.store.database.close();
    this.held = next;
  }

  private changesIn(source: Source, limits: Limits, task: TaskOptions): Changes {
    throwIfCancelled(task.signal);
    return timed("find changes", () => findChanges(source, this.graph.store, limits, this.rootName));
  }

  private async apply(changes: Changes, task: TaskOptions, host = this.graph.host): Promise<IndexSummary> {
    const { store } = this.graph;
    for (const [path, stamp] of changes.restamped) store.restamp(path, stamp);
    this.writes += changes.restamped.size;
    if (changes.files.length + changes.manifests.size + changes.removed.length + (changes.onDisk?.length ?? 0) === 0) {
      return { ...changes.summary, parsed: 0, resolved: 0 };
    }
    const work = await (this.isEmpty ? this.fill(changes, task) : this.amend(changes, task, host));
    this.writes++;
    return { ...changes.summary, ...work };
  }

  /** The first index goes into a store that nobody reads yet, so it is written while the workers parse. */
  private async fill(changes: Changes, task: TaskOptions): Promise<Work> {
    const graph = this.graphOn(new GraphStore());
    try {
      const update = new Update(graph.store, changes, (write) => write());
      const parsed = await timedAsync("parse", () => update.parse(this.pool, task));
      const work = { parsed, resolved: await timedAsync("resolve", () => update.resolve(graph.host, task)) };
      graph.host.makeRoom();
      timed("store", () => graph.store.finishFilling());
      this.hold(graph);
      this.reader.graphChanged();
      return work;
    } catch (error) {
      graph.store.database.close();
      throw indexFailed(error);
    }
  }

  private async amend(changes: Changes, task: TaskOptions, host: ResolverHost): Promise<Work> {
    const { store } = this.graph;
    const writes: (() => void)[] = [];
    const update = new Update(store, changes, (write) => writes.push(write));
    const parsed = await timedAsync("parse", () => update.parse(this.pool, task));
    try {
      // The resolver cannot be wound back, so from here on the update is not cancelled.
      const resolved = await timedAsync("resolve", () => update.resolve(host, { onProgress: task.onProgress }));
      timed("store", () => store.inOneTransaction(() => writes.forEach((write) => write())));
      this.reader.graphChanged();
      return { parsed, resolved };
    } catch (error) {
      this.clear();
      throw indexFailed(error);
    }
  }
}

function indexFailed(cause: unknown): CallweaveError {
  if (cause instanceof CallweaveError) return cause;
  const error = new CallweaveError("INDEX_FAILED", `Indexing failed: ${messageOf(cause)}.`);
  return Object.assign(error, { cause });
}
