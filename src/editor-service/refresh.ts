import { baselineFile } from "../architecture/checks/baseline";
import { stampOf } from "../runtime/file-stamp";
import type { QueryContext } from "./protocol";

export interface Refreshed {
  parsed: number;
  deleted: number;
  durationMs: number;
  /** The baseline is no part of the graph, but it decides which problems are shown. */
  baselineStamp: string;
}

export async function refresh(
  { engine, project, signal, onProgress }: QueryContext,
  paths?: string[],
): Promise<Refreshed> {
  const { parsed, deleted, durationMs } = await engine.refresh({ paths, signal, onProgress });
  return { parsed, deleted: deleted.length, durationMs, baselineStamp: stampOf(project.root, baselineFile(project)) };
}
