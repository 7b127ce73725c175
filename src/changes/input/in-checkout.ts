import { join } from "node:path";
import { sourceTextOf } from "../../languages/source-text";
import { Git } from "../../platform/git";
import { bearsOnGraph, type ChangeSet, type FileChange, readWorkingFile } from "./change-set";

type Changes = Pick<ChangeSet, "files" | "warnings">;

/** What tools leave in a project that does not ignore it. */
const LEFTOVERS = /(^|\/)(__pycache__|\.\w+_cache|node_modules|site-packages|\.?venv|\.tox|[^/]+\.egg-info)\//;
const SUBMODULE_MODE = "160000";

/**
 * A checkout's working tree against a commit, or against nothing. Git is never let into a submodule, where it would
 * follow the submodule's own configuration: each is opened here, and compared with the commit that the base records.
 * @param nested The checkouts inside it, at any depth. All paths are from git's folder.
 * @param shownAs What stands before those paths in a warning.
 */
export async function changesInCheckout(
  git: Git,
  base: string | undefined,
  nested: readonly string[],
  signal?: AbortSignal,
  shownAs = "",
): Promise<Changes> {
  const { byPath, submodules } = await listChanges(git, base, signal);
  const inner = nested.filter((path) => !nested.some((other) => path.startsWith(`${other}/`)));
  const warnings = [...submodules]
    .filter((path) => !inner.includes(path))
    .map(
      (path) =>
        `The submodule ${shownAs}${path} changed, but it is not indexed here, so what changed in it is not known.`,
    );
  const files = [...byPath.values()].filter(({ path }) => !inner.includes(path));
  await readSides(git, base, files, signal);

  for (const path of inner) {
    const checkout = await Git.find(join(git.folder, path), signal);
    if (!checkout) {
      warnings.push(`git cannot read the checkout in ${shownAs}${path}, so changes in it are not seen.`);
      continue;
    }
    // A stray `.git` that is no repository leaves its folder to the checkout around it.
    if (checkout.prefix !== "") continue;
    const recorded = base && (await recordedCommit(git, base, byPath.get(path)?.oldPath ?? path, signal));
    let innerBase = recorded && (await checkout.findCommit(recorded, signal));
    if (recorded && !innerBase) {
      warnings.push(
        `The submodule ${shownAs}${path} lacks the commit ${recorded.slice(0, 12)} that the base records, so only its ` +
          "uncommitted changes are seen. Run `git fetch` in it.",
      );
    }
    if (byPath.get(path)?.status !== "added") innerBase ??= await checkout.findCommit("HEAD", signal);
    const deeper = nested.flatMap((other) => (other.startsWith(`${path}/`) ? [other.slice(path.length + 1)] : []));
    const changes = await changesInCheckout(checkout, innerBase, deeper, signal, `${shownAs}${path}/`);
    for (const file of changes.files) {
      files.push({ ...file, path: `${path}/${file.path}`, oldPath: file.oldPath && `${path}/${file.oldPath}` });
    }
    warnings.push(...changes.warnings);
  }
  return { files, warnings };
}

async function listChanges(
  git: Git,
  base: string | undefined,
  signal?: AbortSignal,
): Promise<{ byPath: Map<string, FileChange>; submodules: Set<string> }> {
  const listed = ["-z", "--exclude-standard", "--others", ...(base ? [] : ["--cached"])];
  const [tracked, untracked] = await Promise.all([
    base ? git.text("diff", { options: ["--raw", "-z", "--relative"], revisions: [base], signal }) : "",
    git.text("ls-files", { options: listed, signal }),
  ]);
  const [byPath, submodules] = [new Map<string, FileChange>(), new Set<string>()];
  const fields = tracked.split("\0");
  for (let at = 0; at + 1 < fields.length;) {
    const [oldMode, newMode, , , score] = fields[at++]!.slice(1).split(" ");
    const letter = score![0];
    const oldPath = letter === "R" ? fields[at++] : undefined;
    const path = fields[at++]!;
    const status = letter === "A" ? "added" : letter === "D" ? "deleted" : letter === "R" ? "renamed" : "modified";
    byPath.set(path, { path, oldPath, status, applied: true });
    if (oldMode === SUBMODULE_MODE || newMode === SUBMODULE_MODE) submodules.add(path);
  }
  // A folder is listed whole only when it is another checkout, such as a worktree, which is no change to this one.
  for (const path of untracked.split("\0").filter((each) => each && !each.endsWith("/") && !LEFTOVERS.test(each))) {
    // A file that was only taken out of the index is listed both ways.
    byPath.set(path, { path, status: byPath.has(path) ? "modified" : "added", applied: true });
  }
  return { byPath, submodules };
}

async function readSides(git: Git, base: string | undefined, files: FileChange[], signal?: AbortSignal): Promise<void> {
  const sources = files.filter(({ path, oldPath }) => bearsOnGraph(path) || bearsOnGraph(oldPath ?? path));
  const existed = sources.filter(({ status }) => status !== "added");
  const names = existed.map(({ path, oldPath }) => `${base}:./${oldPath ?? path}`);
  let index = 0;
  for await (const blob of git.readBlobs(names, signal)) {
    const file = existed[index++]!;
    file.before = blob && sourceTextOf(file.oldPath ?? file.path, blob).text;
  }
  for (const file of sources) {
    if (file.status !== "deleted") file.after = readWorkingFile(git.folder, file.path);
    if (file.status !== "added" && file.before === undefined) file.problem = "git does not have its earlier content";
  }
}

async function recordedCommit(git: Git, base: string, path: string, signal?: AbortSignal): Promise<string | undefined> {
  const entry = await git.text("ls-tree", { options: ["-z"], revisions: [base], paths: [path], signal });
  return /^160000 commit (\w+)/.exec(entry)?.[1];
}
