import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CallweaveError } from "../model/errors";
import { cloneShallow, GitFailedError } from "../platform/git";
import { realRoot } from "../platform/project-root";
import { userFolders } from "../platform/store-folders";

const RECORD = join(".git", "callweave.json");
const RECORD_VERSION = 1;

export function clonesFolder(): string {
  return join(userFolders().cache, "clones");
}

/** A URL with a scheme, or ssh's `user@host:path`. */
export function isGitUrl(source: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\/|^\w[\w.-]*@[\w.-]+:/i.test(source);
}

/** A token or password in a URL is used for the clone, and never shown or recorded by Callweave. */
function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^/\s]*@/gi, "$1");
}

/** Clones the newest commit into the cache and returns its real path. An earlier clone is replaced only on success. */
export async function cloneIntoCache(url: string, signal?: AbortSignal): Promise<string> {
  const shown = withoutCredentials(url);
  if (!/^((https?|ssh|git|file):\/\/|[^/]+@)/i.test(url)) {
    throw new CallweaveError("INVALID_SOURCE", `Cannot clone ${shown}. Give an https, http, ssh, git or file URL.`);
  }
  const address = shown.replace(/(\.git)?\/*$/, "");
  const name =
    address
      .split(/[/:]/)
      .at(-1)!
      .replace(/[^\w-]+/g, "_")
      .slice(0, 40) || "repository";
  const folder = join(clonesFolder(), `${name}-${createHash("sha256").update(address).digest("hex").slice(0, 8)}`);
  mkdirSync(clonesFolder(), { recursive: true });
  const scratch = mkdtempSync(join(clonesFolder(), ".cloning-"));
  try {
    const fresh = join(scratch, name);
    await cloneShallow(url, fresh, signal);
    writeFileSync(join(fresh, RECORD), JSON.stringify({ version: RECORD_VERSION, url: shown }));
    rmSync(folder, { recursive: true, force: true });
    renameSync(fresh, folder);
    return realRoot(folder);
  } catch (error) {
    if (!(error instanceof GitFailedError)) throw error;
    throw new CallweaveError("SOURCE_NOT_FOUND", withoutCredentials(`Cannot clone ${shown}. ${error.message}`));
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Where a folder of `clonesFolder` was cloned from. */
export function urlOfClone(folder: string): string | undefined {
  try {
    const { version, url } = JSON.parse(readFileSync(join(folder, RECORD), "utf8")) as Record<string, unknown>;
    return version === RECORD_VERSION && typeof url === "string" ? url : undefined;
  } catch {
    return undefined;
  }
}
