import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { CallweaveError, messageOf } from "../../model/errors";
import { TEMPORARY_SUFFIX, writeAtomically } from "../../platform/atomic-write";
import { explainFileError, isMissing } from "../../platform/file-errors";
import { claimStore } from "../../platform/store-folders";
import { compactRuns } from "./compact";
import type { Run } from "./records";
import { decodeTrace, encodeTrace, NewerTraceError } from "./trace-file";

export const TRACES_FOLDER = "traces";
const SUFFIX = ".trace";
/** Every face reads them all at its start, while merging them costs the one run that tips the count. */
const MAX_FILES = 5;
/** A temporary file of this age has no writer any more. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

export interface TraceLocation {
  readonly root: string;
  readonly dataFolder: string;
  notify(message: string): void;
}

/** The trace files of one root. Each is written once, so processes share the folder without a lock. */
export class TraceFolder {
  private readonly path: string;
  private readonly loaded = new Map<string, Run[] | undefined>();

  constructor(private readonly location: TraceLocation) {
    this.path = join(location.dataFolder, TRACES_FOLDER);
  }

  names(): string[] {
    try {
      return readdirSync(this.path)
        .filter((name) => name.endsWith(SUFFIX))
        .sort();
    } catch (error) {
      if (!isMissing(error) && !this.loaded.has("")) {
        this.loaded.set("", undefined);
        this.location.notify(`Cannot read the traces in ${this.path}: ${explainFileError(error)}.`);
      }
      return [];
    }
  }

  /** The runs of each file that can be read. Files that were read before are not read again. */
  read(): Map<string, Run[]> {
    const names = this.names();
    for (const name of this.loaded.keys()) if (name !== "" && !names.includes(name)) this.loaded.delete(name);
    const files = new Map<string, Run[]>();
    for (const name of names) {
      if (!this.loaded.has(name)) this.loaded.set(name, this.readFile(name));
      const runs = this.loaded.get(name);
      if (runs) files.set(name, runs);
    }
    // Another process may have merged the files meanwhile. It writes the new one before it removes the old.
    return files.size < names.length && this.names().some((name) => !names.includes(name)) ? this.read() : files;
  }

  add(runs: readonly Run[]): void {
    try {
      claimStore(this.location.dataFolder, this.location.root);
      if (this.names().length < MAX_FILES) return this.write(runs);
      const files = this.read();
      this.write(compactRuns([...runs, ...[...files.values()].flat()]));
      for (const name of [...files.keys(), ...this.abandoned()]) removeIfFree(join(this.path, name));
    } catch (error) {
      const advice = "Make room there, or choose another folder with --store.";
      throw new CallweaveError(
        "ENVIRONMENT",
        `Cannot save the trace in ${this.path}: ${explainFileError(error)}. ${advice}`,
      );
    }
  }

  /** What killed writers left. */
  private abandoned(): string[] {
    const writtenAt = (name: string): number =>
      statSync(join(this.path, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    return readdirSync(this.path).filter(
      (name) => name.endsWith(TEMPORARY_SUFFIX) && Date.now() - writtenAt(name) > ABANDONED_AFTER_MS,
    );
  }

  private write(runs: readonly Run[]): void {
    writeAtomically(join(this.path, `${Date.now()}-${randomBytes(4).toString("hex")}${SUFFIX}`), encodeTrace(runs));
  }

  private readFile(name: string): Run[] | undefined {
    const path = join(this.path, name);
    let bytes: Buffer;
    try {
      bytes = readFileSync(path);
    } catch (error) {
      if (!isMissing(error)) this.location.notify(`Cannot read the trace ${path}: ${explainFileError(error)}.`);
      return undefined;
    }
    try {
      return decodeTrace(bytes);
    } catch (error) {
      this.location.notify(
        error instanceof NewerTraceError
          ? `The trace ${path} was left alone: ${error.message}. Update Callweave to use it.`
          : `The trace ${path} is damaged (${messageOf(error)}) and ${setAside(path)}. Trace again to restore what it held.`,
      );
      return undefined;
    }
  }
}

function removeIfFree(path: string): void {
  try {
    rmSync(path, { force: true, maxRetries: 3 });
  } catch {
    // On Windows another program may hold it open. The merged file has its runs, and the next merge tries again.
  }
}

function setAside(path: string): string {
  try {
    renameSync(path, `${path}.damaged`);
    return "was set aside";
  } catch {
    return "was passed over";
  }
}
