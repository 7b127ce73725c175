/** A test that was asked for and did not run must never pass for one that ran. */
import { counted } from "../../model/wording";
import type { SelectionOutcome } from "../../runners/protocol";
import { lineageOf, stepsTo } from "../../runners/test-ids";
import type { ObservedTest } from "../observations";
import type { StartingState } from "../launch/run-folder";
import { fileOfNode, type Listing } from "../traces/records";

const SHOWN = 3;

export interface UnrunTests {
  /** Nothing that the user did or was told explains why they did not run. */
  dropped: string[];
  /** How many were left out because the runner is told to ignore them. */
  ignored: number;
  warnings: string[];
}

/** @param known The tests that earlier runs saw. Any other id is only what the source looked like. */
export function unrunTests(
  runner: string,
  outcome: SelectionOutcome | undefined,
  finished: readonly { id: string }[],
  known: () => readonly ObservedTest[],
): UnrunTests {
  const { chosen = [], ignored = [], absent = [] } = outcome ?? {};
  const ran = new Set(finished.map(({ id }) => id));
  const seen = new Set(absent.length > 0 ? known().flatMap(({ id }) => lineageOf(id)) : []);
  const dropped = [...chosen.filter((id) => !ran.has(id)), ...absent.filter((id) => seen.has(id))];
  const noTests = absent.filter((id) => !seen.has(id));
  const warnings = [
    ...describe(ignored, `left out, as ${runner} is told to ignore them`),
    ...describe(noTests, `left out, as ${runner} does not take them for tests`),
    ...describe(dropped, `not run, as ${runner} did not find them or a plugin dropped them`),
  ];
  return { dropped, ignored: ignored.length, warnings };
}

/** For a runner that does not tell: what it listed and ran shows what became of the tests that it was asked for. */
export function outcomeOf(
  { tests = [], hasArguments }: StartingState,
  listings: ReadonlyMap<string, Listing>,
  finished: readonly { id: string }[],
): SelectionOutcome {
  const ran = new Set(finished.flatMap(({ id }) => lineageOf(id)));
  const isListed = (id: string): boolean =>
    stepsTo(id).every(({ collector, name }) => listings.get(collector)?.names?.includes(name));
  // The user's own arguments may leave out anything, as a shard does.
  const unrun = hasArguments ? [] : tests.filter((id) => !ran.has(id));
  return {
    // A file that was collected and no longer has the test has told what it has now.
    chosen: unrun.filter((id) => id !== fileOfNode(id) && isListed(id)),
    ignored: unrun.filter((id) => !listings.has(fileOfNode(id))),
    absent: [],
  };
}

function describe(ids: readonly string[], fate: string): string[] {
  if (ids.length === 0) return [];
  const more = ids.length > SHOWN ? ` and ${ids.length - SHOWN} more` : "";
  return [
    `${counted(ids.length, "selected test was", "selected tests were")} ${fate}: ${ids.slice(0, SHOWN).join(", ")}${more}.`,
  ];
}
