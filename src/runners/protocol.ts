/**
 * What a tracer writes into its run's folder, whatever the runner: files of JSON lines, one for each process. Code,
 * calls, blocks and contexts are numbered in the order that they appear in a file.
 */

export const TEST_PHASES = ["setup", "call", "teardown"] as const;
export type TestPhase = (typeof TEST_PHASES)[number];
/** What runs for several tests, or for none. */
export type SharedKind = "fixture" | "import" | "collection" | "session";
export type ContextKind = TestPhase | SharedKind;
export type Outcome = "passed" | "failed" | "skipped";
/** What was not recorded for a while. */
export type Loss = "lines" | "calls";

/** What the launcher asks of the tracer. */
export interface RunSettings {
  root: string;
  runner: string;
  /** Names what runs outside all tests. Each suite starts in its own way, so one's record does not replace another's. */
  session: string;
  /** The project's files in the runner's language, relative to the root. All other code counts as a library. */
  sources: string[];
  /** The frameworks with which those files serve routes. */
  routeFrameworks: string[];
  cacheFolder: string;
  /** Ids of tests, or of what contains them. Without them the runner's arguments choose. */
  tests?: readonly string[];
  /** Leaves out those of `tests` that the runner is told to ignore, as it does when nobody names them. */
  obeysIgnores: boolean;
  /** Lists the tests, and runs none. */
  listsOnly: boolean;
  events: boolean;
}

export const SETTINGS_FILE = "settings.json";

export interface CollectedTest {
  id: string;
  /** Relative to the root. */
  file: string;
  /** Where its definition starts, decorators included. Left out for a test that is inherited from another file. */
  line?: number;
}

export interface TestFailure {
  message: string;
  /** The runner's whole report. */
  details: string;
  /** The innermost place of the traceback that is in the project. */
  file?: string;
  line?: number;
}

export type TestEvent =
  /** Tests that will run. */
  | { type: "collected"; tests: CollectedTest[] }
  | { type: "collectionFailed"; file: string; failure: TestFailure }
  | { type: "started"; id: string }
  | { type: "finished"; id: string; outcome: Outcome; durationMs: number; failure?: TestFailure };

export type Definition = [file: string, name: string, firstLine: number];

/** Lines count from 1 and columns from 0. */
export type Position = [line: number, column: number];

/** A function that may have no name, and may share its line with others. */
export interface PlacedFunction {
  name: string;
  /** Where its body starts. */
  at: Position;
  endLine: number;
  /** The same of the function before it in its parent. A name before that is not its own. */
  after?: Position;
}

export interface FinishedTest extends CollectedTest {
  outcome: Outcome;
  durationMs: number;
  /** Left out where the runner cannot tell. It is then the test function that ran. */
  definition?: Definition | null;
  fixtures: [name: string, scope: string, definition: Definition | null][];
  /** The contexts of its fixtures of a wider scope. */
  shared: number[];
}

/** What became of a list of tests when the runner had collected. */
export interface SelectionOutcome {
  /** All that should finish. What the user's own filter leaves out is not among them. */
  chosen: string[];
  /** The runner is told to ignore their files. */
  ignored: string[];
  /** The runner found no such test. */
  absent: string[];
}

export type TracerRecord =
  /** The leader is the process whose contexts this one's records name. */
  | [type: "process", leader: string]
  | [type: "session", platformVersion: string, runnerVersion: string, configuration: string | null]
  | [type: "context", kind: ContextKind, name: string]
  | [type: "uses", context: number, used: number]
  | [type: "file", path: string, stamp: string, executable: number[]]
  | [type: "code", file: string, name: string, firstLine: number, parent: number]
  /** Numbered along with `code`. */
  | [type: "function", file: string, place: PlacedFunction, parent: number]
  | [type: "call", caller: number, line: number, callee: number, indirect: boolean]
  | [type: "block", code: number, lines: number[]]
  | [type: "activity", context: number, calls: number[], blocks: number[], opened: string[], lost: Loss | null]
  | [type: "test", test: FinishedTest]
  /** Without names, collecting failed. */
  | [type: "listing", collector: string, names: string[] | null]
  /** One that the project served, such as `GET /orders/7`. */
  | [type: "request", context: number, request: string]
  | [type: "library read", path: string]
  /** The code nearest to a reading of a source file as text, or -1 where none was running. */
  | [type: "source reader", code: number]
  | [type: "selection", outcome: SelectionOutcome]
  | [type: "ended", exitCode: number]
  | [type: "warning", text: string]
  /** The tests run without the tracer, and nothing is to be stored. The reason ends a sentence. */
  | [type: "untraced", reason: string];
