import type { SymbolId, TestId } from "../model/ids";
import type { Outcome, TestPhase } from "../runners/protocol";
import type { Suite } from "../runners/runner";

/** A call that a trace saw: one site and one target, summed over the tests. */
export interface RuntimeCall {
  from: SymbolId;
  to: SymbolId;
  /** The call site in today's file. Left out once the caller has been edited. */
  line?: number;
  count: number;
  /** Library frames stood between the two. */
  indirect: boolean;
  /** One of its ends was edited since a trace last saw it. */
  stale: boolean;
}

export interface ObservedTest {
  id: TestId;
  file: string;
  /** The test's function, where it has one. */
  symbol?: SymbolId;
  outcome: Outcome;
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

/** The source, configuration and data that one run saw. Records of one run share the object, so it can key a cache. */
export interface TracedState {
  /** In ISO 8601. */
  readonly tracedAt: string;
  readonly suite: Suite;
  /** The family of languages that it traced. */
  readonly family: string;
  /** The data files that a library read, and may have kept for later tests. Undefined where the run did not note it. */
  readonly libraryReads?: readonly string[];
  /** The ids of all the functions that read a source file of this family as text. Undefined where they are not known. */
  readonly sourceReaders?: readonly string[];
}

export interface Differences {
  added: string[];
  changed: string[];
  deleted: string[];
}

export interface ChangesSinceTrace {
  /** Those in the languages of the run. Here a comment is a change too. */
  files: Differences;
  /** Ids in those files whose code differs. Comments, layout and position make no difference. */
  symbols: Differences;
  /** The runner's configuration, and lock and requirements files, that were added, changed or deleted. */
  configuration: string[];
  /** Those of the run's `dataFiles` that were created, changed or deleted, apart from what the run itself made. */
  dataFiles: string[];
}

export interface TracedSource {
  hash: string;
  /** The module first, and each after the one around it. */
  symbols: { id: SymbolId; startLine: number; endLine: number }[];
  /** The lines that a trace shows whenever they run. Undefined where that cannot be relied on. */
  executable?: readonly number[];
  /** Undefined unless the run loaded the file on this machine. */
  readText(): string | undefined;
}

/** What ran for one purpose. Its ids are as they were traced, so some may be absent today. */
export interface ActivityTrace {
  state: TracedState;
  /** The functions that were entered, and the modules and classes whose bodies ran. */
  symbols: ReadonlySet<SymbolId>;
  /** Root-relative files that it opened or tried to. A folder that it listed ends in `/`, and the root is `./`. */
  dataFiles: readonly string[];
  /** The project files that it was the first to import, whose module-level code therefore ran. */
  imported: readonly string[];
  /** What was not recorded for a while. With `calls`, it may have run more than `symbols`. */
  lost?: "lines" | "calls";
  /** Whether it ran one of these lines of the file as it was traced. */
  ranAnyLine(file: string, lines: ReadonlySet<number>): boolean;
}

export interface UsedFixture {
  name: string;
  scope: string;
  /** Left out for a fixture of the runner or of a library. */
  symbol?: SymbolId;
}

/** It covers the test's three phases, all that its fixtures of wider scopes ran, and the imports that those caused. */
export interface TestTrace extends ActivityTrace {
  test: ObservedTest;
  fixtures: readonly UsedFixture[];
  /** Where the test ran the symbol. `fixture` is one of a wider scope; those of function scope run in `setup`. */
  phasesOf(id: SymbolId): (TestPhase | "fixture" | "import")[];
}

/** What ran outside the tests. The code of nested imports is not included: follow `imported`. */
export interface StartupTrace extends ActivityTrace {
  /** `session` is the rest: the hooks of conftest files and plugins. */
  kind: "import" | "collection" | "session";
  /** The file that was imported, or the node id of the file or class that was collected. */
  name: string;
}

/** Lines of today's file. Those of symbols that were edited since their trace are in neither list. */
export interface FileCoverage {
  executable: number[];
  covered: number[];
}

export interface RunCoverage extends FileCoverage {
  /** Those of the tests that ran code of the file. */
  tests: TestId[];
}

/** What the traces say about the graph as it is today. Tests and symbols that are absent now are hidden. */
export interface Observations {
  /** Undefined until something has been traced. */
  summary(): TraceSummary | undefined;
  callsTo(id: SymbolId): readonly RuntimeCall[];
  callsFrom(id: SymbolId): readonly RuntimeCall[];
  allCalls(): readonly RuntimeCall[];
  /** The tests that ran the symbol, their fixtures included. */
  testsFor(id: SymbolId): readonly ObservedTest[];
  testsBehind(from: SymbolId, to: SymbolId): readonly ObservedTest[];
  /** In a test, a fixture or an import. */
  hasRun(id: SymbolId): boolean;
  /** It ran, but only as it was before an edit. */
  isStale(id: SymbolId): boolean;

  /** Whether tests in that family of languages have been traced. */
  hasTraced(family: string): boolean;
  /** The suite that last ran or listed the tests of a file. */
  suiteOf(file: string): Suite | undefined;
  /** Whether a run of a whole suite passed the file over, and so has no use for its tests. */
  wasPassedOver(file: string): boolean;

  /** Ordered by id. */
  tests(): readonly ObservedTest[];
  /** The HTTP requests that were served for it, such as `GET /orders/7`. */
  requestsOf(testId: TestId): readonly string[];
  /** The calls of the test's own body, without those of its set-up. */
  callsOf(testId: TestId): readonly RuntimeCall[];
  traceOf(testId: TestId): TestTrace | undefined;
  /** The newest record of each import and collection, and of the session. */
  startupTraces(): readonly StartupTrace[];
  /** What each set-up of a fixture of a wider scope did in that run. */
  sharedFixtures(state: TracedState): readonly (ActivityTrace & { name: string })[];
  /** Ids that a runner has collected but that no trace saw finish, and files that it failed to collect. */
  untracedTests(): readonly TestId[];
  /** Reads the configuration and data files on each call. */
  changesSince(state: TracedState): ChangesSinceTrace;
  /** A source file as a run saw it. Undefined if it was not there. */
  sourceAt(state: TracedState, file: string): TracedSource | undefined;

  /** By everything, imports included, or by one test. Undefined for a file that no trace has lines of. */
  coverageOf(file: string, testId?: TestId): FileCoverage | undefined;
  /**
   * By these tests, and by all that their runs did outside tests, such as imports. No other run plays a part, so a file
   * that theirs did not load is left out.
   */
  coverageOfRuns(testIds: readonly TestId[]): Map<string, RunCoverage>;
}
