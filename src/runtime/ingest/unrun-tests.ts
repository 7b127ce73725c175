/** A test that was asked for and did not run must never pass for one that ran. */
import { counted } from "../../model/wording";
import { lineageOf } from "../../runners/pytest/node-ids";
import type { ObservedTest } from "../observations";
import type { SelectionOutcome } from "./plugin-records";

const SHOWN = 3;

export interface UnrunTests {
  /** Nothing that the user did or was told explains why they did not run. */
  dropped: string[];
  /** How many were left out because pytest is told to ignore them. */
  ignored: number;
  warnings: string[];
}

/** @param known The tests that earlier runs saw. Any other id is only what the source looked like. */
export function unrunTests(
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
    ...describe(ignored, "left out, as pytest is told to ignore them"),
    ...describe(noTests, "left out, as pytest does not take them for tests"),
    ...describe(dropped, "not run, as pytest did not find them or a plugin dropped them"),
  ];
  return { dropped, ignored: ignored.length, warnings };
}

function describe(ids: readonly string[], fate: string): string[] {
  if (ids.length === 0) return [];
  const more = ids.length > SHOWN ? ` and ${ids.length - SHOWN} more` : "";
  return [
    `${counted(ids.length, "selected test was", "selected tests were")} ${fate}: ${ids.slice(0, SHOWN).join(", ")}${more}.`,
  ];
}
