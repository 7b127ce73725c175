/** One pull request, through GitHub's REST API. */
import { CallweaveError, messageOf } from "../../model/errors";
import { shortened } from "../../model/wording";
import { httpUrl } from "../../platform/http/http";
import { clients, fetchFor, withoutSecret } from "../clients";

const MOST_WAITS = 2;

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

export class GitHubError extends CallweaveError {
  constructor(
    message: string,
    readonly status: number | undefined,
  ) {
    super("ENVIRONMENT", message);
  }
}

export class PullRequest {
  private readonly github: InstanceType<ReturnType<typeof clients>["Octokit"]>;
  private readonly place: { owner: string; repo: string; pull_number: number };

  /** @param repository `owner/name` */
  constructor(
    repository: string,
    number: number,
    private readonly token: string | undefined,
    api = "https://api.github.com",
  ) {
    const [, owner, repo] = /^([\w-]+)\/(?!\.+$)([\w.-]+)$/.exec(repository) ?? [];
    if (!owner || !repo)
      throw new CallweaveError(
        "INVALID_ARGUMENT",
        `${JSON.stringify(repository)} is no repository. Give --repo OWNER/NAME.`,
      );
    const url = httpUrl(api, "GITHUB_API_URL");
    const waitsAgain = (_seconds: number, _request: unknown, _client: unknown, waits: number): boolean =>
      waits < MOST_WAITS;
    const silent = (): void => undefined;
    this.place = { owner, repo, pull_number: number };
    this.github = new (clients().Octokit)({
      auth: token,
      baseUrl: url.href.replace(/\/$/, ""),
      request: { fetch: fetchFor(url) },
      throttle: { onRateLimit: waitsAgain, onSecondaryRateLimit: waitsAgain },
      log: { debug: silent, info: silent, warn: silent, error: silent },
    });
  }

  async commits(): Promise<{ base: string; head: string }> {
    const { data } = await this.explained(
      this.github.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", this.place),
    );
    return { base: data.base.sha, head: data.head.sha };
  }

  /** For each file, the first and last line of each hunk: only those can take a comment. */
  async hunks(): Promise<Map<string, [number, number][]>> {
    const files = await this.explained(
      this.github.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/files", { ...this.place, per_page: 100 }),
    );
    const hunksIn = (patch = ""): [number, number][] =>
      [...patch.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].map(([, start, count = 1]) => [
        Number(start),
        Number(start) + Number(count) - 1,
      ]);
    return new Map(files.map(({ filename, patch }) => [filename, hunksIn(patch)]));
  }

  /** What this token has posted. Anyone can copy a marker, so the author counts too. */
  async own(): Promise<{ reviews: Posted[]; comments: Posted[] }> {
    const paged = { ...this.place, per_page: 100 };
    // The token of a workflow or an app may not ask who it is.
    const login = await this.github.request("GET /user").then(
      ({ data }) => data.login,
      () => undefined,
    );
    const isOwn = ({ user }: { user: { login: string; type: string } | null }): boolean =>
      login ? user?.login === login : user?.type === "Bot";
    const reviews = await this.explained(
      this.github.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", paged),
    );
    const comments = await this.explained(
      this.github.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", paged),
    );
    const posted = ({ id, body }: { id: number | bigint; body: string }): Posted => ({ id: Number(id), body });
    return { reviews: reviews.filter(isOwn).map(posted), comments: comments.filter(isOwn).map(posted) };
  }

  /** A write is not tried again after a server's error, since it may have been made. */
  async createReview(commit: string, body: string, comments: InlineComment[]): Promise<void> {
    const review = {
      ...this.place,
      commit_id: commit,
      body,
      comments,
      event: "COMMENT" as const,
      request: { retries: 0 },
    };
    await this.explained(this.github.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", review));
  }

  async updateReview(id: number, body: string): Promise<void> {
    await this.explained(
      this.github.request("PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}", {
        ...this.place,
        review_id: id,
        body,
      }),
    );
  }

  async addComment(commit: string, comment: InlineComment): Promise<void> {
    await this.explained(
      this.github.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/comments", {
        ...this.place,
        commit_id: commit,
        ...comment,
        request: { retries: 0 },
      }),
    );
  }

  private async explained<T>(request: Promise<T>): Promise<T> {
    try {
      return await request;
    } catch (error) {
      const { status } = error as { status?: number };
      const fix =
        status === 404
          ? " Check --repo and --pr, and that GITHUB_TOKEN may read the repository."
          : status === 401 || status === 403
            ? " GITHUB_TOKEN must be valid, and allowed to write pull requests."
            : "";
      throw new GitHubError(
        `GitHub answered: ${shortened(withoutSecret(messageOf(error), this.token), 300)}.${fix}`,
        status,
      );
    }
  }
}
