import { CallweaveError } from "../../model/errors";
import { compareText } from "../../model/collections";
import { Git, GitFailedError } from "../../platform/git";
import type { Project } from "../../graph/project";
import type { ChangeSet } from "./change-set";
import { changesInCheckout } from "./in-checkout";

/** The working tree against a revision, with staged, unstaged and untracked files. The default is `HEAD`. */
export async function changesSinceRevision(
  project: Project,
  revision?: string,
  signal?: AbortSignal,
): Promise<ChangeSet> {
  const { root } = project;
  const git = revision === undefined ? await Git.find(root, signal) : await Git.open(root, signal);
  if (!git) return withoutGit(project);
  const base = await baseCommit(git, revision ?? "HEAD", signal);
  const { files, warnings } = await changesInCheckout(git, base, project.nestedCheckouts(), signal);
  return { files: files.sort((a, b) => compareText(a.path, b.path)), base, warnings };
}

function withoutGit(project: Project): ChangeSet {
  const cause = `${project.root} is not in a git repository, or git is missing`;
  if (project.runtime.summary()) {
    return { files: [], warnings: [`${cause}, so only what changed since the trace is considered.`] };
  }
  const fix = "Give change_impact a diff, or run `callweave trace` to have something to compare with.";
  throw new CallweaveError("ENVIRONMENT", `${cause}. ${fix}`);
}

/** Where the current branch left the revision, so that what happened there since is not taken for a change here. */
async function baseCommit(git: Git, revision: string, signal?: AbortSignal): Promise<string | undefined> {
  if (revision === "HEAD") return git.findCommit(revision, signal);
  const commit = await git.resolveCommit(revision, signal);
  try {
    return (await git.text("merge-base", { revisions: [commit, "HEAD"], signal })).trim();
  } catch (error) {
    // The two share no history, or a shallow clone does not hold it.
    if (error instanceof GitFailedError) return commit;
    throw error;
  }
}
