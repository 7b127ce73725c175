/**
 * A scan walks the project's own folders once, and sorts what it meets: source and manifests for the indexer, links
 * that imports may go through, and text that no extractor reads. What is the project's and is not indexed is kept for
 * answers to own up to. A link is never walked: its target is indexed under its own name.
 */
import { lstatSync, readFileSync, type Stats } from "node:fs";
import { posix, sep } from "node:path";
import { isManifest, languageOf } from "../languages/registry";
import { unreadTypeOf } from "../languages/unread";
import { explainFileError, isMissing } from "../platform/file-errors";
import { Exclusions } from "./exclusions";
import { hasForeignName, holdsCopies, liesInOutputName, shapesScan } from "./foreign-folders";
import { targetOf } from "./links";
import { type Folder, OwnFolders } from "./own-folders";
import { entryOf, stampedFile } from "./stamps";
import type { Listing, Source, SourceEntry } from "./source";
import { type LeftOut, sortedUnlessSame, type UnreadEntry } from "./unread-files";

export interface ScanOptions {
  /** Globs from the root. One that matches a folder leaves out all that is in it. */
  exclude: readonly string[];
  /** Left out, all. */
  languages?: readonly string[];
}

/** What a scan finds beside the indexer's entries. */
export interface Remainder {
  unread: readonly UnreadEntry[];
  leftOut: LeftOut["folders"];
  /** The folders below the root that start a checkout of their own, such as submodules. */
  checkouts: string[];
  /** Each link that stays in the root, with its target. */
  links: [string, string][];
}

interface Found extends Remainder {
  entries: SourceEntry[];
  unread: UnreadEntry[];
  now: number;
}

export class Scanner {
  /** The folders that scans went into, as of the last whole scan. */
  readonly entered = new Set<string>();
  /** As of the last scan. Undefined before the first. */
  remainder: Remainder | undefined;
  private readonly exclusions: Exclusions;
  private readonly folders: OwnFolders;
  private readonly base: string;

  constructor(
    private readonly root: string,
    readonly options: ScanOptions,
  ) {
    this.exclusions = new Exclusions(options.exclude);
    this.folders = new OwnFolders(root, this.exclusions);
    this.base = root.endsWith(sep) ? root : root + sep;
  }

  /** The globs that matched nothing since the last whole scan began. */
  get unmatchedGlobs(): string[] {
    return this.exclusions.unmatched;
  }

  /** @param paths Files and folders to look at. Left out, or when one bears on other files, all are looked at. */
  source(paths?: readonly string[]): Source {
    const bearsOnOthers = (path: string): boolean =>
      !path || shapesScan(posix.basename(path)) || liesInOutputName(path);
    const list = (): Listing =>
      this.list(this.folders.catchUpWithGit() || paths?.some(bearsOnOthers) ? undefined : paths);
    return { list, read: (path) => this.read(path) };
  }

  /** Whether a scan would go into the folder. */
  enters(path: string): boolean {
    try {
      let folder: Folder | "output" | undefined = this.folders.openRoot();
      for (const name of path.split("/").filter(Boolean)) {
        if (typeof folder === "object") folder = this.folders.enter(folder, name);
      }
      return typeof folder === "object";
    } catch {
      return false;
    }
  }

  /** Whether a scan would take the file if it were there. One that is not there comes from git, so it is tracked. */
  admits(path: string): boolean {
    const isAbsent = !this.statOf(path);
    let folder = this.folders.openRoot();
    for (const name of path.split("/").slice(0, -1)) {
      const exists = this.statOf(folder.prefix + name)?.isDirectory();
      const inner = this.folders.enter(folder, name, exists ? undefined : [], isAbsent);
      if (typeof inner !== "object") return false;
      folder = inner;
    }
    return this.isWanted(path) && (isAbsent ? !this.exclusions.exclude(path) : this.folders.holdsFile(folder, path));
  }

  private list(paths: readonly string[] | undefined): Listing {
    const covers = (path: string): boolean => !paths || paths.some((given) => isAtOrBelow(path, given));
    const leadsTo = (folder: string): boolean => !paths || paths.some((given) => isAtOrBelow(given, folder));
    const earlier = this.remainder;
    const isKept = (path: string): boolean => !covers(path);
    const found: Found = {
      entries: [],
      unread: earlier?.unread.filter(({ path }) => isKept(path)) ?? [],
      leftOut: earlier?.leftOut.filter(({ folder }) => isKept(folder)) ?? [],
      links: earlier?.links.filter(([link]) => isKept(link)) ?? [],
      checkouts: earlier?.checkouts.filter(isKept) ?? [],
      now: Date.now(),
    };
    const pending = [this.folders.openRoot()];
    if (!paths) {
      this.entered.clear();
      this.exclusions.startCounting();
    }
    for (let folder; (folder = pending.pop());) {
      for (const child of folder.children) {
        const path = folder.prefix + child.name;
        if (!covers(path) && !leadsTo(path)) continue;
        try {
          const type = this.folders.typeOf(folder, child);
          if (type === "file") this.takeFile(folder, path, found);
          if (type === "link") this.takeLink(folder, child.name, found);
          const inner = type === "folder" ? this.folders.enter(folder, child.name) : undefined;
          if (inner === "output") this.takeOutput(folder, path, found, covers);
          else if (inner) {
            pending.push(inner);
            this.entered.add(path);
            if (inner.tracked !== folder.tracked && covers(path)) found.checkouts.push(path);
          }
        } catch (error) {
          const misnamed = child.name.includes("\ufffd");
          const problem = misnamed ? "its name is not valid UTF-8" : `cannot be read: ${explainFileError(error)}`;
          if (misnamed || !isMissing(error)) found.entries.push({ path, size: 0, stamp: "", problem });
        }
      }
    }
    const { leftOut, checkouts } = found;
    const links = found.links.sort(([a], [b]) => (a < b ? -1 : 1));
    this.remainder = { unread: sortedUnlessSame(found.unread, earlier?.unread ?? []), leftOut, checkouts, links };
    return { entries: found.entries, covers, links: paths && !earlier ? undefined : links };
  }

  private takeFile(folder: Folder, path: string, found: Found): void {
    const [isWanted, language] = [this.isWanted(path), languageOf(path)];
    // Not all that a template means is known, so it is searched for names as well.
    const unread =
      language && language.role !== "template"
        ? !isWanted && { kind: "source" as const, language: language.id }
        : unreadTypeOf(path);
    if (!isWanted && !unread) return this.exclusions.count(path);
    if (!this.folders.holdsFile(folder, path)) return;
    const stats = isWanted ? lstatSync(this.base + path) : this.statOf(path);
    if (isWanted) found.entries.push(entryOf(path, stats!, found.now));
    if (unread && stats?.isFile()) found.unread.push({ ...unread, ...stampedFile(path, stats, found.now) });
  }

  /** A link that nobody would expect in the graph is passed over in silence. */
  private takeLink(folder: Folder, name: string, found: Found): void {
    const path = folder.prefix + name;
    if (this.exclusions.exclude(path) || hasForeignName(name)) return;
    const target = targetOf(this.root, path);
    const isFolder = target.leads !== "nowhere" && target.isFolder;
    const couldBeSource = isFolder || (languageOf(path) !== undefined && this.isWanted(path));
    if (!couldBeSource) return;
    if (target.leads === "inside") found.links.push([path, target.path]);
    if (isFolder && typeof this.folders.enter(folder, name, []) !== "object") return;
    if (!this.folders.holdsFile(folder, path) || (target.leads === "inside" && isFolder && this.enters(target.path)))
      return;
    const problem =
      target.leads === "inside"
        ? `a symbolic link to ${target.path}${isFolder ? ", which is left out" : ""}`
        : `a symbolic link that ${target.leads === "outside" ? "leaves the root" : "leads nowhere"}`;
    found.entries.push({ path, size: 0, stamp: "", problem });
  }

  /** Committed output would double every symbol, but people do write in `build`, so what git tracks there is listed. */
  private takeOutput(parent: Folder, folder: string, found: Found, covers: Listing["covers"]): void {
    const isSource = (path: string): boolean => languageOf(path) !== undefined && this.isWanted(path);
    const isExcluded = (path: string): boolean =>
      path !== folder && (this.exclusions.exclude(path) || isExcluded(posix.dirname(path)));
    const paths = parent.tracked.below(folder).filter((path) => isSource(path) && !isExcluded(path));
    if (paths.length > 0 && covers(folder)) found.leftOut.push({ folder, files: paths.length });
    if (holdsCopies(posix.basename(folder))) return;
    for (const path of paths.filter(covers)) {
      const stats = this.statOf(path);
      if (stats?.isFile())
        found.unread.push({ kind: "source", language: languageOf(path)!.id, ...stampedFile(path, stats, found.now) });
    }
  }

  private isWanted(path: string): boolean {
    const language = languageOf(path);
    return language ? (this.options.languages?.includes(language.id) ?? true) : isManifest(path);
  }

  private statOf(path: string): Stats | undefined {
    try {
      return lstatSync(this.base + path, { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }

  private read(path: string): Uint8Array | undefined {
    try {
      return readFileSync(this.base + path);
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }
}

function isAtOrBelow(path: string, ancestor: string): boolean {
  return path.startsWith(ancestor) && (path.length === ancestor.length || path[ancestor.length] === "/");
}
