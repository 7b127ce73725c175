/** One pull request, through GitHub's REST API. A write counts only when GitHub answers with what it has made. */
import { CallweaveError } from "../../model/errors";
import { type GitHub, type GitHubAccess, githubClient, GitHubError } from "./client";

/** A write is not tried again after a server's error, since it may have been made. */
const ONCE = { request: { retries: 0 } };

export interface InlineComment {
  path: string;
  body: string;
  line: number;
  side: "RIGHT";
  start_line?: number;
  start_side?: "RIGHT";
}

export interface Posted {
  id: number;
  body: string;
}

export interface PostedComment extends Posted {
  path: string;
  /** Its first and last line today. Left out once a push has changed those lines. */
  lines?: [number, number];
}

export class PullRequest {
  private readonly github: GitHub;
  private readonly repository: { owner: string; repo: string };
  private readonly place: { owner: string; repo: string; pull_number: number };

  /** @param repository `owner/name` */
  constructor(repository: string, number: number, access: GitHubAccess) {
    const [, owner, repo] = /^([\w-]+)\/(?!\.+$)([\w.-]+)$/.exec(repository) ?? [];
    if (!owner || !repo)
      throw new CallweaveError(
        "INVALID_ARGUMENT",
        `${JSON.stringify(repository)} is no repository. Give --repo OWNER/NAME.`,
      );
    this.repository = { owner, repo };
    this.place = { owner, repo, pull_number: number };
    this.github = githubClient(access);
  }

  async commits(): Promise<{ base: string; head: string }> {
    const { data } = await this.github.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", this.place);
    if (!data?.base?.sha || !data.head?.sha)
      throw new GitHubError("What came from GitHub is no pull request. Check GITHUB_API_URL, and any proxy.");
    return { base: data.base.sha, head: data.head.sha };
  }

  /** For each file, the first and last line of each hunk: only those can take a comment. */
  async hunks(): Promise<Map<string, [number, number][]>> {
    const paged = { ...this.place, per_page: 100 };
    const files = await this.github.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/files", paged);
    const hunksIn = (patch = ""): [number, number][] =>
      [...patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].map(([, start, count = 1]) => [
        Number(start),
        Number(start) + Number(count) - 1,
      ]);
    return new Map(files.map(({ filename, patch }) => [filename, hunksIn(patch)]));
  }

  /** What this token has posted. Anyone can copy a marker, so the author counts too. */
  async own(): Promise<{ reviews: Posted[]; comments: PostedComment[] }> {
    const paged = { ...this.place, per_page: 100 };
    const login = await this.login();
    const isOwn = ({ user }: { user: { login: string; type: string } | null }): boolean =>
      login ? user?.login === login : user?.type === "Bot";
    const reviews = await this.github.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", paged);
    const comments = await this.github.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", paged);
    return {
      reviews: reviews.filter(isOwn).map(({ id, body }) => ({ id: Number(id), body })),
      comments: comments
        .filter((comment) => isOwn(comment) && !comment.in_reply_to_id)
        .map(({ id, body, path, line, start_line: first }) => ({
          ...{ id: Number(id), body, path },
          lines: line ? [first ?? line, line] : undefined,
        })),
    };
  }

  /** Like each write, it returns the address of what was made. */
  async createReview(commit: string, body: string, comments: InlineComment[]): Promise<string> {
    const review = { ...this.place, ...ONCE, commit_id: commit, body, comments, event: "COMMENT" as const };
    return confirmed(await this.github.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", review));
  }

  async updateReview(id: number, body: string): Promise<string> {
    const route = "PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}";
    return confirmed(await this.github.request(route, { ...this.place, review_id: id, body }));
  }

  async addComment(commit: string, comment: InlineComment): Promise<string> {
    const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments";
    return confirmed(await this.github.request(route, { ...this.place, ...ONCE, commit_id: commit, ...comment }));
  }

  async updateComment({ id, body }: Posted): Promise<string> {
    const route = "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}";
    return confirmed(await this.github.request(route, { ...this.repository, comment_id: id, body }));
  }

  /** The token of a workflow or an app may not ask who it is. Any other failure would make us repeat ourselves. */
  private async login(): Promise<string | undefined> {
    try {
      return (await this.github.request("GET /user")).data.login;
    } catch (error) {
      const isRefused = error instanceof GitHubError && [401, 403, 404].includes(error.status ?? 0);
      if (isRefused && !/rate limit/i.test(error.message)) return undefined;
      throw error;
    }
  }
}

function confirmed({ data }: { data?: { id?: unknown; html_url?: string; state?: string } }): string {
  if (data?.id === undefined)
    throw new GitHubError("GitHub did not confirm the post: its answer names nothing that was made. Check any proxy.");
  if (data.state === "PENDING") throw new GitHubError("GitHub left the review pending, where nobody else sees it.");
  return data.html_url ?? "";
}
