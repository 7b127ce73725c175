import { parsePatch, type StructuredPatch } from "diff";
import { CallweaveError, messageOf } from "../../model/errors";
import { formatNumber, shortened } from "../../model/wording";

const MAX_DIFF_CHARACTERS = 50_000_000;
const HUNK_HEADER = /^@@ -\d+(,\d+)? \+\d+(,\d+)? @@/;
// eslint-disable-next-line no-control-regex
const COLOUR = /\x1b\[[\d;]*m/g;

/** One patch for each file of a unified diff. Line endings, colours and the text around the diff make no difference. */
export function parseDiff(diff: string): StructuredPatch[] {
  if (diff.length > MAX_DIFF_CHARACTERS) {
    const limit = formatNumber(MAX_DIFF_CHARACTERS);
    throw new CallweaveError(
      "INVALID_DIFF",
      `The diff is longer than ${limit} characters. Pass a base revision instead.`,
    );
  }
  if (diff.trim() === "") return [];
  const lines = diff
    .replace(/^\ufeff/, "")
    .replace(COLOUR, "")
    .split(diff.trimEnd().includes("\n") ? /(?<!\r)\r*\n/ : /\r\n?|\n/)
    .map(withGitHeader);
  checkHeaders(lines);
  const patches = parse(lines).filter(({ oldFileName }) => oldFileName !== undefined);
  if (patches.length === 0) throw invalidDiff(1, "no file header (`--- old` and `+++ new`, or `diff --git`) was found");
  for (const hunk of patches.flatMap(({ hunks }) => hunks)) {
    // Whether a file ends in a line break or starts with a BOM means nothing to its code.
    hunk.lines = hunk.lines.filter((line) => line[0] !== "\\").map((line) => line.replace(/^(.)\ufeff/, "$1") || " ");
    if (hunk.lines.some((line) => line.includes("\r"))) splitAtLoneReturns(hunk);
  }
  return patches;
}

/** For git a lone CR ends no line, and for the graph it does. */
function splitAtLoneReturns(hunk: StructuredPatch["hunks"][number]): void {
  hunk.lines = hunk.lines.flatMap((line) =>
    line
      .slice(1)
      .split("\r")
      .map((part) => line[0]! + part),
  );
  hunk.oldLines = hunk.lines.filter((line) => line[0] !== "+").length;
  hunk.newLines = hunk.lines.filter((line) => line[0] !== "-").length;
}

/** The parser reads a file's name from this line only when it has git's usual prefixes. */
function withGitHeader(line: string): string {
  if (!line.startsWith("diff --git ")) return line;
  const names = line.slice("diff --git ".length);
  const [first, second] = [names.slice(0, names.length >> 1), names.slice((names.length >> 1) + 1)];
  if (first === second && !first.startsWith('"')) return `diff --git a/${first} b/${first}`;
  const hasOtherPrefixes = /^\w\//.test(first) && first.slice(1) === second.slice(1);
  return hasOtherPrefixes ? `diff --git a${first.slice(1)} b${first.slice(1)}` : line;
}

/** The parser passes over these in silence, or names no line. */
function checkHeaders(lines: readonly string[]): void {
  let hasFile = false;
  lines.forEach((line, index) => {
    if (line.startsWith("diff --git ")) hasFile = false;
    else if (line.startsWith("+++ ") && lines[index - 1]?.startsWith("--- ")) hasFile = true;
    else if (line.startsWith("@@@")) {
      throw invalidDiff(index + 1, "this is the combined diff of a merge. Give the diff against one parent");
    } else if (line.startsWith("@@") && !HUNK_HEADER.test(line)) {
      throw invalidDiff(
        index + 1,
        `${JSON.stringify(shortened(line, 80))} is not a hunk header like "@@ -1,3 +1,4 @@"`,
      );
    } else if (line.startsWith("@@") && !hasFile) {
      throw invalidDiff(index + 1, "the hunk has no `--- old` and `+++ new` lines before it");
    }
  });
}

function parse(lines: readonly string[]): StructuredPatch[] {
  try {
    return parsePatch(lines.join("\n"));
  } catch (error) {
    const message = messageOf(error);
    const isLoneHeader = (line: string, at: number): boolean =>
      line.startsWith("--- ")
        ? !lines[at + 1]?.startsWith("+++ ")
        : line.startsWith("+++ ") && !lines[at - 1]?.startsWith("--- ");
    const line = Number(/ at line (\d+)/.exec(message)?.[1] ?? lines.findIndex(isLoneHeader) + 1);
    throw invalidDiff(Math.max(1, line), shortened(message, 200));
  }
}

function invalidDiff(line: number, problem: string): CallweaveError {
  const fix = "Pass the whole, unedited output of `git diff`.";
  return new CallweaveError("INVALID_DIFF", `Line ${line} of the diff: ${problem}. ${fix}`, { line });
}
