/**
 * Copies of the files that runs loaded, named by hash, so that test selection can tell exactly what changed since. They
 * are kept apart from the traces, which hold no source and may be shared. Without them, selection is only wider.
 */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hashSource } from "../../indexing/changes";
import type { TracedProject } from "../traced-project";
import type { Run } from "./records";

/** A copy goes when it is this old and the newest run did not see it. */
const LIFETIME_MS = 90 * 24 * 60 * 60 * 1000;

function folderOf(dataFolder: string): string {
  return join(dataFolder, "traced-sources-v1");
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

export function readTracedSource(dataFolder: string, hash: string): string | undefined {
  try {
    // An imported trace may name anything as a hash.
    const text = /^[0-9a-f]+$/.test(hash) ? readFileSync(join(folderOf(dataFolder), hash), "utf8") : undefined;
    return text !== undefined && hashSource(text) === hash ? text : undefined;
  } catch {
    return undefined;
  }
}
