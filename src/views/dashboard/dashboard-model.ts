// What the dashboard draws. It is plain data, so it can cross to a webview or be written into a file.
import type { CallTally, DeclaredKind } from "../../model/graph";

export interface NamedPlace {
  /** A symbol's id, or a file's path. */
  id: string;
  name: string;
  file: string;
  line: number;
  column: number;
}

/** The first rows of a longer list. */
export interface Top<Row> {
  rows: Row[];
  total: number;
}

export interface Measures {
  lines: number;
  /** Of a file: that of its most complex function. */
  complexity?: number;
  /** Left out where no trace has lines of it. */
  coverage?: { covered: number; executable: number };
  /** Within the history's window. Left out without git. */
  commits?: number;
}

export interface MeasuredFunction extends Measures {
  /** The part of its id after `::`. */
  name: string;
  line: number;
  column: number;
}

export interface MeasuredFile extends Measures {
  path: string;
  language: string;
  isTest: boolean;
  functions: MeasuredFunction[];
}

export interface CallRow {
  /** The caller, placed at the call. */
  from: NamedPlace;
  to: NamedPlace;
  count: number;
}

/** Pairs of caller and callee in Python. */
export interface Agreement {
  both: number;
  runtimeOnly: Top<CallRow>;
  /** Of the runtime-only ones: library frames stood between the two. */
  indirect: number;
  /** The caller ran, and did not make the call. */
  neverMade: Top<CallRow>;
  /** The caller never ran, or not since it was edited. */
  unjudged: number;
}

export interface TraceFindings {
  tracedAt: string;
  tests: number;
  staleEdges: number;
  /** A sentence, while the trace lacks some of the suite. */
  gap?: string;
  agreement: Agreement;
  /** The most complex first. None under a partial trace, which cannot tell. */
  untested: Top<NamedPlace & { complexity: number }>;
}

export interface HistoryFindings {
  windowDays: number;
  hotspots: Top<NamedPlace & { score: number; commits: number; complexity: number; tests: number | null }>;
  /** More is being read in the background. */
  isPartial: boolean;
  /** Why git cannot be read. */
  failure?: string;
  notes: string[];
}

export interface FindingRow {
  message: string;
  file: string;
  line: number;
  column: number;
}

export interface CheckSummary {
  name: string;
  status: "passed" | "failed" | "error";
  findings: Top<FindingRow>;
  baselined: number;
  allowed: number;
}

export interface Dashboard {
  name: string;
  files: MeasuredFile[];
  lines: number;
  symbols: Record<DeclaredKind, number>;
  edges: Record<"calls" | "references" | "imports" | "inherits" | "overrides", number>;
  calls: CallTally;
  /** The largest first. */
  languages: { name: string; files: number; lines: number; calls: CallTally }[];
  /** Files that were skipped or only partly parsed. */
  incomplete: Top<FindingRow>;
  hubs: Top<NamedPlace & { callers: number; files: number }>;
  /** Left out until something has been traced. */
  trace?: TraceFindings;
  history: HistoryFindings;
  checks: CheckSummary[];
  /** What is wrong with the configuration or the baseline. */
  configProblems: Top<FindingRow>;
  /** Some of its code is in a language whose tests can be traced. */
  canTrace: boolean;
  cycleScope: string;
}
