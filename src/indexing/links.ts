import { realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathWithin } from "../platform/project-root";

export type LinkTarget =
  | { leads: "nowhere" }
  | { leads: "outside"; isFolder: boolean }
  /** `path` is from the root, and has no link in it. */
  | { leads: "inside"; isFolder: boolean; path: string };

export function targetOf(root: string, link: string): LinkTarget {
  try {
    const real = realpathSync.native(join(root, link));
    const [path, isFolder] = [pathWithin(root, real), statSync(real).isDirectory()];
    return path === undefined ? { leads: "outside", isFolder } : { leads: "inside", isFolder, path };
  } catch {
    return { leads: "nowhere" };
  }
}
