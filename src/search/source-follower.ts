import { setImmediate as nextTurn } from "node:timers/promises";
import { readableText } from "../languages/cells";
import { CallweaveError, throwIfCancelled } from "../model/errors";
import type { TaskOptions } from "../model/progress";
import type { SourceFile } from "./source-file";
import type { Project } from "../graph/project";

export interface SourceListener {
  /** A changed file is removed and then added. */
  remove(paths: string[]): void;
  add(file: SourceFile): void;
}

/** How long to work before letting other requests, and a cancellation, through. */
const SLICE_MS = 50;

/** Keeps something that is derived from the sources in step with the graph, a file at a time. */
export class SourceFollower {
  private revision: number | undefined;
  private readonly stamps = new Map<string, string>();

  constructor(
    private readonly project: Project,
    private readonly listener: SourceListener,
  ) {}

  async catchUp({ signal, onProgress }: TaskOptions = {}): Promise<void> {
    for (;;) {
      const progress = this.workUntil(performance.now() + SLICE_MS);
      if (!progress) return;
      onProgress?.({ phase: "Reading sources", ...progress });
      await nextTurn();
      throwIfCancelled(signal);
    }
  }

  /** Each slice starts from the graph as it is now, since it may have changed in the pause. Undefined when done. */
  private workUntil(deadline: number): { done: number; total: number } | undefined {
    const { graph } = this.project;
    if (this.revision === graph.revision) return undefined;
    const files = graph.files().filter(({ status }) => status !== "skipped");
    const stamps = new Map(files.map(({ path, hash, isTest }) => [path, `${hash}${isTest}`]));
    const outdated = [...this.stamps].filter(([path, stamp]) => stamps.get(path) !== stamp).map(([path]) => path);
    this.listener.remove(outdated);
    for (const path of outdated) this.stamps.delete(path);

    for (const { path, isTest } of files) {
      if (this.stamps.has(path)) continue;
      const text = this.read(path);
      this.listener.add({ path, isTest, text, symbols: graph.symbolsIn(path) });
      this.stamps.set(path, stamps.get(path)!);
      if (performance.now() > deadline) return { done: this.stamps.size, total: files.length };
    }
    this.revision = graph.revision;
    return undefined;
  }

  /** A file that went away since the last refresh leaves the graph at the next one. */
  private read(path: string): string {
    try {
      return readableText(path, this.project.readSource(path));
    } catch (error) {
      if (error instanceof CallweaveError) return "";
      throw error;
    }
  }
}
