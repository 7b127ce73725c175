import { unwatchFile, watchFile } from "node:fs";
import { resolve } from "node:path";
import { followHistory } from "../history/project-history";
import { ingestHistory } from "../history/status";
import type { Project } from "../graph/project";
import { CallweaveError } from "../model/errors";
import { Git } from "../platform/git";
import type { QueryContext } from "./protocol";

const POLL_MS = 1000;
/** One of these is written whenever HEAD moves. They are polled, because they may lie outside the workspace. */
const SIGNS_OF_A_MOVE = ["HEAD", "logs/HEAD", "index"];

/** Reads history in the background, and again after each commit, pull, rebase or branch switch. */
class HistoryKeeper {
  private readonly stopFollowing: () => Promise<void>;
  private watched: string[] = [];
  private looking = Promise.resolve();
  private isStopped = false;
  /** Empty in a repository without commits, null without a repository, and undefined before the first look. */
  private head: string | null | undefined;

  constructor(
    private readonly project: Project,
    private readonly announceChange: () => void,
  ) {
    this.stopFollowing = followHistory(project);
  }

  /** A folder can become a repository at any time. */
  findRepository(): void {
    if (this.watched.length === 0) this.look();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.looking;
    for (const path of this.watched) unwatchFile(path, this.look);
    await this.stopFollowing();
  }

  private readonly look = (): void => {
    this.looking = this.looking.then(() => this.compareHead()).catch(reportBug);
  };

  private async compareHead(): Promise<void> {
    const git = await Git.find(this.project.root);
    if (git && this.watched.length === 0) await this.watch(git);
    const [previous, head] = [this.head, git ? ((await git.findCommit("HEAD")) ?? "") : null];
    if (head === previous || this.isStopped) return;
    this.head = head;
    if (previous !== undefined) this.announceChange();
    if (!head) return;
    ingestHistory(this.project, { sinceLast: true }).then(({ read }) => read > 0 && this.announceChange(), reportBug);
  }

  private async watch(git: Git): Promise<void> {
    const paths = await git.text("rev-parse", { options: SIGNS_OF_A_MOVE.flatMap((name) => ["--git-path", name]) });
    this.watched = paths.split("\n", SIGNS_OF_A_MOVE.length).map((path) => resolve(git.folder, path));
    for (const path of this.watched) watchFile(path, { interval: POLL_MS, persistent: false }, this.look);
  }
}

/** A failure of git is told to whoever next asks about history. */
function reportBug(error: unknown): void {
  if (!(error instanceof CallweaveError)) console.error(error);
}

let keeper: HistoryKeeper | undefined;

export function keepHistory({ project, announceChange }: QueryContext): void {
  (keeper ??= new HistoryKeeper(project, announceChange)).findRepository();
}

export async function stopHistory(): Promise<void> {
  const old = keeper;
  keeper = undefined;
  await old?.stop();
}
