import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import envPaths from "env-paths";
import { writeAtomically } from "./atomic-write";
import { leaveSnap } from "./snap-store";

const RECORD_NAME = "root.json";
const RECORD_VERSION = 1;

export interface StoreFolders {
  /** For what cannot be rebuilt cheaply. The same from the editor, an MCP server and the CLI. */
  dataFolder: string;
  /** For what can be rebuilt. */
  cacheFolder: string;
}

/** What decides where the user's folders are. MCP clients start a server without them. */
export const STORE_VARIABLES = ["XDG_DATA_HOME", "XDG_CACHE_HOME"];

/** VS Code's snap points some variables into a folder of its own revision, and notes what the user had. */
export function usersOwnVariable(name: string): string | undefined {
  const value = process.env[name];
  return value?.includes("/snap/") ? (process.env[`${name}_VSCODE_SNAP_ORIG`] ?? value) : value;
}

/** The variables that another process needs to find the same folders. */
export function storeEnvironment(): Record<string, string> {
  const values = STORE_VARIABLES.map((name) => [name, usersOwnVariable(name)]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

/** Callweave's folders for this user. Each root's store is a folder in their `roots`. */
export function userFolders(): { data: string; cache: string } {
  const { data, cache } = envPaths("callweave", { suffix: "" });
  const own = usersOwnVariable("XDG_DATA_HOME");
  if (own === process.env.XDG_DATA_HOME) return { data, cache };
  return { data: join(own || join(homedir(), ".local", "share"), "callweave"), cache };
}

/**
 * Where a root's files are kept. Nothing is created, unless files are moved out of a snap.
 * @param root A real path.
 */
export function storeFoldersFor(root: string, options: { store?: string; snapshotFolder?: string } = {}): StoreFolders {
  const store = options.store || process.env.CALLWEAVE_STORE;
  if (store) return { dataFolder: resolve(store), cacheFolder: resolve(store) };
  const { data, cache } = userFolders();
  const key = keyOf(root);
  const [usual, own] = [envPaths("callweave", { suffix: "" }).data, data].map((folder) =>
    join(folder, "roots", key),
  ) as [string, string];
  return {
    dataFolder: usual === own ? own : leaveSnap(usual, own),
    cacheFolder: options.snapshotFolder ?? join(cache, "roots", key),
  };
}

/** A name that people can recognise, and a hash that tells two checkouts apart. */
function keyOf(root: string): string {
  const name = basename(root)
    .replace(/[^\w-]+/g, "_")
    .slice(0, 40);
  return `${name}-${createHash("sha256").update(root).digest("hex").slice(0, 16)}`;
}

/** The root that a store's folder was last written for. */
export function rootOfStore(folder: string): string | undefined {
  try {
    const { version, root } = JSON.parse(readFileSync(join(folder, RECORD_NAME), "utf8")) as Record<string, unknown>;
    return version === RECORD_VERSION && typeof root === "string" ? root : undefined;
  } catch {
    return undefined;
  }
}

/** Makes a store's folder and notes whose it is. Call it before writing there. */
export function claimStore(folder: string, root: string): void {
  if (rootOfStore(folder) === root) return;
  writeAtomically(join(folder, RECORD_NAME), JSON.stringify({ version: RECORD_VERSION, root }), { durable: false });
}
