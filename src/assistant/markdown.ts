/** A review as Markdown. Whatever a repository or a model wrote stays text: no link, tag, mention or block of its own. */
import { unsureLines } from "../model/unsure";
import { counted } from "../model/wording";
import type { Review, ReviewFinding } from "./review";

const MAX_LISTED = 30;
const BREAK = "\u200b";

/** On one line, keeping only spans of code. */
export function inert(text: string): string {
  const escape = (plain: string): string =>
    plain.replace(/[\\`*_[\]()<>&~|!$#+={}-]/g, "\\$&").replace(/[@#]|:(?=\/\/)|\bwww(?=\.)|\bGH\\-/gi, `$&${BREAK}`);
  const parts = text
    .replace(/\s+/g, " ")
    .trim()
    .split(/(?<!`)(`[^`]+`)(?!`)/);
  return parts
    .map((part, place) => (place % 2 === 1 ? part.replaceAll("<!--", `<${BREAK}!--`) : escape(part)))
    .join("");
}

export function fenced(code: string, language = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

/** @param fence the language of the block that holds a replacement */
export function findingMarkdown(finding: ReviewFinding, fence: string): string {
  const { source, severity, category, title, explanation, evidence = [], confidence, replacement } = finding;
  const origin = source === "graph" ? "from the graph" : `from a model, confidence ${confidence} of 10`;
  return [
    `**${severity[0]!.toUpperCase()}${severity.slice(1)}:** ${inert(title)}`,
    explanation && `${BREAK}${inert(explanation)}`,
    list(evidence.map(({ file, line, note, before }) => `${file}:${line}${before ? " (before)" : ""}: ${note}`)),
    replacement !== undefined && fenced(replacement, fence),
    `_${inert(category.replaceAll("_", " "))} · ${origin}_`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function headline({ findings, breaks, model, modelFailure }: Review): string {
  const count = `${counted(findings.length, "finding")}${breaks > 0 ? `, ${breaks} of them proven to break something` : ""}`;
  return `${count}. Reviewed by the graph ${model ? `and ${model}` : "alone"}${modelFailure ? (model ? ", which failed partway" : ", since the model failed") : ""}.`;
}

/**
 * @param inFull the findings that have no comment of their own
 * @param alert what the reader must know before all else
 */
export function summaryMarkdown(
  review: Review,
  inFull: readonly ReviewFinding[] = [],
  alert = review.modelFailure?.message,
): string {
  const { findings, walkthrough, impact, tests, praise, leftOut, warnings, modelFailure } = review;
  const section = (title: string, body: string): string => body && `### ${title}\n\n${body}`;
  const depend = `${counted(impact.changed, "symbol")} changed, with ${counted(impact.affected.length, "dependent")}.`;
  const whole = inFull.slice(0, MAX_LISTED);
  return [
    `## Callweave review\n\n${inert(headline(review))}`,
    alert && `> **${inert(alert)}**`,
    section(
      "Findings",
      list(
        findings
          .filter((each) => !whole.includes(each))
          .map(({ severity, file, line, title }) => `${severity} at ${file}:${line}: ${title}`),
      ),
    ),
    section(
      "Outside the diff",
      whole.map((each) => `#### ${inert(`${each.file}:${each.line}`)}\n\n${findingMarkdown(each, "")}`).join("\n\n"),
    ),
    section(
      "Walkthrough",
      list(
        walkthrough.map(({ file, summary }) => `${file}: ${summary}`),
        100,
      ),
    ),
    section("Impact", `${depend}\n\n${list(impact.affected, 10)}`.trim()),
    section("May be affected too", list(unsureLines(review.unsure))),
    section("Tests to run", list(tests) || "None is affected."),
    section("Done well", list(praise)),
    section("Not seen by the model", list(leftOut.map(({ file, reason }) => `${file}: ${reason}`))),
    section("Notes", list(warnings.filter((warning) => warning !== modelFailure?.message))),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function list(items: readonly string[], most = MAX_LISTED): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...rest].map((item) => `- ${inert(item).replace(/^(\d+)\./, "$1\\.")}`).join("\n");
}
