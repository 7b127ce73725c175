/** In JavaScript a test is a call that is made when its file is loaded, so an edit to one can change which others there are. */
import { getOrCreate } from "../../model/collections";
import { stepOf } from "../../runners/test-ids";
import type { TestTrace, TracedState } from "../../runtime/observations";
import type { Reason } from "./effects";
import type { Scene } from "./scene";

const editedSince = new WeakMap<Scene, Map<TracedState, Set<string>>>();

/** @param traces Those of one file, from one run. */
export function editsToTests(scene: Scene, traces: readonly TestTrace[]): { forAll?: Reason; forSkipped?: Reason } {
  const { state, test } = traces[0]!;
  const ids = editedIn(scene, state);
  const edited = scene.graph.symbolsIn(test.file).filter(({ id, isTest }) => isTest && ids.has(id));
  if (edited.length === 0) return {};
  // One that is new, or is made for each row of a table, has ids that only its runner can tell.
  const unknown = edited.find(
    ({ id, name }) =>
      !scene.traces.some((each) => each.test.symbol === id && each.test.id.endsWith(`::${stepOf(name)}`)),
  );
  return {
    forAll: unknown && {
      basis: "changed",
      reason: `${unknown.id} is new or changed, so its file may have other tests now`,
    },
    forSkipped: { basis: "changed", reason: "it was skipped, perhaps for an `only` that is gone" },
  };
}

function editedIn(scene: Scene, state: TracedState): Set<string> {
  if (!editedSince.has(scene)) editedSince.set(scene, new Map());
  return getOrCreate(editedSince.get(scene)!, state, () => {
    const { added, changed } = scene.comparison.after.runtime.changesSince(state).symbols;
    return new Set([...added, ...changed]);
  });
}
