import { statSync } from "node:fs";
import { join } from "node:path";
import { trackedPaths } from "../platform/git";
import { gitFolderAround } from "./git-ignore";

/** What git tracks below one folder. Git is asked when first needed, and again once it has rewritten its index. */
export class TrackedFiles {
  /** From the root, in order. */
  private paths: string[] | undefined;
  private stamp: string;

  /** @param prefix The folder's path from the root with its `/`, or empty. */
  constructor(
    private readonly root: string,
    private readonly prefix: string,
  ) {
    this.stamp = this.stampNow();
  }

  /** Returns whether an earlier answer may have changed. */
  catchUp(): boolean {
    const stamp = this.stampNow();
    if (stamp === this.stamp) return false;
    const wasAsked = this.paths !== undefined;
    [this.stamp, this.paths] = [stamp, undefined];
    return wasAsked;
  }

  /** A file, or a submodule. */
  has(path: string): boolean {
    const wanted = path.normalize();
    return this.all()[this.placeOf(wanted)] === wanted;
  }

  below(folder: string): string[] {
    // `0` is the character after `/`.
    return this.all().slice(this.placeOf(`${folder.normalize()}/`), this.placeOf(`${folder.normalize()}0`));
  }

  all(): string[] {
    // On macOS git composes accents that the disk keeps apart.
    const list = (): string[] =>
      trackedPaths(join(this.root, this.prefix)).map((path) => (this.prefix + path).normalize());
    return (this.paths ??= this.stamp === "" ? [] : list().sort());
  }

  /** Of the first path that is not before this one. */
  private placeOf(path: string): number {
    const paths = this.all();
    let [low, high] = [0, paths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (paths[middle]! < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Empty where there is no index, and so nothing is tracked. */
  private stampNow(): string {
    const gitFolder = gitFolderAround(join(this.root, this.prefix));
    try {
      const stats = gitFolder === undefined ? undefined : statSync(join(gitFolder, "index"));
      return stats?.isFile() ? `${stats.size} ${stats.mtimeMs} ${stats.ino}` : "";
    } catch {
      return "";
    }
  }
}
