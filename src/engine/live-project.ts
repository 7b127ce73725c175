import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../graph/project";
import { loadConfig, type LoadedConfig } from "../config/load-config";
import type { Remainder, Scanner } from "../indexing/scanner";
import { withSkippedSource } from "../indexing/skipped-source";
import { type LeftOut, UnreadFiles } from "../indexing/unread-files";
import { compareText } from "../model/collections";
import { CallweaveError } from "../model/errors";
import { sourceTextOf } from "../languages/source-text";
import { explainFileError, isMissing } from "../platform/file-errors";
import { pathWithin } from "../platform/project-root";
import type { StoreFolders } from "../platform/store-folders";
import type { Observations } from "../runtime/observations";
import { TraceIndex } from "../runtime/trace-index";
import type { GraphReader } from "../store/graph-reader";

/** An engine's root, as the analyses see it. */
export class LiveProject implements Project {
  readonly dataFolder: string;
  readonly cacheFolder: string;
  config: LoadedConfig;
  readonly unread: UnreadFiles;
  private traces: TraceIndex | undefined;
  private readonly releases: (() => void)[] = [];

  constructor(
    readonly root: string,
    folders: StoreFolders,
    readonly graph: GraphReader,
    readonly notify: Project["notify"],
    readonly withFiles: Project["withFiles"],
    private readonly scanner: () => Scanner,
  ) {
    ({ dataFolder: this.dataFolder, cacheFolder: this.cacheFolder } = folders);
    this.config = loadConfig(root);
    const read = (file: string): string | undefined => {
      try {
        return this.readInside(file);
      } catch {
        return undefined;
      }
    };
    this.unread = new UnreadFiles(
      withSkippedSource(root, graph, () => this.remainder.unread),
      read,
      () => this.config.config.limits,
    );
  }

  get runtime(): Observations {
    return this.traceIndex;
  }

  readonly readSource = (file: string): string => {
    const known = this.graph.file(file);
    if (!known) throw new CallweaveError("FILE_NOT_FOUND", `${file} is not an indexed file.`);
    if (known.status === "skipped")
      throw new CallweaveError("FILE_NOT_FOUND", `${file} was skipped: ${known.problem}.`);
    try {
      return this.readInside(file);
    } catch (error) {
      const code = isMissing(error) ? "FILE_NOT_FOUND" : "PERMISSION_DENIED";
      throw new CallweaveError(code, `${file} cannot be read: ${explainFileError(error)}.`);
    }
  };

  leftOut(): LeftOut {
    const folders = this.remainder.leftOut.toSorted((a, b) => compareText(a.folder, b.folder));
    const { exclude } = this.config.config.project;
    const {
      unmatchedGlobs,
      options: { languages },
    } = this.scanner();
    return { folders, unmatchedGlobs: unmatchedGlobs.filter((glob) => exclude.includes(glob)), languages };
  }

  nestedCheckouts(): readonly string[] {
    return this.remainder.checkouts;
  }

  /** Returns whether it changed. An unchanged one stays the same object, so it can key a cache. */
  reloadConfig(): boolean {
    const config = loadConfig(this.root);
    const changed = JSON.stringify(config) !== JSON.stringify(this.config);
    if (changed) this.config = config;
    else this.config.lineOf = config.lineOf;
    return changed;
  }

  /** Returns whether they changed. */
  reloadTraces(): boolean {
    return this.traceIndex.refresh();
  }

  onceIdle(release: () => void): void {
    this.releases.push(release);
  }

  /** Lets go of all that can be read or worked out again. */
  release(): void {
    this.traces = undefined;
    this.unread.release();
    for (const release of this.releases.splice(0)) release();
  }

  private readInside(file: string): string {
    // It may have been replaced by a link since it was listed.
    const real = realpathSync.native(join(this.root, file));
    if (pathWithin(this.root, real) === undefined) throw new Error("it leads out of the project");
    return sourceTextOf(file, readFileSync(real)).text;
  }

  private get remainder(): Remainder {
    const scanner = this.scanner();
    if (!scanner.remainder) scanner.source().list();
    return scanner.remainder!;
  }

  private get traceIndex(): TraceIndex {
    const { root, dataFolder, graph, readSource, notify } = this;
    return (this.traces ??= new TraceIndex({ root, dataFolder, graph, readSource, notify }));
  }
}
