import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Project } from "../graph/project";
import { isTable } from "../config/settings";
import { getOrCreate } from "../model/collections";
import { CallweaveError } from "../model/errors";
import type { TaskOptions } from "../model/progress";
import { shortened } from "../model/wording";
import { pathWithin, realRoot } from "../platform/project-root";
import { failureEnvelope } from "../tools/envelope";
import { indexRepo } from "../tools/graph/index-repo";
import { runTool, toolNamed } from "../tools/run-tool";
import { withinSizeLimit } from "../tools/size-limit";
import type { Envelope } from "../tools/tool";
import { cloneIntoCache, clonesFolder, isGitUrl } from "./clones";
import { Session } from "./session";

export interface RepositoriesOptions {
  /** The workspace. The first root answers when a call names no `repo`. */
  roots: string[];
  /** The first root's store. The others get folders inside it. */
  store?: string;
  /** Where else folders may be opened. */
  allowedFolders: string[] | "any";
  /** For a server: how long a question waits for a first index. A command that asks once leaves it out. */
  waitMs?: number;
  onNotice?: (message: string) => void;
}

/** Sends each call to the root that its `repo` argument names, and opens further roots for `index_repo`. */
export class Repositories {
  private readonly roots: string[];
  private readonly sessions = new Map<string, Session>();

  constructor(private readonly options: RepositoriesOptions) {
    this.roots = options.roots.map(realRoot);
  }

  /** Indexes the first root before any question needs it. A failure is left for the first question to report. */
  warmUp(): void {
    if (this.roots[0] === undefined) return;
    this.sessionFor(this.roots[0])
      .engine()
      .catch(() => {});
  }

  /** It never rejects. */
  async callTool(name: string, args: unknown, task: TaskOptions = {}): Promise<Envelope> {
    const startedAt = performance.now();
    try {
      const { repo, ...others } = isTable(args) ? args : { repo: undefined };
      const rest = isTable(args) ? others : args;
      if (toolNamed(name) === indexRepo) {
        return await runTool(name, rest, {
          ...task,
          indexRepository: (source) => this.index(source, task),
          get project(): Project {
            throw new CallweaveError("INTERNAL", `${name} needs no project, and has none.`);
          },
        });
      }
      const { waitMs } = this.options;
      const engine = await this.sessionFor(this.rootNamed(repo)).engine(task, waitMs);
      return await engine.callTool(name, rest, { ...task, asIs: waitMs === undefined });
    } catch (error) {
      return withinSizeLimit(failureEnvelope(error, startedAt), undefined);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.values()].map((session) => session.close()));
  }

  private async index(source: string, task: TaskOptions): Promise<Project> {
    // A file URL reads this machine's disk as a path does, so it needs the same permission.
    if (/^file:/i.test(source)) this.permitted(pathOfFileUrl(source));
    if (isGitUrl(source)) task.onProgress?.({ phase: "Cloning" });
    const root = isGitUrl(source) ? await cloneIntoCache(source, task.signal) : this.permitted(source);
    const engine = await this.sessionFor(root).engine(task);
    await engine.refresh(task);
    return engine.project;
  }

  private rootNamed(repo: unknown): string {
    if (repo === undefined || repo === null || repo === "") {
      if (this.roots[0] !== undefined) return this.roots[0];
      const message =
        "The server was started outside any project. Add --root and the project's folder to its arguments.";
      throw new CallweaveError("GRAPH_NOT_FOUND", message);
    }
    if (typeof repo !== "string") throw new CallweaveError("INVALID_ARGUMENT", "repo must be a string.");
    const known = [...new Set([...this.roots, ...this.sessions.keys()])];
    const namesakes = known.filter((root) => basename(root) === repo);
    if (namesakes.length === 1) return namesakes[0]!;
    if (namesakes.length === 0 && existsSync(this.absolute(repo))) return this.permitted(repo);
    const problem = namesakes.length > 1 ? "names several roots" : "is not an indexed repository";
    const message = `"${shortened(repo, 200)}" ${problem}. Pass a root's path, or what index_repo returned.`;
    throw new CallweaveError("GRAPH_NOT_FOUND", message, { candidates: known });
  }

  private absolute(path: string): string {
    return resolve(this.options.allowedFolders === "any" ? "" : (this.roots[0] ?? ""), path);
  }

  /** The real path of a folder that may be opened. Links are followed first, so that none leads out of the workspace. */
  private permitted(path: string): string {
    const root = realRoot(this.absolute(path));
    const { allowedFolders } = this.options;
    if (allowedFolders === "any") return root;
    const allowed = [...this.roots, ...[...allowedFolders, clonesFolder()].filter(existsSync).map(realRoot)];
    if (allowed.some((folder) => pathWithin(folder, root) !== undefined)) return root;
    const message = `${root} is outside the workspace. Start the server with --allow-folder and that folder to permit it.`;
    throw new CallweaveError("PERMISSION_DENIED", message);
  }

  private sessionFor(root: string): Session {
    const { store = process.env.CALLWEAVE_STORE, waitMs, onNotice } = this.options;
    return getOrCreate(this.sessions, root, () => {
      const key = createHash("sha256").update(root).digest("hex").slice(0, 16);
      const ownStore = store && root !== this.roots[0] ? join(store, "repos", key) : store;
      return new Session({ root, store: ownStore, onNotice }, waitMs !== undefined);
    });
  }
}

function pathOfFileUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    throw new CallweaveError("INVALID_SOURCE", `${shortened(url, 200)} is not a valid file URL.`);
  }
}
