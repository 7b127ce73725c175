import type { Indexer } from "../indexing/indexer";
import { explainFileError } from "../platform/file-errors";
import { claimStore } from "../platform/store-folders";
import { timed } from "../platform/timings";
import type { SavedGraph } from "../store/saved-graph";
import { readSnapshot, snapshotPath, writeSnapshot } from "../store/snapshot";

/** Loads and saves one root's snapshot. It is only a cache, so no failure here is more than a notice. */
export class SnapshotKeeper {
  private savedWrites = 0;
  private lastFailure: string | undefined;

  constructor(
    private readonly root: string,
    private readonly folder: string,
    private readonly notify: (message: string) => void,
  ) {}

  /**
   * The saved graph, unless there is none to use.
   * @param relatedFolders Where a graph of nearly the same files may be, which is quicker to update than a new one is to make.
   */
  load(relatedFolders: () => string[]): SavedGraph | undefined {
    const { graph, problem } = readSnapshot(this.folder);
    if (!problem) return graph ?? this.borrowFrom(relatedFolders());
    this.notify(`The saved graph ${snapshotPath(this.folder)} ${problem}, so it is rebuilt from the source.`);
    // Even a graph that stays empty must replace it.
    this.savedWrites = -1;
    return undefined;
  }

  save(indexer: Indexer): void {
    if (indexer.writes !== this.savedWrites) timed("save", () => this.write(indexer));
  }

  private borrowFrom(folders: readonly string[]): SavedGraph | undefined {
    for (const folder of folders) {
      const { graph } = readSnapshot(folder);
      if (!graph) continue;
      this.savedWrites = -1;
      return graph;
    }
    return undefined;
  }

  private write(indexer: Indexer): void {
    const graph = indexer.export();
    try {
      claimStore(this.folder, this.root);
      writeSnapshot(this.folder, graph);
      this.savedWrites = indexer.writes;
      this.lastFailure = undefined;
    } catch (error) {
      const failure = explainFileError(error);
      if (failure === this.lastFailure) return;
      this.lastFailure = failure;
      this.notify(
        `The graph cannot be saved in ${this.folder}: ${failure}. Answers are still right, but the next start is ` +
          "slower. --store or CALLWEAVE_STORE chooses another folder.",
      );
    }
  }
}
