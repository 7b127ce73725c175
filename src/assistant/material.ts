/** All that a review starts from. It is plain data, so it can cross to the editor's process. */
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { structuredPatch } from "diff";
import { type ChangeRequest, compareChanges, type Comparison } from "../changes/comparison";
import { type FileChange, readWorkingFile } from "../changes/input/change-set";
import type { Project } from "../graph/project";
import { type GraphReview, reviewComparison } from "../review/review-changes";
import { isGuidelinesFile } from "../config/config";
import { pathWithin } from "../platform/project-root";
import { collectsByName } from "../runners/conventions";

const USUAL_GUIDELINES = ["AGENTS.md", "CLAUDE.md"];
const MAX_GUIDELINES_LENGTH = 12_000;
/** Comparing takes time in proportion to this, and a file that has changed more is past reviewing. */
const MAX_CHANGED_LINES = 5000;

export interface FileDiff {
  file: string;
  /** Each line has its number after the change, where it has one. */
  hunks: string[];
}

export interface LeftOut {
  file: string;
  reason: string;
}

export interface ReviewMaterial extends GraphReview {
  diffs: FileDiff[];
  leftOut: LeftOut[];
  guidelines: string;
  /** As their runners take them: by id, or else by file. */
  testsToRun: string[];
}

export function gatherMaterial(project: Project, request: ChangeRequest): Promise<ReviewMaterial> {
  return compareChanges(project, request, async (comparison) => {
    const review = await reviewComparison(project, comparison, request);
    const read = comparison.files.map((file) => diffOf(file, comparison));
    const { pytestArguments, tests } = review.impact.selection;
    const testFiles = new Set(tests.flatMap(({ file, language }) => (collectsByName(language) ? [] : file)));
    return {
      ...review,
      testsToRun: [...pytestArguments, ...testFiles],
      diffs: read.filter((each) => "hunks" in each),
      leftOut: read.filter((each) => "reason" in each),
      guidelines: guidelinesOf(project, review.warnings),
    };
  });
}

/** Only indexed source is shown to a model: other files may hold secrets. */
function diffOf(
  { path: file, oldPath, before = "", after = "", problem }: FileChange,
  sides: Comparison,
): FileDiff | LeftOut {
  const indexed = sides.after.graph.file(file) ?? sides.before.graph.file(oldPath ?? file);
  if (problem || !indexed || indexed.status === "skipped")
    return { file, reason: problem ?? indexed?.problem ?? "it is not indexed source" };
  const patch = structuredPatch("", "", before, after, "", "", { context: 4, maxEditLength: MAX_CHANGED_LINES });
  if (!patch) return { file, reason: `more than ${MAX_CHANGED_LINES} of its lines changed` };
  const hunks = patch.hunks.map(({ newStart, lines }) => {
    let next = newStart;
    return lines.map((line) => `${/^[-\\]/.test(line) ? "" : next++}`.padStart(5) + ` ${line}`).join("\n");
  });
  return { file, hunks };
}

function guidelinesOf({ root, config }: Project, warnings: string[]): string {
  const configured = config.config.review.guidelines;
  const texts = (configured ? [configured] : USUAL_GUIDELINES).flatMap((file) => {
    const text = readWorkingFile(root, file);
    // A link must not pass off another file of the checkout as guidelines.
    return text !== undefined && isGuidelinesFile(pathWithin(root, realpathSync.native(join(root, file))) ?? "")
      ? [text]
      : [];
  });
  if (configured && texts.length === 0) warnings.push(`The guidelines in ${configured} could not be read.`);
  const all = [...new Set(texts)].join("\n\n");
  if (all.length > MAX_GUIDELINES_LENGTH)
    warnings.push(`The model sees only the first ${MAX_GUIDELINES_LENGTH} characters of the guidelines.`);
  return all.slice(0, MAX_GUIDELINES_LENGTH);
}
