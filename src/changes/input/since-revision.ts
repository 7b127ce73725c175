import { CallweaveError } from "../../model/errors";
import { compareText } from "../../model/collections";
import { decodeSource } from "../../platform/decode-source";
import { Git, GitFailedError } from "../../platform/git";
import type { Project } from "../../graph/project";
import { bearsOnGraph, type ChangeSet, type FileChange, readWorkingFile } from "./change-set";

/** What tools leave in a project that does not ignore it. */
const LEFTOVERS = /(^|\/)(__pycache__|\.\w+_cache|node_modules|site-packages|\.?venv|\.tox|[^/]+\.egg-info)\//;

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
  const listed = ["-z", "--exclude-standard", "--others", ...(base ? [] : ["--cached"])];
  const [tracked, untracked] = await Promise.all([
    base ? git.text("diff", { options: ["--name-status", "-z", "--relative"], revisions: [base], signal }) : "",
    git.text("ls-files", { options: listed, signal }),
  ]);
  const byPath = new Map(parseNameStatus(tracked).map((file) => [file.path, file]));
  for (const path of untracked.split("\0").filter((each) => each && !LEFTOVERS.test(each))) {
    // A file that was only taken out of the index is listed both ways.
    byPath.set(path, { path, status: byPath.has(path) ? "modified" : "added", applied: true });
  }
  const files = [...byPath.values()].sort((a, b) => compareText(a.path, b.path));

  const sources = files.filter(({ path, oldPath }) => bearsOnGraph(path) || bearsOnGraph(oldPath ?? path));
  const existed = sources.filter(({ status }) => status !== "added");
  const names = existed.map(({ path, oldPath }) => `${base}:./${oldPath ?? path}`);
  let index = 0;
  for await (const blob of git.readBlobs(names, signal)) existed[index++]!.before = blob && decodeSource(blob);
  for (const file of sources) {
    if (file.status !== "deleted") file.after = readWorkingFile(root, file.path);
    if (file.status !== "added" && file.before === undefined) file.problem = "git does not have its earlier content";
  }
  return { files, base, warnings: [] };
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

function parseNameStatus(output: string): FileChange[] {
  const fields = output.split("\0");
  const files: FileChange[] = [];
  for (let at = 0; at + 1 < fields.length;) {
    const letter = fields[at++]![0];
    const oldPath = letter === "R" ? fields[at++] : undefined;
    const status = letter === "A" ? "added" : letter === "D" ? "deleted" : letter === "R" ? "renamed" : "modified";
    files.push({ path: fields[at++]!, oldPath, status, applied: true });
  }
  return files;
}
