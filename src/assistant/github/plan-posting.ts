/** What must be written to bring a pull request's comments in line with a review. */
import { createHash } from "node:crypto";
import { findingMarkdown, summaryMarkdown } from "../markdown";
import type { Review, ReviewFinding } from "../review";
import type { InlineComment, Posted, PostedComment, PullRequest } from "./pull-request";

const SUMMARY_MARKER = "<!-- callweave review -->";
const FINDING_MARKER = /<!-- callweave [0-9a-f]{16} -->$/;
const GONE = "**Not found again**";
/** GitHub takes 65,536 characters. */
const MAX_BODY_LENGTH = 60_000;
const MAX_INLINE_COMMENTS = 50;

export interface PullReview {
  /** The commit that was reviewed. */
  head: string;
  /** The path of the root within the repository. */
  prefix: string;
  review: Review;
}

export interface Posting {
  /** The review whose summary is replaced. Left out, a new one is made. */
  updates?: number;
  commit_id: string;
  body: string;
  comments: InlineComment[];
  /** Earlier comments, with their new text. */
  edits: Posted[];
}

export interface Plan {
  posting: Posting;
  /** The summary with these comments' findings in full as well. */
  bodyWith(refused: InlineComment[]): string;
}

export async function planPosting({ head, prefix, review }: PullReview, pull: PullRequest): Promise<Plan> {
  const [hunks, own] = [await pull.hunks(), await pull.own()];
  const earlier = new Set(own.comments.filter((each) => markerIn(each) && each.path.startsWith(prefix)));
  const commentOf = takeComments(review.findings, earlier);
  const inline = new Map<InlineComment, ReviewFinding>();
  const [outside, edits]: [ReviewFinding[], Posted[]] = [[], []];
  for (const finding of review.findings) {
    const [path, { line, endLine }, comment] = [prefix + finding.file, finding, commentOf.get(finding)];
    if (comment) {
      // A suggestion replaces the comment's lines, which cannot be moved.
      const body = bodyOf(finding, isAt(comment, finding) ? "suggestion" : "");
      if (body !== comment.body.replaceAll("\r\n", "\n")) edits.push({ id: comment.id, body });
    } else if (
      inline.size < MAX_INLINE_COMMENTS &&
      hunks.get(path)?.some(([first, last]) => first <= line && endLine <= last)
    ) {
      const range = endLine > line ? { start_line: line, start_side: "RIGHT" as const } : {};
      inline.set({ path, line: endLine, side: "RIGHT", ...range, body: bodyOf(finding, "suggestion") }, finding);
    } else outside.push(finding);
  }
  for (const comment of earlier)
    if (!comment.body.startsWith(GONE) && wasLookedFor(comment, review, prefix))
      edits.push({ id: comment.id, body: goneBody(comment, head) });
  const bodyWith = (refused: InlineComment[]): string =>
    summaryBody(review, [...outside, ...refused.map((comment) => inline.get(comment)!)]);
  const updates = own.reviews.findLast(({ body }) => body.startsWith(SUMMARY_MARKER))?.id;
  return { posting: { updates, commit_id: head, body: bodyWith([]), comments: [...inline.keys()], edits }, bodyWith };
}

/** Takes each finding's comment out of `earlier`. Findings on equal lines of code share a marker, so place decides first. */
function takeComments(findings: ReviewFinding[], earlier: Set<PostedComment>): Map<ReviewFinding, PostedComment> {
  const taken = new Map<ReviewFinding, PostedComment>();
  for (const fits of [isAt, () => true])
    for (const finding of findings.filter((each) => !taken.has(each))) {
      const marker = markerOf(finding);
      const comment = [...earlier].find((each) => markerIn(each) === marker && fits(each, finding));
      if (comment && earlier.delete(comment)) taken.set(finding, comment);
    }
  return taken;
}

function isAt({ lines }: PostedComment, { line, endLine }: ReviewFinding): boolean {
  return lines?.[0] === line && lines[1] === endLine;
}

/** A run in which no model saw the file says nothing about what a model once found in it. */
function wasLookedFor({ body, path }: PostedComment, { model, leftOut }: Review, prefix: string): boolean {
  const isModels = /from a model, confidence [\d.]+ of 10_\s+<!-- callweave \w+ -->\s*$/.test(body);
  return !isModels || (model !== undefined && !leftOut.some(({ file }) => prefix + file === path));
}

function bodyOf(finding: ReviewFinding, fence: string): string {
  return `${findingMarkdown(finding, fence)}\n\n${markerOf(finding)}`;
}

/** The comment stays, since people may have answered it, but its suggestion can no longer be committed. */
function goneBody(comment: PostedComment, commit: string): string {
  const said = comment.body
    .trimEnd()
    .replace(FINDING_MARKER, "")
    .replace(/^(`{3,})suggestion\r?$/m, "$1");
  const folded = `<details><summary>The finding</summary>\n\n${said.trim()}\n\n</details>`;
  return `${GONE} in the review of ${commit}.\n\n${folded}\n\n${markerIn(comment)}`;
}

function summaryBody(review: Review, inFull: ReviewFinding[]): string {
  let text = summaryMarkdown(review, inFull);
  // Cutting could end inside a block of code, so findings go back to one line each first.
  for (let count = Math.min(inFull.length, MAX_INLINE_COMMENTS); text.length > MAX_BODY_LENGTH && count > 0;)
    text = summaryMarkdown(review, inFull.slice(0, --count));
  if (text.length > MAX_BODY_LENGTH)
    text = `${text.slice(0, text.lastIndexOf("\n", MAX_BODY_LENGTH))}\n\nThe rest did not fit.`;
  return `${SUMMARY_MARKER}\n${text}`;
}

function markerIn({ body }: Posted): string | undefined {
  return FINDING_MARKER.exec(body.trimEnd().slice(-40))?.[0];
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
