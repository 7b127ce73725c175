/** A call that a trace saw: one site and one target, summed over the tests. */
export interface RuntimeCall {
  from: string;
  to: string;
  /** The call site in today's file. Left out once the caller has been edited. */
  line?: number;
  count: number;
  /** Library frames stood between the two. */
  indirect: boolean;
  /** One of its ends was edited since a trace last saw it. */
  stale: boolean;
}

export interface ObservedTest {
  /** The pytest node id. */
  id: string;
  file: string;
  /** The test's function, where it has one. */
  symbol?: string;
  outcome: "passed" | "failed" | "skipped";
  durationMs: number;
}

export interface TraceSummary {
  /** When the newest run ended, in ISO 8601. */
  tracedAt: string;
  tests: number;
  /** Distinct pairs of caller and callee. */
  edges: number;
  staleEdges: number;
}

/** What the traces say about the graph as it is today. Tests and symbols that are absent now are hidden. */
export interface Observations {
  /** Undefined until something has been traced. */
  summary(): TraceSummary | undefined;
  callsTo(id: string): readonly RuntimeCall[];
  callsFrom(id: string): readonly RuntimeCall[];
  allCalls(): readonly RuntimeCall[];
  /** The tests that ran the symbol, their fixtures included. */
  testsFor(id: string): readonly ObservedTest[];
  testsBehind(from: string, to: string): readonly ObservedTest[];
  /** In a test, a fixture or an import. */
  hasRun(id: string): boolean;
}
