/** The files beside the source that decide how tests end: configuration, locks and data. */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { foldersAround } from "../runners/project-files";
import { RUNNERS } from "../runners/registry";
import type { Suite } from "../runners/runner";

/** Of a file that was written while the tests ran. */
export const UNKNOWN_HASH = "unknown";
/** A larger file is judged by its size and date. */
const MAX_HASHED_BYTES = 32 * 1024 * 1024;
const TOOL_LEFTOVERS = /^(__pycache__|\.pytest_cache|\.coverage.*|\.DS_Store)$/;

/** Those from the root down to the suite and beside the known ones, and the known ones whatever their names. */
export function configurationFiles(root: string, { runner, folder }: Suite, known: readonly string[]): string[] {
  const folders = new Set([...foldersAround([folder]), "requirements", ...known.map((path) => posix.dirname(path))]);
  const found = [...folders].flatMap((each) => namesIn(join(root, each)).map((name) => posix.join(each, name)));
  return [...new Set([...known, ...found.filter((path) => RUNNERS[runner].isConfiguration(path))])].sort();
}

/** Empty for what is missing. A folder's hash is of the names in it. Line endings make no difference. */
export function hashInputFile(root: string, path: string): string {
  const hash = createHash("sha256");
  try {
    const status = statSync(join(root, path));
    if (status.isDirectory()) hash.update(namesIn(join(root, path)).join("/"));
    else if (!status.isFile()) return "";
    else if (status.size > MAX_HASHED_BYTES) hash.update(`${status.size} ${status.mtimeMs}`);
    else {
      const bytes = readFileSync(join(root, path));
      hash.update(bytes.includes(0) ? bytes : Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
    }
  } catch {
    return "";
  }
  return hash.digest("hex").slice(0, 16);
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !TOOL_LEFTOVERS.test(name))
      .sort();
  } catch {
    return [];
  }
}
