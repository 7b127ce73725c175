/** What the plugin writes. Code, calls, blocks and contexts are numbered in the order that they appear in a file. */
import type { CollectedTest } from "../launch/test-events";
import type { ObservedTest, TestPhase } from "../observations";
import type { Activity, SharedRecord } from "../traces/records";

export type Definition = [file: string, name: string, firstLine: number];

export interface FinishedTest extends CollectedTest, Pick<ObservedTest, "outcome" | "durationMs"> {
  definition: Definition | null;
  fixtures: [name: string, scope: string, definition: Definition | null][];
  /** The contexts of its fixtures of a wider scope. */
  shared: number[];
}

/** What became of a list of tests when pytest had collected. */
export interface SelectionOutcome {
  /** All that should finish. What `-k` and the like leave out is not among them. */
  chosen: string[];
  /** pytest is told to ignore their files. */
  ignored: string[];
  /** pytest collected their files, and found no such test. */
  absent: string[];
}

export type ContextKind = TestPhase | SharedRecord["kind"];

export type PluginRecord =
  /** The leader is the process whose contexts this one's records name. */
  | [type: "process", leader: string]
  | [type: "session", python: string, pytest: string, configuration: string | null]
  | [type: "context", kind: ContextKind, name: string]
  | [type: "uses", context: number, used: number]
  | [type: "file", path: string, stamp: string, executable: number[]]
  | [type: "code", file: string, name: string, firstLine: number, parent: number]
  | [type: "call", caller: number, line: number, callee: number, indirect: boolean]
  | [type: "block", code: number, lines: number[]]
  | [
      type: "activity",
      context: number,
      calls: number[],
      blocks: number[],
      opened: string[],
      lost: Activity["lost"] | null,
    ]
  | [type: "test", test: FinishedTest]
  | [type: "listing", collector: string, names: string[] | null]
  | [type: "library read", path: string]
  | [type: "selection", outcome: SelectionOutcome]
  | [type: "ended", exitCode: number]
  | [type: "copy", name: string, location: string];
