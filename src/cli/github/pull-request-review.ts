/** The command line's side of a pull request: checking the checkout, and posting or showing what would be posted. */
import { planPosting, type PullReview } from "../../assistant/github/plan-posting";
import { post } from "../../assistant/github/post-review";
import { PullRequest } from "../../assistant/github/pull-request";
import { readSavedReview } from "../../assistant/github/saved-review";
import { CallweaveError } from "../../model/errors";
import { counted } from "../../model/wording";
import { Git } from "../../platform/git";
import { notice, printJson, warn } from "../output";

export interface GitHubOptions {
  repo?: string;
  post?: boolean;
  head?: string;
}

export function openPullRequest(number: number, { repo, post }: GitHubOptions): PullRequest {
  const token = (process.env.GITHUB_TOKEN || process.env.GH_TOKEN)?.trim();
  if (!repo)
    throw new CallweaveError("INVALID_ARGUMENT", "A pull request needs --repo OWNER/NAME, or GITHUB_REPOSITORY.");
  if (post && !token)
    throw new CallweaveError("ENVIRONMENT", "--post needs a token in GITHUB_TOKEN that may write pull requests.");
  return new PullRequest(repo, number, { token, api: process.env.GITHUB_API_URL || undefined, onWait: notice });
}

/** The pull request's commits, once it is sure that the root holds its head and knows its base. */
export async function checkedOut(
  root: string,
  number: number,
  pull: PullRequest,
): Promise<{ base: string; head: string; prefix: string }> {
  const git = await Git.open(root);
  const { base, head } = await pull.commits();
  if (
    (await git.findCommit("HEAD")) !== head ||
    (await git.text("diff", { options: ["--name-only"], revisions: ["HEAD"] })) !== ""
  ) {
    const fix = `git fetch origin pull/${number}/head && git checkout FETCH_HEAD`;
    throw new CallweaveError(
      "ENVIRONMENT",
      `The working tree is not the pull request's head, ${head.slice(0, 12)}. In a clean checkout, run: ${fix}`,
    );
  }
  if (!(await git.findCommit(base)))
    throw new CallweaveError(
      "ENVIRONMENT",
      `The base, ${base.slice(0, 12)}, is not in this clone. Fetch it with its history; in a workflow, set fetch-depth: 0.`,
    );
  return { base, head, prefix: git.prefix };
}

/** Returns false, having done nothing, if the pull request has had another push: the lines would be wrong. */
export async function deliver(reviewed: PullReview, pull: PullRequest, options: GitHubOptions): Promise<boolean> {
  if ((await pull.commits()).head !== reviewed.head) return false;
  const plan = await planPosting(reviewed, pull);
  if (!options.post) {
    printJson(plan.posting);
    notice("Nothing was posted. Add --post to send this.");
    return true;
  }
  const { url, isUpdate, added, edited } = await post(plan, pull);
  const comments = `${counted(added, "new inline comment")}${edited > 0 ? ` and ${edited} updated` : ""}`;
  notice(`${isUpdate ? "Updated" : "Posted"} the review, with ${comments}. ${url}`.trim());
  return true;
}

export function movedOn({ head }: PullReview): string {
  return `Nothing was posted: the review is of ${head.slice(0, 12)}, which is not the pull request's head.`;
}

export async function deliverSaved(file: string, options: GitHubOptions): Promise<void> {
  const saved = readSavedReview(file);
  // The file names its pull request itself. This keeps a fork's run from writing on another's.
  if (options.head !== undefined && options.head !== saved.head)
    throw new CallweaveError("INVALID_ARGUMENT", `Nothing was posted: ${file} is no review of ${options.head}.`);
  // The later push has a run of its own.
  if (!(await deliver(saved, openPullRequest(saved.pull, options), options))) warn(movedOn(saved));
}
