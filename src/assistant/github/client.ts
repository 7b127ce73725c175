import { createRequire } from "node:module";
import { CallweaveError, messageOf } from "../../model/errors";
import { shortened } from "../../model/wording";
import { assetPath } from "../../platform/assets";
import { fetchFor, httpUrl } from "../../platform/http/http";
import { withoutSecret } from "../secret";
import type * as Library from "./github-client.entry";

const MOST_WAITS = 2;
const LONGEST_WAIT_SECONDS = 120;
const SILENCE_SECONDS = 60;
const MOST_REDIRECTS = 3;

export type GitHub = InstanceType<typeof Library.Octokit>;

export interface GitHubAccess {
  token?: string;
  api?: string;
  onWait?: (reason: string) => void;
}

export class GitHubError extends CallweaveError {
  /** @param status Left out where GitHub did not answer. */
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super("ENVIRONMENT", message);
  }
}

/** Each failure of the client is a `GitHubError` that names the fix. */
export function githubClient({ token, api = "https://api.github.com", onWait }: GitHubAccess): GitHub {
  const url = httpUrl(api, "GITHUB_API_URL");
  const bundle = assetPath("dist", "github-client.js");
  const { Octokit } = createRequire(bundle)(bundle) as typeof Library;
  const waitsAgain = (seconds: number, _request: unknown, _client: unknown, waits: number): boolean => {
    if (waits >= MOST_WAITS || seconds > LONGEST_WAIT_SECONDS) return false;
    onWait?.(`GitHub's rate limit is reached. Waiting ${seconds} s.`);
    return true;
  };
  const silent = (): void => undefined;
  const github = new Octokit({
    auth: token,
    baseUrl: url.href.replace(/\/$/, ""),
    request: { fetch: followingRenames(fetchFor(url, SILENCE_SECONDS)) },
    // A 429 is left to the throttle, which waits for as long as GitHub asks.
    retry: { doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    throttle: { onRateLimit: waitsAgain, onSecondaryRateLimit: waitsAgain },
    log: { debug: silent, info: silent, warn: silent, error: silent },
  });
  github.hook.wrap("request", async (request, options) => {
    let response;
    try {
      response = await request(options);
    } catch (error) {
      throw explained(error, options.method, token);
    }
    // Octokit counts a redirect as a success.
    if (response.status < 300) return response;
    const target = shortened(String(response.headers.location), 200);
    throw new GitHubError(`GitHub redirects to ${target}. Check --repo and GITHUB_API_URL.`, response.status);
  });
  return github;
}

/** A renamed repository answers a read with 301 and a write with 307. The token and the text never leave the host. */
function followingRenames(send: typeof fetch): typeof fetch {
  return async (address, init) => {
    let url = new URL(String(address));
    for (let redirects = 0; ; redirects++) {
      const response = await send(url, init);
      const statuses = init?.method === "GET" ? [301, 302, 307, 308] : [307, 308];
      const location = statuses.includes(response.status) && response.headers.get("location");
      const next = location && new URL(location, url);
      if (!next || next.origin !== url.origin || redirects === MOST_REDIRECTS) return response;
      await response.body?.cancel();
      url = next;
    }
  };
}

function explained(error: unknown, method: string, token: string | undefined): GitHubError {
  const status = (error as { response?: { status: number } }).response?.status;
  const reason = shortened(withoutSecret(messageOf(error), token).replace(/\s+/g, " "), 300).replace(/\.$/, "");
  const what = status ? `GitHub answered ${status}: ${reason}.` : `GitHub did not answer: ${reason}.`;
  return new GitHubError(`${what} ${fixFor(status, reason, method)}`.trim(), status);
}

function fixFor(status: number | undefined, reason: string, method: string): string {
  if (/rate limit/i.test(reason)) return "Try again later.";
  if (status === 404) return "Check --repo and --pr, and that GITHUB_TOKEN may read the repository.";
  if (status === 401) return "GITHUB_TOKEN is not valid.";
  if (status === 403 && method === "GET") return "GITHUB_TOKEN must be allowed to read pull requests.";
  if (status === 403)
    return "GITHUB_TOKEN must be allowed to write pull requests. In a run for a fork it is not: use --save and --from.";
  if (method !== "GET" && (status ?? 500) >= 500) return "It may have been posted. Run again: nothing is repeated.";
  return "";
}
