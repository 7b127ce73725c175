import { type Dirent, lstatSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, posix, sep } from "node:path";
import picomatch from "picomatch";
import { isManifest, languageOf } from "../languages/registry";
import { CallweaveError } from "../model/errors";
import { explainFileError, isMissing } from "../platform/file-errors";
import { pathWithin } from "../platform/project-root";
import {
  hasForeignMarker,
  hasForeignName,
  isBuildOutput,
  liesInOutputName,
  shapesScan,
  startsPackage,
} from "./foreign-folders";
import { IgnoreFiles, type IgnoreRules, isLinkedWorktree, verdictOf, withFolderTakenBack } from "./git-ignore";
import type { Listing, Source, SourceEntry } from "./source";

export interface ScanOptions {
  /** Globs from the root. One that matches a folder leaves out all that is in it. */
  exclude: readonly string[];
  /** Left out, all. */
  languages?: readonly string[];
}

interface Folder {
  /** Its path with the `/`, or empty for the root. */
  prefix: string;
  children: Dirent[];
  rules: IgnoreRules;
  startsPackage: boolean;
}

/** A file written again within one tick of the file system's clock keeps its times, so such times prove nothing. */
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2100;

/** Decides which files under a root are the project's own. It follows no symbolic link. */
export class Scanner {
  /** The folders that scans went into, as of the last whole scan. */
  readonly entered = new Set<string>();
  private readonly ignoreFiles: IgnoreFiles;
  private readonly isExcluded: (path: string) => boolean;
  private readonly base: string;

  constructor(
    private readonly root: string,
    private readonly options: ScanOptions,
  ) {
    this.ignoreFiles = new IgnoreFiles(root);
    const globs = options.exclude.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).filter(Boolean);
    this.isExcluded = globs.length > 0 ? picomatch(globs, { dot: true }) : () => false;
    this.base = root.endsWith(sep) ? root : root + sep;
  }

  /** @param paths Files and folders to look at. Left out, or when one bears on other files, all are looked at. */
  source(paths?: readonly string[]): Source {
    const bearsOnOthers = (path: string): boolean =>
      !path || shapesScan(posix.basename(path)) || liesInOutputName(path);
    return { list: () => this.list(paths?.some(bearsOnOthers) ? undefined : paths), read: (path) => this.read(path) };
  }

  /** Whether a scan would go into the folder. */
  enters(folder: string): boolean {
    try {
      return this.folderAt(folder) !== undefined;
    } catch {
      return false;
    }
  }

  /** Whether a scan would take the file if it were there. */
  admits(path: string): boolean {
    let folder: Folder | undefined = this.openRoot();
    for (const name of path.split("/").slice(0, -1)) {
      const exists = folder.children.some((child) => child.name === name && child.isDirectory());
      folder = this.enter(folder, name, exists ? undefined : []);
      if (!folder) return false;
    }
    return this.takesFile(folder, path);
  }

  private list(paths: readonly string[] | undefined): Listing {
    const covers = (path: string): boolean => !paths || paths.some((given) => isAtOrBelow(path, given));
    const leadsTo = (folder: string): boolean => !paths || paths.some((given) => isAtOrBelow(given, folder));
    const entries: SourceEntry[] = [];
    const now = Date.now();
    const pending = [this.openRoot()];
    if (!paths) this.entered.clear();
    for (let folder; (folder = pending.pop());) {
      for (const child of folder.children) {
        const path = folder.prefix + child.name;
        if (!covers(path) && !leadsTo(path)) continue;
        try {
          if (child.isDirectory()) {
            const inner = this.enter(folder, child.name);
            if (!inner) continue;
            pending.push(inner);
            this.entered.add(path);
          } else if (child.isSymbolicLink()) {
            const problem = this.problemOfLink(folder, child.name);
            if (problem) entries.push({ path, size: 0, stamp: "", problem });
          } else if (this.takesFile(folder, path)) {
            entries.push(entryOf(path, lstatSync(this.base + path), now));
          }
        } catch (error) {
          const misnamed = child.name.includes("\ufffd");
          const problem = misnamed ? "its name is not valid UTF-8" : `cannot be read: ${explainFileError(error)}`;
          if (misnamed || !isMissing(error)) entries.push({ path, size: 0, stamp: "", problem });
        }
      }
    }
    return { entries, covers };
  }

  private read(path: string): Uint8Array | undefined {
    try {
      return readFileSync(this.base + path);
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }

  private openRoot(): Folder {
    let children: Dirent[];
    try {
      children = readdirSync(this.root, { withFileTypes: true });
    } catch (error) {
      const code = isMissing(error) ? "SOURCE_NOT_FOUND" : "PERMISSION_DENIED";
      throw new CallweaveError(code, `Cannot read ${this.root}: ${explainFileError(error)}.`);
    }
    const names = new Set(children.map((child) => child.name));
    const rules = this.ignoreFiles.inFolder("", this.ignoreFiles.aboveRoot(), (name) => names.has(name));
    return { prefix: "", children, rules, startsPackage: true };
  }

  private folderAt(path: string): Folder | undefined {
    let folder: Folder | undefined = this.openRoot();
    for (const name of path.split("/").filter(Boolean)) folder &&= this.enter(folder, name);
    return folder;
  }

  private enter(parent: Folder, name: string, children?: Dirent[]): Folder | undefined {
    const path = parent.prefix + name;
    const prefix = `${path}/`;
    if (hasForeignName(name) || this.isExcluded(path)) return undefined;
    const ignored = verdictOf(parent.rules, prefix);
    if (ignored) return undefined;
    children ??= readdirSync(this.base + path, { withFileTypes: true });
    const names = new Set(children.map((child) => child.name));
    if (hasForeignMarker(names) || (names.has(".git") && isLinkedWorktree(join(this.root, path)))) return undefined;
    if (ignored === undefined && parent.startsPackage && isBuildOutput(name, names)) return undefined;
    const outer = ignored === false ? withFolderTakenBack(parent.rules, prefix) : parent.rules;
    const rules = this.ignoreFiles.inFolder(prefix, outer, (file) => names.has(file));
    return { prefix, children, rules, startsPackage: startsPackage(names) };
  }

  private takesFile(folder: Folder, path: string): boolean {
    const language = languageOf(path);
    const wanted = language ? (this.options.languages?.includes(language.id) ?? true) : isManifest(path);
    return wanted && !this.isExcluded(path) && !verdictOf(folder.rules, path);
  }

  /** Undefined for a link that nobody would expect in the graph. */
  private problemOfLink(folder: Folder, name: string): string | undefined {
    const path = folder.prefix + name;
    const isSource = languageOf(path) !== undefined && this.takesFile(folder, path);
    let target: string;
    try {
      target = realpathSync.native(this.base + path);
    } catch {
      return isSource ? "a symbolic link that leads nowhere" : undefined;
    }
    const within = pathWithin(this.root, target);
    if (within !== undefined) return isSource ? `a symbolic link to ${within}` : undefined;
    const hidesSource = isSource || (statSync(target).isDirectory() && this.enter(folder, name, []) !== undefined);
    return hidesSource && !verdictOf(folder.rules, path) ? "a symbolic link that leaves the root" : undefined;
  }
}

function isAtOrBelow(path: string, ancestor: string): boolean {
  return path.startsWith(ancestor) && (path.length === ancestor.length || path[ancestor.length] === "/");
}

function entryOf(path: string, stats: Stats, now: number): SourceEntry {
  if (!stats.isFile()) return { path, size: 0, stamp: "", problem: "not a regular file" };
  const { size, mtimeMs, ctimeMs, ino } = stats;
  const isFresh = (time: number): boolean => Math.abs(now - time) < (time % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS);
  return { path, size, stamp: isFresh(mtimeMs) || isFresh(ctimeMs) ? "" : `${size} ${mtimeMs} ${ctimeMs} ${ino}` };
}
