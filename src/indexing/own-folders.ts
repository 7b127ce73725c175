import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { CallweaveError } from "../model/errors";
import { getOrCreate } from "../model/collections";
import { explainFileError, isMissing } from "../platform/file-errors";
import type { Exclusions } from "./exclusions";
import { foreignMarkersIn, hasForeignName, isBuildOutput, startsPackage } from "./foreign-folders";
import { IgnoreFiles, type IgnoreRules, isLinkedWorktree, verdictOf, withFolderTakenBack } from "./git-ignore";
import { TrackedFiles } from "./tracked-files";

export interface Folder {
  /** Its path with the `/`, or empty for the root. */
  prefix: string;
  children: Dirent[];
  rules: IgnoreRules;
  startsPackage: boolean;
  /** Of the checkout that it belongs to. */
  tracked: TrackedFiles;
  /** Nothing in it is the project's but what git tracks. */
  onlyTracked: boolean;
}

/** Decides which folders and files under a root are the project's own. */
export class OwnFolders {
  private readonly ignoreFiles: IgnoreFiles;
  private readonly checkouts = new Map<string, TrackedFiles>();

  constructor(
    private readonly root: string,
    private readonly exclusions: Exclusions,
  ) {
    this.ignoreFiles = new IgnoreFiles(root);
  }

  /** Returns whether git may track other files than at the last look. */
  catchUpWithGit(): boolean {
    return [...this.checkouts.values()].filter((checkout) => checkout.catchUp()).length > 0;
  }

  openRoot(): Folder {
    let children: Dirent[];
    try {
      children = readdirSync(this.root, { withFileTypes: true });
    } catch (error) {
      const code = isMissing(error) ? "SOURCE_NOT_FOUND" : "PERMISSION_DENIED";
      throw new CallweaveError(code, `Cannot read ${this.root}: ${explainFileError(error)}.`);
    }
    const names = new Set(children.map((child) => child.name));
    const rules = this.ignoreFiles.inFolder("", this.ignoreFiles.aboveRoot(), (name) => names.has(name));
    return { prefix: "", children, rules, startsPackage: true, tracked: this.checkoutAt(""), onlyTracked: false };
  }

  /**
   * Undefined for a folder that is not the project's, and "output" for one that looks like a build's.
   * @param children Stands in for what is on the disk.
   * @param isTracked Takes it that git tracks something in it.
   */
  enter(parent: Folder, name: string, children?: Dirent[], isTracked = false): Folder | "output" | undefined {
    const path = parent.prefix + name;
    const prefix = `${path}/`;
    if (this.exclusions.exclude(path) || hasForeignName(name)) return undefined;
    const holdsTracked = (): boolean => isTracked || parent.tracked.has(path) || parent.tracked.below(path).length > 0;
    const ignored = parent.onlyTracked || verdictOf(parent.rules, prefix);
    if (ignored && !holdsTracked()) return undefined;
    children ??= readdirSync(join(this.root, path), { withFileTypes: true });
    const names = new Set(children.map((child) => child.name));
    const isCheckout = names.has(".git");
    if (isCheckout && isLinkedWorktree(join(this.root, path))) return undefined;
    // An environment or a build that was made among the sources must not hide them. One that was committed is foreign.
    const markers = foreignMarkersIn(names).map((marker) => prefix + marker);
    const isCommitted = (marker: string): boolean =>
      parent.tracked.has(marker) || parent.tracked.below(marker).length > 0;
    if (markers.length > 0 && (!holdsTracked() || markers.some(isCommitted))) return undefined;
    if (ignored !== false && parent.startsPackage && isBuildOutput(name, names)) return "output";
    const outer = ignored === false ? withFolderTakenBack(parent.rules, prefix) : parent.rules;
    return {
      prefix,
      children,
      rules: this.ignoreFiles.inFolder(prefix, outer, (file) => names.has(file)),
      startsPackage: startsPackage(names),
      tracked: isCheckout ? this.checkoutAt(prefix) : parent.tracked,
      onlyTracked: markers.length > 0 || (ignored === true && !isCheckout),
    };
  }

  /** As for git, no rule ignores a file that is tracked. */
  holdsFile(folder: Folder, path: string): boolean {
    if (this.exclusions.exclude(path)) return false;
    return !(folder.onlyTracked || verdictOf(folder.rules, path)) || folder.tracked.has(path);
  }

  /** Windows lists a cloud's placeholders, such as OneDrive's, as links. Only a closer look tells them apart. */
  typeOf(folder: Folder, child: Dirent): "folder" | "link" | "file" {
    const entry = child.isSymbolicLink() ? lstatSync(join(this.root, folder.prefix, child.name)) : child;
    return entry.isDirectory() ? "folder" : entry.isSymbolicLink() ? "link" : "file";
  }

  private checkoutAt(prefix: string): TrackedFiles {
    return getOrCreate(this.checkouts, prefix, () => new TrackedFiles(this.root, prefix));
  }
}
