import { unsureLines } from "../model/unsure";
import { counted } from "../model/wording";
import { headline } from "../assistant/markdown";
import type { Review, ReviewFinding } from "../assistant/review";
import { printLines, type Style, styled, warn } from "./output";

const STYLES: Record<ReviewFinding["severity"], Style> = { error: "red", warning: "yellow", note: "cyan" };
const MOST_LISTED = 15;

export function printReview(review: Review): void {
  const { findings, walkthrough, impact, tests, praise, leftOut, warnings, modelFailure } = review;
  // That one was shown when it happened.
  warnings.filter((warning) => warning !== modelFailure?.message).forEach(warn);
  if (walkthrough.length === 0) return printLines(["Nothing has changed. For a whole branch, give --base."]);
  printLines([
    ...findings.flatMap(findingLines),
    ...section(
      "Walkthrough",
      walkthrough.map(({ file, summary }) => `${file}: ${summary}`),
      Infinity,
    ),
    ...section(
      `Impact: ${counted(impact.changed, "changed symbol")}, ${counted(impact.affected.length, "dependent")}`,
      impact.affected,
    ),
    ...section("May be affected too", unsureLines(review.unsure)),
    ...section("Tests to run", tests),
    ...section("Done well", praise),
    ...section(
      "Not seen by the model",
      leftOut.map(({ file, reason }) => `${file}: ${reason}`),
      Infinity,
    ),
    styled("bold", headline(review)),
  ]);
}

function findingLines({
  file,
  line,
  severity,
  title,
  explanation,
  evidence = [],
  replacement,
  confidence,
}: ReviewFinding): string[] {
  return [
    `${file}:${line}: ${styled(STYLES[severity], severity)}: ${title}${confidence ? styled("dim", ` (model, ${confidence}/10)`) : ""}`,
    ...(explanation?.split("\n") ?? []).map((text) => `    ${text}`),
    ...evidence.map((each) =>
      styled("dim", `    ${each.file}:${each.line}${each.before ? " (before)" : ""}: ${each.note}`),
    ),
    ...(replacement?.split("\n") ?? []).map((text) => styled("green", `    + ${text.replaceAll("\t", "    ")}`)),
    "",
  ];
}

function section(title: string, items: string[], most = MOST_LISTED): string[] {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return items.length === 0
    ? []
    : [styled("bold", title), ...[...items.slice(0, most), ...rest].map((item) => `  ${item}`), ""];
}
