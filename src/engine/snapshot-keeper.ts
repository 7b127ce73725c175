import { Indexer } from "../indexing/indexer";
import type { ParserPool } from "../indexing/parser-pool";
import { explainFileError } from "../platform/file-errors";
import { claimStore } from "../platform/store-folders";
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

  load(pool: ParserPool): Indexer {
    const { bytes, problem } = readSnapshot(this.folder);
    if (problem)
      this.notify(`The saved graph ${snapshotPath(this.folder)} ${problem}, so it is rebuilt from the source.`);
    if (problem) this.markBehind();
    return new Indexer(pool, bytes);
  }

  /** The saved file is wrong even if the graph stays empty. */
  markBehind(): void {
    this.savedWrites = -1;
  }

  isBehind(indexer: Indexer): boolean {
    return indexer.writes !== this.savedWrites;
  }

  save(indexer: Indexer): void {
    if (!this.isBehind(indexer)) return;
    const bytes = indexer.export();
    try {
      claimStore(this.folder, this.root);
      writeSnapshot(this.folder, bytes);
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
