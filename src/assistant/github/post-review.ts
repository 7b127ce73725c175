import { createHash } from "node:crypto";
import { findingMarkdown, summaryMarkdown } from "../markdown";
import type { Review, ReviewFinding } from "../review";
import { GitHubError, type InlineComment, type PullRequest } from "./pull-request";

const SUMMARY_MARKER = "<!-- callweave review -->";
/** GitHub takes 65,536 characters. */
const MAX_BODY_LENGTH = 60_000;
const MAX_INLINE_COMMENTS = 50;

export interface Posting {
  /** The review whose summary is replaced. Left out, a new one is made. */
  updates?: number;
  commit_id: string;
  body: string;
  comments: InlineComment[];
}

interface Plan {
  posting: Posting;
  /** The summary with these comments' findings in full as well. */
  bodyWith(refused: InlineComment[]): string;
}

/** @param prefix the path of the root within the repository */
export async function planPosting(review: Review, pull: PullRequest, commit: string, prefix: string): Promise<Plan> {
  const [hunks, own] = [await pull.hunks(), await pull.own()];
  const inline = new Map<InlineComment, ReviewFinding>();
  const outside: ReviewFinding[] = [];
  for (const finding of review.findings) {
    const [path, { line, endLine }, marker] = [prefix + finding.file, finding, markerOf(finding)];
    if (own.comments.some(({ body }) => body.endsWith(marker))) continue;
    const fits =
      hunks.get(path)?.some(([first, last]) => first <= line && endLine <= last) && inline.size < MAX_INLINE_COMMENTS;
    const range = endLine > line ? { start_line: line, start_side: "RIGHT" as const } : {};
    if (fits)
      inline.set(
        {
          path,
          line: endLine,
          side: "RIGHT",
          ...range,
          body: `${findingMarkdown(finding, "suggestion")}\n\n${marker}`,
        },
        finding,
      );
    else outside.push(finding);
  }
  const bodyWith = (refused: InlineComment[]): string => {
    const inFull = [...outside, ...refused.map((comment) => inline.get(comment)!)];
    let text = summaryMarkdown(review, inFull);
    // Cutting could end inside a block of code, so findings go back to one line each first.
    while (text.length > MAX_BODY_LENGTH && inFull.pop()) text = summaryMarkdown(review, inFull);
    return `${SUMMARY_MARKER}\n${text.length > MAX_BODY_LENGTH ? `${text.slice(0, text.lastIndexOf("\n", MAX_BODY_LENGTH))}\n\nThe rest did not fit.` : text}`;
  };
  const updates = own.reviews.findLast(({ body }) => body.startsWith(SUMMARY_MARKER))?.id;
  return { posting: { updates, commit_id: commit, body: bodyWith([]), comments: [...inline.keys()] }, bodyWith };
}

/** A comment that GitHub will not place goes into the summary. Returns how many were placed. */
export async function post(
  { posting: { updates, commit_id: commit, body, comments }, bodyWith }: Plan,
  pull: PullRequest,
): Promise<number> {
  const isTaken = (request: Promise<void>): Promise<boolean> =>
    request.then(
      () => true,
      (error: unknown) =>
        error instanceof GitHubError && error.status === 422 ? false : Promise.reject(error as Error),
    );
  if (updates === undefined) {
    if (comments.length > 0 && (await isTaken(pull.createReview(commit, body, comments)))) return comments.length;
    await pull.createReview(commit, bodyWith(comments), []);
    return 0;
  }
  const refused: InlineComment[] = [];
  for (const comment of comments) if (!(await isTaken(pull.addComment(commit, comment)))) refused.push(comment);
  await pull.updateReview(updates, bodyWith(refused));
  return comments.length - refused.length;
}

/** Lines move between pushes, and a model words itself anew each time, so a finding is known by its code. */
function markerOf({ source, file, category, title, code }: ReviewFinding): string {
  const identity = [
    file,
    code.split("\n")[0]!.trim(),
    source === "graph" ? category + title.replace(/\d+/g, "") : source,
  ];
  return `<!-- callweave ${createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 16)} -->`;
}
