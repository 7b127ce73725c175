/** Reads the JSON that a model was asked for out of whatever it wrote. */
import { REVIEW_SEVERITIES, type ReviewSeverity } from "../review/finding";
import { isTable } from "../config/settings";
import { shortened } from "../model/wording";

export interface ModelFinding {
  file: string;
  line: number;
  endLine: number;
  severity: ReviewSeverity;
  category: string;
  title: string;
  explanation: string;
  confidence: number;
  replacement?: string;
}

export interface ModelAnswer {
  findings: ModelFinding[];
  walkthrough: { file: string; summary: string }[];
  praise: string[];
  /** What is wrong with it, in words for the model. Findings that are sound are kept all the same. */
  faults: string[];
}

const MAX_TEXT_LENGTH = 2000;
const MAX_CANDIDATES = 200;
const SYNONYMS: Record<string, ReviewSeverity> = {
  critical: "error",
  high: "error",
  major: "error",
  medium: "warning",
  minor: "note",
  low: "note",
  info: "note",
};

export function readAnswer(text: string): ModelAnswer {
  const answer = objectsIn(text).findLast((each) => Array.isArray(each.findings));
  if (!answer)
    return {
      findings: [],
      walkthrough: [],
      praise: [],
      faults: ['there is no complete JSON object with a "findings" list'],
    };
  const read = (answer.findings as unknown[]).map(readFinding);
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  return {
    findings: read.filter((each) => typeof each !== "string"),
    walkthrough: listOf(answer.walkthrough)
      .filter(isTable)
      .map(({ file, summary }) => ({ file: pathOf(file), summary: textOf(summary) })),
    praise: listOf(answer.praise).map(textOf).filter(Boolean),
    faults: read.flatMap((each, place) => (typeof each === "string" ? `finding ${place + 1} ${each}` : [])),
  };
}

/** Each balanced `{…}` that parses, whether it stands in a fence or in prose. */
function objectsIn(text: string): Record<string, unknown>[] {
  const found: Record<string, unknown>[] = [];
  const tokens = /"(?:[^"\\]|\\.)*"|[{}]/g;
  for (
    let start = text.indexOf("{"), tries = 0;
    start >= 0 && tries < MAX_CANDIDATES;
    start = text.indexOf("{", start + 1), tries++
  ) {
    tokens.lastIndex = start;
    let depth = 0;
    for (let token = tokens.exec(text); token; token = tokens.exec(text))
      if ((depth += Number(token[0] === "{") - Number(token[0] === "}")) === 0) break;
    try {
      found.push(JSON.parse(text.slice(start, tokens.lastIndex)) as Record<string, unknown>);
      start = tokens.lastIndex - 1;
    } catch {
      // Prose has braces too.
    }
  }
  return found;
}

/** Returns the fault where it is not sound. */
function readFinding(value: unknown): ModelFinding | string {
  if (!isTable(value)) return "is no object";
  const [line, confidence, said] = [Number(value.line), Number(value.confidence), textOf(value.severity).toLowerCase()];
  const endLine = Number(value.end_line ?? line);
  const severity =
    REVIEW_SEVERITIES.find((each) => each === said) ?? (Object.hasOwn(SYNONYMS, said) ? SYNONYMS[said] : undefined);
  const [file, title, explanation] = [
    pathOf(value.file),
    shortened(textOf(value.title), 200),
    textOf(value.explanation),
  ];
  if (!file || !title || !explanation) return "needs a file, a title and an explanation";
  if (!Number.isInteger(line) || !Number.isInteger(endLine)) return "needs whole numbers for line and end_line";
  if (!severity) return `needs a severity of ${REVIEW_SEVERITIES.join(", ")}`;
  if (!(confidence >= 1 && confidence <= 10)) return "needs a confidence from 1 to 10";
  const replacement =
    typeof value.replacement === "string" && value.replacement.trim()
      ? value.replacement.replace(/\r\n?/g, "\n").replace(/\n$/, "")
      : undefined;
  return {
    file,
    line,
    endLine,
    severity,
    category: shortened(textOf(value.category), 40) || "other",
    title,
    explanation,
    confidence,
    replacement,
  };
}

function textOf(value: unknown): string {
  return typeof value === "string" ? shortened(value.trim(), MAX_TEXT_LENGTH) : "";
}

function pathOf(value: unknown): string {
  return textOf(value).replace(/^\.\//, "");
}
