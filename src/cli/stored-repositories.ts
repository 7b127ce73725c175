import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { clonesFolder, urlOfClone } from "../mcp/clones";
import { compareText, getOrCreate } from "../model/collections";
import { rootOfStore, userFolders } from "../platform/store-folders";

export interface StoredRepository {
  /** The project's folder. For a store that does not say whose it is, the store's own name. */
  root: string;
  /** Of a clone. */
  url?: string;
  /** The project's folder is gone. */
  missing: boolean;
  /** What can be rebuilt: the snapshot, the history, a clone. */
  cacheFolders: string[];
  /** Traces and embeddings. */
  dataFolders: string[];
}

function foldersIn(parent: string): string[] {
  if (!existsSync(parent)) return [];
  const entries = readdirSync(parent, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith(".")).map((entry) => entry.name);
}

/** The stores and clones in this user's folders. A folder that `--store` names is its owner's to keep or delete. */
export function storedRepositories(): StoredRepository[] {
  const found = new Map<string, StoredRepository>();
  const entryFor = (root: string): StoredRepository =>
    getOrCreate(found, root, () => ({ root, missing: !existsSync(root), cacheFolders: [], dataFolders: [] }));
  const [cache, data] = [join(userFolders().cache, "roots"), join(userFolders().data, "roots")];
  for (const key of new Set([...foldersIn(cache), ...foldersIn(data)])) {
    const entry = entryFor(rootOfStore(join(cache, key)) ?? rootOfStore(join(data, key)) ?? key);
    if (existsSync(join(cache, key))) entry.cacheFolders.push(join(cache, key));
    if (existsSync(join(data, key))) entry.dataFolders.push(join(data, key));
  }
  for (const name of foldersIn(clonesFolder())) {
    const clone = realpathSync.native(join(clonesFolder(), name));
    entryFor(clone).url = urlOfClone(clone);
    entryFor(clone).cacheFolders.push(clone);
  }
  return [...found.values()].sort((a, b) => compareText(a.root, b.root));
}

/** Links are not followed, and a file that vanishes meanwhile counts as empty. */
export function bytesUnder(paths: readonly string[]): number {
  return paths.reduce((sum, path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return (
      sum + (stats?.isDirectory() ? bytesUnder(readdirSync(path).map((name) => join(path, name))) : (stats?.size ?? 0))
    );
  }, 0);
}
