/** The project's text that is no source: configuration, prose, styles, data. Only its lines are searched. */
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Project } from "../../graph/project";
import { Exclusions } from "../../indexing/exclusions";
import { measureText } from "../../indexing/measure-text";
import { TrackedFiles } from "../../indexing/tracked-files";
import { throwIfCancelled } from "../../model/errors";
import type { GraphSymbol } from "../../model/graph";
import type { TaskOptions } from "../../model/progress";
import { readWorkingFile } from "../../platform/working-file";
import { LineIndex } from "./line-index";

/** Known by their ending, so that they need not be read. */
const BINARY =
  /\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|eot|mp[34]|ogg|wav|webm|pdf|zip|gz|jar|mo|wasm|so|dll|exe)$/i;
/** All the texts are held in memory. The smallest come first, since the largest are data. */
const MAX_TOTAL_BYTES = 64 * 1024 * 1024;
const SLICE_MS = 50;
/** A second write within this time may leave the file's size and time as they were. */
const FRESH_MS = 2000;

const known = new WeakMap<Project, OtherTexts>();

export async function otherTextsOf(project: Project, task: TaskOptions = {}): Promise<OtherTexts> {
  const texts = textsFor(project);
  await texts.catchUp(task);
  return texts;
}

/** The text of a file that is searched and is not in the graph. */
export function otherTextOf(project: Project, path: string): string | undefined {
  return textsFor(project).paths().includes(path) ? readText(project, path) : undefined;
}

function textsFor(project: Project): OtherTexts {
  if (!known.has(project)) {
    known.set(project, new OtherTexts(project));
    project.onceIdle(() => known.delete(project));
  }
  return known.get(project)!;
}

function readText({ root, config }: Project, path: string): string | undefined {
  const { limits } = config.config;
  const text = readWorkingFile(root, path);
  return text !== undefined && text.length <= limits.max_file_bytes && !measureText(text, limits).problem
    ? text
    : undefined;
}

class OtherTexts {
  readonly lines = new LineIndex();
  /** The files that are not searched for their size. */
  tooLarge: string[] = [];
  private readonly stamps = new Map<string, string>();
  private readonly tracked = new Map<string, TrackedFiles>();

  constructor(private readonly project: Project) {}

  /** What git tracks, and what the scan found beside the source. */
  paths(): string[] {
    const { root, graph, unread, config } = this.project;
    const tracked = ["", ...this.project.nestedCheckouts().map((folder) => `${folder}/`)].flatMap((prefix) => {
      if (!this.tracked.has(prefix)) this.tracked.set(prefix, new TrackedFiles(root, prefix));
      this.tracked.get(prefix)!.catchUp();
      return this.tracked.get(prefix)!.all();
    });
    const exclusions = new Exclusions(config.config.project.exclude);
    const isExcluded = (path: string): boolean =>
      path !== "." && (exclusions.exclude(path) || isExcluded(posix.dirname(path)));
    return [...new Set([...tracked, ...unread.files().map(({ path }) => path)])].filter(
      (path) => !BINARY.test(path) && (graph.file(path)?.status ?? "skipped") === "skipped" && !isExcluded(path),
    );
  }

  async catchUp({ signal }: TaskOptions): Promise<void> {
    const { limits } = this.project.config.config;
    const files = this.paths()
      .flatMap((path) => this.statOf(path) ?? [])
      .sort((a, b) => a.size - b.size);
    let total = 0;
    const fitting = files.filter(({ size }) => size <= limits.max_file_bytes && (total += size) <= MAX_TOTAL_BYTES);
    this.tooLarge = files.slice(fitting.length).map(({ path }) => path);
    const stamps = new Map(fitting.map(({ path, stamp }) => [path, `${stamp} ${limits.max_line_length}`]));
    const outdated = [...this.stamps].flatMap(([path, stamp]) => (stamps.get(path) === stamp ? [] : path));
    this.lines.remove(outdated);
    for (const path of outdated) this.stamps.delete(path);
    let pause = performance.now() + SLICE_MS;
    for (const [path, stamp] of stamps) {
      if (this.stamps.has(path)) continue;
      const text = readText(this.project, path);
      if (text !== undefined) this.lines.add({ path, isTest: false, text, symbols: [wholeFile(path)] });
      this.stamps.set(path, stamp);
      if (performance.now() < pause) continue;
      await nextTurn();
      throwIfCancelled(signal);
      pause = performance.now() + SLICE_MS;
    }
  }

  private statOf(path: string): { path: string; size: number; stamp: string } | undefined {
    try {
      const stats = lstatSync(join(this.project.root, path));
      const isFresh = Date.now() - stats.mtimeMs < FRESH_MS;
      return stats.isFile()
        ? { path, size: stats.size, stamp: `${stats.size} ${isFresh ? performance.now() : stats.mtimeMs}` }
        : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Stands where a line of source has its symbol. It is not in the graph. */
function wholeFile(path: string): GraphSymbol {
  const place = { line: 0, column: 0, startLine: 1, endLine: 1 };
  return {
    id: path,
    name: posix.basename(path),
    qualifiedName: "",
    kind: "module",
    file: path,
    ...place,
    isTest: false,
    hash: "",
  };
}
