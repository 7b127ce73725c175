import { compareText } from "../model/collections";

/** From the gravest to the mildest. */
export const REVIEW_SEVERITIES = ["error", "warning", "note"] as const;
export type ReviewSeverity = (typeof REVIEW_SEVERITIES)[number];

export type GraphFindingKind =
  | "removed_symbol"
  | "signature"
  | "migration"
  | "cycle"
  | "layering"
  /** It looks like one of the first three, but something that the graph cannot see may make it work. */
  | "possible_break"
  | "lost_guard"
  | "dead_code"
  | "untested"
  | "complexity"
  | "co_change";

export interface FindingEvidence {
  file: string;
  line: number;
  note: string;
  /** The line is one of the file as it was before the change. */
  before?: true;
}

/** Only a proven break has the severity `error`. The place is in the code after the change. */
export interface GraphFinding {
  kind: GraphFindingKind;
  severity: ReviewSeverity;
  file: string;
  line: number;
  endLine?: number;
  message: string;
  evidence: FindingEvidence[];
}

const NOT_PROVEN = " Not proven: ";

/** @param doubt Why the code may work all the same. Without one, the break is proven. */
export function breakage(
  kind: "removed_symbol" | "signature" | "migration",
  { file, line, message, evidence }: Pick<GraphFinding, "file" | "line" | "message" | "evidence">,
  doubt: string | undefined,
): GraphFinding {
  return doubt === undefined
    ? { kind, severity: "error", file, line, message, evidence }
    : {
        kind: "possible_break",
        severity: "warning",
        file,
        line,
        message: `${message}${NOT_PROVEN}${doubt}.`,
        evidence,
      };
}

/** Where several proofs say the same of one line, the one that holds. */
export function withoutRepeats(findings: readonly GraphFinding[]): GraphFinding[] {
  const kept = new Map<string, GraphFinding>();
  for (const finding of findings) {
    const key = `${finding.file}:${finding.line} ${finding.message.split(NOT_PROVEN)[0]}`;
    if (kept.get(key)?.severity !== "error") kept.set(key, finding);
  }
  return [...kept.values()];
}

export function gravestFirst<Finding extends Pick<GraphFinding, "severity" | "file" | "line">>(
  findings: readonly Finding[],
): Finding[] {
  const rank = ({ severity }: Finding): number => REVIEW_SEVERITIES.indexOf(severity);
  return findings.toSorted((a, b) => rank(a) - rank(b) || compareText(a.file, b.file) || a.line - b.line);
}
