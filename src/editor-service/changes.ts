import { compareChanges } from "../changes/comparison";
import { selectTests } from "../changes/selection/select-tests";
import { Git } from "../platform/git";
import { TRACED_FAMILIES } from "../runners/registry";
import type { QueryContext } from "./protocol";

const MOST_BRANCHES = 500;

export interface AffectedTests {
  /** Ids and files for the runners that can be traced. */
  tests: string[];
  /** Test files in other languages, which the editor does not run. */
  otherFiles: string[];
}

export interface Branch {
  name: string;
  /** Of its newest commit. */
  subject: string;
}

export async function affectedTests(
  { project, signal }: QueryContext,
  base: string | undefined,
): Promise<AffectedTests> {
  const { argumentsByFamily } = await compareChanges(project, { base, signal }, selectTests);
  const those = (isTraced: boolean): string[] =>
    Object.entries(argumentsByFamily).flatMap(([family, ids]) => (TRACED_FAMILIES.has(family) === isTraced ? ids : []));
  return { tests: those(true), otherFiles: those(false) };
}

/** Local and remote branches other than the current one, those with the latest commits first. */
export async function branches({ project, signal }: QueryContext): Promise<Branch[]> {
  const git = await Git.open(project.root, signal);
  const format = "--format=%(HEAD)%00%(symref)%00%(refname:short)%00%(subject)";
  const options = [format, "--sort=-committerdate", `--count=${MOST_BRANCHES}`, "refs/heads", "refs/remotes"];
  return (await git.text("for-each-ref", { options, signal })).split("\n").flatMap((line) => {
    const [mark, alias, name, subject = ""] = line.split("\0");
    return name && mark !== "*" && !alias ? { name, subject } : [];
  });
}

/** Fails, and says why, unless the revision names a commit. */
export async function checkRevision({ project, signal }: QueryContext, revision: string): Promise<void> {
  await (await Git.open(project.root, signal)).resolveCommit(revision, signal);
}
