import { GitHubError } from "./client";
import type { Plan } from "./plan-posting";
import type { InlineComment, PullRequest } from "./pull-request";

/** What GitHub has confirmed. */
export interface Receipt {
  url: string;
  isUpdate: boolean;
  added: number;
  edited: number;
}

const CANNOT_BE_PLACED = [422];
/** Every app's token counts as ours, so what looks like our own may be another's, or deleted meanwhile. */
const NOT_OURS = [403, 404, 422];

/** A comment that GitHub will not place goes into the summary. */
export async function post({ posting, bodyWith }: Plan, pull: PullRequest): Promise<Receipt> {
  const { updates, commit_id: commit, body, comments, edits } = posting;
  let url: string | undefined;
  // One review makes one notification, but a single comment that cannot be placed fails all of it.
  if (updates === undefined && comments.length > 0)
    url = await unless(CANNOT_BE_PLACED, pull.createReview(commit, body, comments));
  const refused: InlineComment[] = [];
  for (const comment of url === undefined ? comments : [])
    if ((await unless(CANNOT_BE_PLACED, pull.addComment(commit, comment))) === undefined) refused.push(comment);
  let edited = 0;
  for (const edit of edits) if ((await unless(NOT_OURS, pull.updateComment(edit))) !== undefined) edited++;
  if (updates !== undefined) url = await unless(NOT_OURS, pull.updateReview(updates, bodyWith(refused)));
  const isUpdate = updates !== undefined && url !== undefined;
  url ??= await pull.createReview(commit, bodyWith(refused), []);
  return { url, isUpdate, added: comments.length - refused.length, edited };
}

async function unless(statuses: number[], write: Promise<string>): Promise<string | undefined> {
  try {
    return await write;
  } catch (error) {
    if (error instanceof GitHubError && statuses.includes(error.status ?? 0) && !/rate limit/i.test(error.message))
      return undefined;
    throw error;
  }
}
