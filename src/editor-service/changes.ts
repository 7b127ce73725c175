import { compareChanges } from "../changes/comparison";
import { selectTests } from "../changes/selection/select-tests";
import { Git } from "../platform/git";
import type { QueryContext } from "./protocol";

const MOST_BRANCHES = 500;

export interface AffectedTests {
  pytestArguments: string[];
  /** Test files in other languages, which Callweave does not run. */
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
  const { tests, pytestArguments } = await compareChanges(project, { base, signal }, selectTests);
  return { pytestArguments, otherFiles: tests.flatMap(({ language, id }) => (language === "python" ? [] : id)) };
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
