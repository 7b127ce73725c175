/**
 * Copies of the files that runs loaded, named by hash, so that test selection can tell exactly what changed since. They
 * are kept apart from the traces, which are read at every start. Without them, selection is only wider.
 */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashSource } from "../../indexing/changes";
import type { TracedProject } from "../traced-project";
import type { Run } from "./records";

/** A copy goes when it is this old and the newest run did not see it. */
const LIFETIME_MS = 90 * 24 * 60 * 60 * 1000;

export const SOURCES_FOLDER = "traced-sources-v1";

function folderOf(dataFolder: string): string {
  return join(dataFolder, SOURCES_FOLDER);
}

export function keepTracedSources(project: TracedProject, { sources }: Run): void {
  const folder = folderOf(project.dataFolder);
  try {
    mkdirSync(folder, { recursive: true });
    const unseen = new Set(readdirSync(folder));
    // A file has weights when it was loaded and is still as it was then.
    for (const { path, hash, weights } of sources) {
      if (!unseen.delete(hash) && weights) writeFileSync(join(folder, hash), project.readSource(path));
    }
    for (const name of unseen) {
      if (Date.now() - statSync(join(folder, name)).mtimeMs > LIFETIME_MS) rmSync(join(folder, name));
    }
  } catch {
    // The trace is stored, and is whole without them.
  }
}

/** The copies that there are of the files that the runs loaded. */
export function tracedSourcesOf(dataFolder: string, runs: readonly Run[]): string[] {
  const hashes = new Set(runs.flatMap(({ sources }) => sources.flatMap(({ hash, weights }) => (weights ? hash : []))));
  return [...hashes].flatMap((hash) => readTracedSource(dataFolder, hash) ?? []);
}

export function addTracedSources(dataFolder: string, texts: readonly string[]): void {
  try {
    mkdirSync(folderOf(dataFolder), { recursive: true });
    for (const text of texts) writeFileSync(join(folderOf(dataFolder), hashSource(text)), text);
  } catch {
    // The trace is stored, and is whole without them.
  }
}

export function readTracedSource(dataFolder: string, hash: string): string | undefined {
  try {
    // An imported trace may name anything as a hash.
    const text = /^[0-9a-f]+$/.test(hash) ? readFileSync(join(folderOf(dataFolder), hash), "utf8") : undefined;
    return text !== undefined && hashSource(text) === hash ? text : undefined;
  } catch {
    return undefined;
  }
}
