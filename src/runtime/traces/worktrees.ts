/** A new worktree starts with the traces of its repository, which are keyed by hashes and so are true wherever the code is. */
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { twinsInOtherWorktrees } from "../../indexing/worktrees";
import { copyFolder } from "../../platform/copy-folder";
import { claimStore, storeFoldersFor } from "../../platform/store-folders";
import { TRACES_FOLDER, type TraceLocation } from "./trace-folder";
import { SOURCES_FOLDER } from "./traced-sources";

/** Copies them once. From then on each worktree has its own, as their branches part. */
export function adoptTraces({ root, dataFolder }: TraceLocation): void {
  const own = join(dataFolder, TRACES_FOLDER);
  if (existsSync(own) || storeFoldersFor(root).dataFolder !== dataFolder) return;
  const partial = `${own}-${process.pid}`;
  try {
    const stores = twinsInOtherWorktrees(root).map((other) => storeFoldersFor(other).dataFolder);
    const donor = stores.find((store) => existsSync(join(store, TRACES_FOLDER)));
    if (!donor) return;
    claimStore(dataFolder, root);
    if (existsSync(join(donor, SOURCES_FOLDER))) {
      copyFolder(join(donor, SOURCES_FOLDER), join(dataFolder, SOURCES_FOLDER));
    }
    copyFolder(join(donor, TRACES_FOLDER), partial);
    renameSync(partial, own);
  } catch {
    // Another process was first, or there is no room. The worktree then has no trace, and its answers say so.
    rmSync(partial, { recursive: true, force: true });
  }
}
